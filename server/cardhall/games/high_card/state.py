"""A game of high card in progress."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from cardhall.cards import Card
from cardhall.games.high_card.options import HighCardOptions
from cardhall.games.high_card.positions import Positions, Tape
from cardhall.games.high_card.views import RoundResult


class Seats(Sequence[int]):
    """Seats in order. Asking after one or removing it takes constant time, however many play."""

    def __init__(self, seats: Iterable[int] = ()) -> None:
        self._seats = dict.fromkeys(sorted(seats))

    def remove(self, seat: int) -> None:
        del self._seats[seat]

    def __contains__(self, seat: object) -> bool:
        return seat in self._seats

    def __iter__(self) -> Iterator[int]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)

    def __getitem__(self, index: Any) -> Any:
        return list(self._seats)[index]

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"Seats({list(self)})"

    def to_wire(self) -> list[int]:
        return list(self)


@dataclass(slots=True)
class Holding:
    hand: Tape
    dealt: int
    pile: list[Card] = field(default_factory=list)
    won: int = 0
    rounds: int = 0


class LastRound(Struct, frozen=True):
    cards: dict[int, Card]
    result: RoundResult
    winners: list[int]


@dataclass(slots=True)
class HighCardState:
    options: HighCardOptions
    players: list[Holding]
    holding: set[int]
    """The seats that had a card when the round began."""
    waiting: Seats = field(default_factory=Seats)
    table: dict[int, Card] = field(default_factory=dict)
    pot: Tape = field(default_factory=Tape)
    playoff: list[int] = field(default_factory=list)
    round: int = 0
    last: LastRound | None = None
    positions: Positions = field(default_factory=Positions)
    ended_by: str | None = None
