"""What the moves tell everyone."""

from typing import Literal, TypedDict

from cardhall.cards import Card
from cardhall.games.holdem.state import Pot
from cardhall.kit.deals import NewDeal


class Board(TypedDict):
    type: Literal["board"]
    cards: list[Card]


class DealEnded(TypedDict):
    type: Literal["showdown", "win"]
    number: int
    board: list[Card]
    shown: list[tuple[int, list[Card]]]
    pots: list[Pot]
    gains: list[int]


class Out(TypedDict):
    type: Literal["out"]
    seat: int


class Blinds(TypedDict):
    type: Literal["blinds"]
    big_blind: int
    ante: int


Step = Board | DealEnded | Out | Blinds | NewDeal


class Acted(TypedDict, total=False):
    all_in: bool
    steps: list[Step]


class NoBet(Acted):
    type: Literal["fold", "check"]


class Called(Acted):
    type: Literal["call"]
    chips: int


class Raised(Acted):
    type: Literal["raise"]
    to: int
    opening: bool


HoldemEvent = NoBet | Called | Raised
