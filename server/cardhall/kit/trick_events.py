"""What the moves of a trick game tell everyone."""

from typing import Literal, NotRequired, TypedDict

from cardhall.cards import Card, Suit
from cardhall.kit.deals import NewDeal


class Looked(TypedDict):
    type: Literal["look", "blind_nil"]


class AllPassed(TypedDict):
    type: Literal["passed"]


class Passed(TypedDict):
    type: Literal["pass"]
    steps: NotRequired[list[AllPassed]]


class NamedTrumps(TypedDict):
    type: Literal["name_trumps"]
    suit: Suit


class MadeBid(TypedDict):
    type: Literal["bid"]
    tricks: int


class TrickTaken(TypedDict):
    type: Literal["trick"]
    winner: int


class DealScored(TypedDict):
    type: Literal["score"]
    points: list[int]
    remark: str


PlayStep = TrickTaken | DealScored | NewDeal


class Played(TypedDict):
    type: Literal["play"]
    card: Card
    steps: NotRequired[list[PlayStep]]


TrickEvent = Looked | Passed | NamedTrumps | MadeBid | Played
