"""What everyone sees."""

from typing import Literal, TypedDict

from cardhall.cards import Card

RoundResult = Literal["award", "split", "playoff", "carry"]


class SeatView(TypedDict):
    hand: int
    pile: int
    won: int
    rounds: int


class LastRoundView(TypedDict):
    cards: list[Card | None]
    result: RoundResult
    winners: list[int]


class View(TypedDict):
    round: int
    pot: int
    players: list[SeatView]
    table: list[Card | None]
    playoff: list[int]
    last: LastRoundView | None
