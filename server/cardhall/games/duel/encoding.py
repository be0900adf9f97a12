"""`duel` as numbers. An action is a card."""

from typing import Any

from cardhall.engine import Encoder, SeatState
from cardhall.games.card_numbers import CARD_NUMBERS, card_flags

_MOST_CARDS = 26


def observe(seen: SeatState) -> list[float]:
    view, own, other = seen["view"], seen["seat"], 1 - seen["seat"]
    return [
        *card_flags(view["hands"][own]),
        *card_flags(view["hands"][other]),
        *card_flags([view["lead"]] if view["lead"] else []),
        view["leader"] == own,
        *(count / _MOST_CARDS for count in (view["pot"], view["won"][own], view["won"][other])),
    ]


def action_of(seen: SeatState, move: dict[str, Any]) -> int:
    return CARD_NUMBERS[move["card"]]


ENCODER = Encoder(observe, action_of, len(CARD_NUMBERS))
