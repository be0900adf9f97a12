"""What the moves of both games tell everyone."""

from typing import Literal, NotRequired, TypedDict

from cardhall.games.gems.colors import Counts


class Refill(TypedDict):
    type: Literal["refill"]
    tier: int
    slot: int
    card: str | None


class NobleCame(TypedDict):
    type: Literal["noble"]
    noble: str


class BasketItem(TypedDict):
    type: Literal["buy"]
    card: str
    paid: Counts


class Action(TypedDict):
    steps: NotRequired[list[Refill | NobleCame]]


class Took(Action):
    type: Literal["take"]
    gems: Counts


class GaveBack(Action):
    type: Literal["give_back"]
    gems: Counts


class Bought(Action):
    type: Literal["buy"]
    card: str
    paid: Counts
    reserved: bool
    blind: NotRequired[bool]


class SetAside(Action):
    type: Literal["reserve"]
    tier: int
    card: str | None
    wild: bool
    blind: NotRequired[bool]


class Passed(Action):
    type: Literal["pass"]


class BoughtAll(TypedDict):
    type: Literal["buy_all"]
    cards: list[str]
    paid: Counts
    steps: list[BasketItem | Refill | NobleCame]


class TimeUp(TypedDict):
    type: Literal["time_up"]


TurnEvent = Took | GaveBack | Bought | SetAside | Passed
RushEvent = Took | GaveBack | Bought | BoughtAll
