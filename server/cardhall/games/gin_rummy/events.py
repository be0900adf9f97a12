"""What the moves tell everyone."""

from typing import Literal, NotRequired, TypedDict

from cardhall.cards import Card
from cardhall.games.gin_rummy.state import Ending, Shown
from cardhall.kit.deals import NewDeal


class Passed(TypedDict):
    type: Literal["pass"]


Drew = TypedDict(
    "Drew", {"type": Literal["draw"], "from": Literal["stock", "discards"], "card": NotRequired[Card]}
)


class Dead(TypedDict):
    type: Literal["dead"]


class Discarded(TypedDict):
    type: Literal["discard"]
    card: Card
    steps: NotRequired[list[Dead | NewDeal]]


class Showdown(TypedDict):
    type: Literal["showdown"]
    ending: Ending
    points: list[int]
    knocker: int | None
    hands: list[Shown]
    laid_off: list[list[Card]]


class Knocked(TypedDict):
    type: Literal["knock"]
    card: Card
    steps: list[Showdown | NewDeal]


GinEvent = Passed | Drew | Discarded | Knocked
