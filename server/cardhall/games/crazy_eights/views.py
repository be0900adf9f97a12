"""What everyone sees, and what only one seat sees."""

from typing import TypedDict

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
