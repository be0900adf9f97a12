"""The view, the private part, and what the moves tell everyone."""

from typing import Literal, TypedDict

from cardhall.cards import Card, Suit


class View(TypedDict):
    counts: list[int]
    top: Card
    suit: Suit
    stock: int
    discards: int
    drawn: int
    turns: int
    idle_turns: int


class Own(TypedDict):
    hand: list[Card]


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
