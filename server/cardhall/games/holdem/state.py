"""A game of hold'em in progress."""

from dataclasses import dataclass
from typing import Literal, TypedDict

import msgspec
from msgspec import Struct

from cardhall.cards import Card
from cardhall.engine import SeatState
from cardhall.games.holdem.options import HoldemOptions

Spot = Literal[0, 1, 2, 3]
UNRAISED: Spot = 0
"""Before the flop, with no raise yet."""
RAISED: Spot = 1
UNBET: Spot = 2
"""After the flop, with no bet yet in the round."""
BET: Spot = 3

FOLDS, STAYS, RAISES = range(3)
"""What a seat can do in a spot. To stay is to check or call."""


class Action(Struct, frozen=True, array_like=True):
    seat: int
    board: int
    """How many cards the board had."""
    spot: Spot
    did: int
    chips: int
    """What it put in."""


class Pot(Struct, frozen=True):
    chips: int
    seats: list[int]
    """Who can win it; or in a `Result`, who did."""


class Result(Struct, frozen=True):
    """How a deal ended."""

    number: int
    board: list[Card]
    shown: list[tuple[int, list[Card]]]
    """The seats in the showdown, with their hands."""
    pots: list[Pot]
    gains: list[int]


class Deal(Struct, kw_only=True):
    """All that is public, and so the view. Lists are by seat."""

    number: int = 0
    dealer: int
    big_blind: int = 0
    ante: int = 0
    scores: list[int]
    """Chips as the deal began, or as the game ended."""
    stacks: list[int] = []
    """Chips that are not staked."""
    staked: list[int] = []
    """In the whole deal, with `bets`."""
    bets: list[int] = []
    """In this round."""
    live: list[int] = []
    """The seats that hold cards."""
    board: list[Card] = []
    bet: int = 0
    """What a seat must match."""
    full_raise: int = 0
    acted_at: list[int | None] = []
    """What `bet` was once the seat had last acted in this round."""
    actions: list[Action] = []
    habits: list[list[list[int]]]
    """By seat, spot and deed, how often it has been done of late."""
    out: list[tuple[int, int] | None]
    """For a seat that is out, its last deal and the chips with which it began that."""
    last: Result | None = None

    @property
    def seats(self) -> int:
        return len(self.scores)

    @property
    def pot(self) -> int:
        return sum(self.staked)

    @property
    def spot(self) -> Spot:
        if self.board:
            return BET if self.bet else UNBET
        return RAISED if self.bet > self.big_blind else UNRAISED

    def from_left_of(self, seat: int) -> list[int]:
        """The live seats in their order of play, with that seat last."""
        return sorted(self.live, key=lambda each: (each - seat - 1) % self.seats)

    def rivals(self, seat: int) -> list[int]:
        return [each for each in self.from_left_of(seat) if each != seat]

    def to_call(self, seat: int) -> int:
        return min(self.bet - self.bets[seat], self.stacks[seat])

    def all_in(self, seat: int) -> int:
        """The most that the seat's bet in this round can be."""
        return self.bets[seat] + self.stacks[seat]


class Own(TypedDict):
    hand: list[Card]


@dataclass(slots=True)
class HoldemState:
    options: HoldemOptions
    deal: Deal
    hands: list[list[Card]]
    stock: list[Card]
    turn: int | None = None
    """None once the game is over."""


def read_view(seen: SeatState) -> Deal:
    return msgspec.convert(seen["view"], Deal, dec_hook=lambda _, text: Card.parse(text))
