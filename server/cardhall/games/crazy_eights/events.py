"""What the moves tell everyone."""

from typing import Literal, TypedDict

from cardhall.cards import Card, Suit


class Played(TypedDict):
    type: Literal["play"]
    card: Card
    suit: Suit
    left: int


class Drew(TypedDict):
    type: Literal["draw"]
    drawn: int


class Reshuffled(TypedDict):
    type: Literal["reshuffle"]
    stock: int


class Passed(TypedDict):
    type: Literal["pass"]


EightsEvent = Played | Drew | Reshuffled | Passed
