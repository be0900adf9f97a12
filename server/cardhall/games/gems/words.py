"""A move, as advice."""

from collections.abc import Mapping
from typing import Any

from cardhall.engine import SeatState
from cardhall.games.gems.card_set import STANDARD_SET
from cardhall.games.gems.colors import NAMES, in_words
from cardhall.games.gems.standard import NOBLES
from cardhall.layout.words import counted

_PLACES = ("first", "second", "third", "fourth")


def move_in_words(seen: SeatState, move: Mapping[str, Any]) -> str:
    """Of the standard set."""
    match move["type"]:
        case "take":
            return f"Take {in_words(move['gems'])}"
        case "give_back":
            return f"Give back {in_words(move['gems'])}"
        case "reserve" | "buy" if move.get("card"):
            return f"{move['type'].capitalize()} {_card_in_words(seen, move['card'])}"
        case "reserve":
            return f"Reserve the top card of tier {move['tier']}"
        case "noble":
            return f"Choose {NOBLES[move['noble']].name}"
    return "Pass"


def _card_in_words(seen: SeatState, card_id: str) -> str:
    """By where it lies, since the table shows each player their own price."""
    card, reserved = STANDARD_SET.by_id[card_id], seen["private"]["reserved"]
    row = reserved if card_id in reserved else seen["view"]["market"][card.tier - 1]
    where = "in reserve" if card_id in reserved else f"in tier {card.tier}"
    worth = f" worth {counted(card.points, 'point')}" if card.points else ""
    return f"the {NAMES[card.color]} card{worth}, {_PLACES[row.index(card_id)]} {where}"
