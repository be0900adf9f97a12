"""What a flip tells everyone."""

from typing import Literal, NotRequired, TypedDict

from cardhall.cards import Card


class Award(TypedDict):
    type: Literal["award"]
    seat: int
    count: int


class Split(TypedDict):
    type: Literal["split"]
    seats: list[int]
    each: int
    pot: int


class Playoff(TypedDict):
    type: Literal["playoff"]
    seats: list[int]
    pot: int


class Carry(TypedDict):
    type: Literal["carry"]
    pot: int


class Out(TypedDict):
    type: Literal["out"]
    seats: list[int]


Step = Award | Split | Playoff | Carry | Out


class Flipped(TypedDict):
    type: Literal["flip"]
    card: Card
    steps: NotRequired[list[Step]]
