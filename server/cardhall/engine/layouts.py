"""A game's table and log lines, as they travel to the sockets that ask for them."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from cardhall.engine.commands.moves import is_of_the_game
from cardhall.engine.guard import Guard
from cardhall.engine.plain_data import plain
from cardhall.engine.rules import AnyRules
from cardhall.engine.table import Table
from cardhall.engine.values import Event
from cardhall.layout import Seen
from cardhall.protocol.errors import GameError


def seen_from(table: Table, seat: int | None) -> Seen[Any, Any]:
    rules, state, options = table.rules, table.play.state, table.play.options
    return Seen(
        seat,
        len(table.seating.seats),
        rules.view(state),
        None if seat is None else rules.private(state, seat),
        replace(options, setup=None) if "setup" in options.__struct_fields__ else options,
        table.to_act,
        rules.legal(state, seat) if seat is not None and seat in table.to_act else (),
        table.play.outcome,
    )


def drawn_for(table: Table, seat: int | None) -> dict[str, Any]:
    """The layout in plain data, with a gesture for each legal move. Raises whatever the game's code does."""
    rules, seen = table.rules, seen_from(table, seat)
    drawn: dict[str, Any] = plain(rules.layout(seen))
    if seen.legal:
        drawn["gestures"] = plain([rules.gesture(seen, move) for move in seen.legal])
        if table.offers_hints:
            drawn["hints"] = True
    if len(set(teams := list(rules.teams(seen.seats)))) < seen.seats:
        drawn["teams"] = teams
    return drawn


def layout_for(table: Table, seat: int | None) -> dict[str, Any] | None:
    """None before the deal, and if the game fails to draw it: the page then has its plain table."""
    if table.play.dealt:
        with suppress(GameError), table.guard():
            return drawn_for(table, seat)
    return None


def with_log_line(rules: AnyRules, event: Event) -> Event:
    """`event` is plain data, as it is when it comes from a room's history."""
    with suppress(GameError), Guard(rules):
        if is_of_the_game(event) and (line := rules.log_line(event)) is not None:
            return event | {"log_line": str(line)}
    return event
