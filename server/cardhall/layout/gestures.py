"""How a player makes a move on the table."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from cardhall.cards import Card, Suit


class Gesture(Struct, omit_defaults=True):
    """What to pick, in any order: cards, parts by their names, a `spot` or `at_seat`.

    With no picks it is a button. Otherwise the last pick makes the move, unless `confirm` is set or another
    move begins with the same picks. Then a button with the `label` does.
    """

    picks: Sequence[Card | str]
    label: str
    confirm: bool = False
    detail: str = ""
    """Said of the move while it waits for its button."""

    def in_words(self) -> str:
        """As in "Play 9♥". Parts with names go unsaid."""
        cards = [f"{pick.rank.symbol}{pick.suit.sign}" for pick in self.picks if isinstance(pick, Card)]
        return " ".join([self.label, *(card for card in cards if card not in self.label)])


def spot(holder: str | int, place: int) -> str:
    """A card by its place in the row or column of that name, or among that seat's cards."""
    return f"{at_seat(holder) if isinstance(holder, int) else holder}#{place}"


def at_seat(seat: int) -> str:
    return f"@{seat}"


def usual_gesture(move: Any) -> Gesture:
    """Picks the cards that a move names. Its other fields go on the button, as in "Bid 3"."""
    picks: list[Card] = []
    words = [str(move.__struct_config__.tag).replace("_", " ").capitalize()]
    for name, default in _defaults(move.__class__).items():
        for value in _flat(getattr(move, name)) if getattr(move, name) != default else ():
            if isinstance(value, Card):
                picks.append(value)
            elif isinstance(value, bool):
                words.append(("" if value else "not ") + name.replace("_", " "))
            else:
                words.append(value.sign if isinstance(value, Suit) else str(value))
    return Gesture(picks, " ".join(words), confirm=len(picks) > 1)


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind)}


def _flat(value: object) -> Iterator[object]:
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _flat(item)
    elif value is not None:
        yield value
