"""What a move tells everyone."""

from typing import Literal, NotRequired, TypedDict

from cardhall.cards import Card


class Won(TypedDict):
    type: Literal["trick"]
    seat: int
    lead: Card
    answer: Card
    cards: int


class Tied(TypedDict):
    type: Literal["tie"]
    lead: Card
    answer: Card
    pot: int


class Played(TypedDict):
    type: Literal["play"]
    card: Card
    steps: NotRequired[list[Won | Tied]]
