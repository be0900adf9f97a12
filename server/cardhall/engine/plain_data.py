"""Between plain data and a game's typed moves and options."""

from typing import Any

import msgspec

from cardhall.cards import Card
from cardhall.engine.choices import with_choices
from cardhall.engine.rules import AnyRules
from cardhall.engine.values import Move, Options
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import BadRequest


def _decode_extra(kind: type, value: Any) -> Any:
    if kind is Card:
        return value if isinstance(value, Card) else Card.parse(value)
    raise NotImplementedError(f"A move or an option cannot be a {kind.__name__}.")


def plain(value: Any) -> Any:
    """A copy of `value` exactly as a JSON client would get it."""
    return msgspec.json.decode(JSON.encode(value))


def parse_move(rules: AnyRules, data: Any) -> Move:
    # msgspec asks for the tag only when there are several kinds of move to tell apart.
    if not isinstance(data, dict) or "type" not in data:
        raise BadRequest("A move is an object with a `type`.")
    try:
        move: Move = msgspec.convert(data, rules.move_kinds.named_in(data), dec_hook=_decode_extra)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = with_choices(error, rules.move_kinds.named_in(data))
        raise BadRequest(f"That is not a move in {rules.id}: {cause}") from None
    return move


def parse_options(rules: AnyRules, data: Any) -> Options:
    try:
        options: Options = msgspec.convert(data, rules.options_type, dec_hook=_decode_extra)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = with_choices(error, rules.options_type)
        raise BadRequest(f"Those are not options of {rules.id}: {cause}") from None
    return options


def checked_options(rules: AnyRules, seats: int, data: Any) -> dict[str, Any]:
    """The options of a new room as they are stored: checked, and with their defaults filled in."""
    rules.check_seats(seats)
    options = parse_options(rules, data)
    rules.check_options(seats, options)
    stored: dict[str, Any] = plain(options)
    return stored


def are_defaults(rules: AnyRules, stored: dict[str, Any]) -> bool:
    return bool(stored == plain(parse_options(rules, {})))
