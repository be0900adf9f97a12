"""The review of a finished game. Chances run from 0 to 1, and lists of them go by seat."""

from typing import Any

from msgspec import Struct


class Point(Struct):
    """The chances in the position after entry `seq`."""

    seq: int
    chances: list[float]


class Choice(Struct):
    move: dict[str, Any]
    words: str
    picks: list[str]
    """The cards and parts of a layout by which the move is made."""
    chance: float
    """The mover's, after it."""


class Mistake(Struct):
    seq: int
    before: int
    """The `seq` of the position in which it was made."""
    seat: int
    cost: float
    played: Choice
    better: Choice


class Swing(Struct):
    """What the cards that entry `seq` turned up did to each seat's chance."""

    seq: int
    change: list[float]


class SeatSummary(Struct):
    moves: int
    """Those in which there was a choice."""
    mistakes: int
    lost: float
    """The sum of what its moves cost."""
    luck: float


class Review(Struct):
    points: list[Point]
    mistakes: list[Mistake]
    """Each seat's costliest, in the order of play."""
    luck: list[Swing]
    """The largest, in the order of play."""
    seats: list[SeatSummary]


class Progress(Struct):
    done: int
    moves: int
    seconds: float
    """Of processor time so far."""
