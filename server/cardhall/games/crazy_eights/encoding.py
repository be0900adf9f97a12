"""`crazy-eights` as numbers."""

from typing import Any

from cardhall.cards import Suit
from cardhall.engine import Encoder, SeatState
from cardhall.games.card_numbers import CARD_NUMBERS, card_flags
from cardhall.games.crazy_eights.state import DRAWS_A_TURN

_MOST_SEATS = 7
_DECK = len(CARD_NUMBERS)

# The places of the eights go unused, so that every other card's action is its own number.
_ACTIONS = [
    *CARD_NUMBERS,
    *(f"8{suit}{named}" for suit in Suit for named in Suit),
    *("draw", "reshuffle", "pass"),
]
_NUMBERS = {action: number for number, action in enumerate(_ACTIONS)}


def observe(seen: SeatState) -> list[float]:
    view, seat = seen["view"], seen["seat"]
    counts = view["counts"][seat:] + view["counts"][:seat]
    return [
        *card_flags(seen["private"]["hand"]),
        *card_flags([view["top"]]),
        *(view["suit"] == suit for suit in "CDHS"),
        *(count / _DECK for count in counts + [0] * (_MOST_SEATS - len(counts))),
        view["stock"] / _DECK,
        view["discards"] / _DECK,
        view["drawn"] / DRAWS_A_TURN,
        view["idle_turns"] / (2 * len(counts)),
    ]


def action_of(seen: SeatState, move: dict[str, Any]) -> int:
    return _NUMBERS[move["card"] + move.get("suit", "") if move["type"] == "play" else move["type"]]


ENCODER = Encoder(observe, action_of, len(_ACTIONS))
