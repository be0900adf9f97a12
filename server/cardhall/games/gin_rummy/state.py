"""The moves, the options and the state of Gin Rummy."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert, field

from cardhall.cards import Card
from cardhall.engine import Move, SeatState
from cardhall.kit import DealOptions

HAND_SIZE = 10
KNOCK_LIMIT = 10
FIRST_STOCK = 31
LAST_OF_STOCK = 2
"""So many cards are never drawn."""
MOST_TURNS = 100


class Pass(Move, frozen=True):
    """Declines the first upcard."""


class Draw(Move, frozen=True):
    pile: Literal["stock", "discards"] = field(name="from")


class Discard(Move, frozen=True):
    card: Card


class Knock(Move, frozen=True):
    card: Card


GinMove = Pass | Draw | Discard | Knock


class GinOptions(DealOptions, frozen=True):
    target: Annotated[int, Meta(ge=1, le=1000, title="Target", description="The score that wins.")] = 100
    oklahoma: Annotated[
        bool,
        Meta(
            title="Oklahoma gin",
            description="The first upcard sets the most deadwood for a knock. An ace allows only gin.",
        ),
    ] = False
    gin_bonus: Annotated[
        int, Meta(ge=0, le=100, title="Gin bonus", description="For a knock with no deadwood.")
    ] = 25
    undercut_bonus: Annotated[
        int, Meta(ge=0, le=100, title="Undercut bonus", description="For a defender who beats a knock.")
    ] = 25


Ending = Literal["knock", "gin", "undercut", "dead"]


class Shown(Struct, frozen=True):
    """A hand at the showdown."""

    melds: list[list[Card]]
    loose: list[Card]
    deadwood: int


class Result(Struct, frozen=True):
    """A finished deal. Its lists are by seat."""

    ending: Ending
    points: list[int]
    knocker: int | None = None
    hands: list[Shown] = []
    laid_off: list[list[Card]] = []
    """By the knocker's melds."""


class Deal(Struct):
    """All that is public, which is also the game's `view`."""

    number: int
    dealer: int
    scores: list[int]
    sheet: list[list[int]]
    """The points of each finished deal."""
    last: Result | None
    turn: int
    stock: int
    discards: list[Card]
    """The whole pile, its top card last."""
    upcard: Card | None
    knock_limit: int
    taken: list[list[Card]]
    """By seat, the cards in its hand that came from the discards."""
    refused: list[list[Card]]
    """By seat, the cards that it has discarded or left on the pile, in that order."""
    phase: Literal["offer", "stock", "draw", "discard", "over"] = "offer"
    just_taken: Card | None = None
    turns: int = 0


class Own(Struct):
    """A seat's `private`."""

    hand: list[Card]
    drawn: Card | None = None
    """In this turn."""


@dataclass(slots=True)
class GinState:
    deal: Deal
    own: list[Own]
    stock: list[Card]
    options: GinOptions


def read(seen: SeatState) -> tuple[Deal, Own, GinOptions]:
    """A bot's plain data, typed again."""
    typed: tuple[Deal, Own, GinOptions] = convert(
        (seen["view"], seen["private"], seen["options"]),
        tuple[Deal, Own, GinOptions],
        dec_hook=lambda _, text: Card.parse(text),
    )
    return typed
