"""A move, as advice."""

from collections.abc import Mapping
from typing import Any

from cardhall.games.gems.colors import NAMES, in_words
from cardhall.games.gems.standard import CARDS, NOBLES
from cardhall.layout.words import counted

_CARDS = {card.id: card for card in CARDS}


def move_in_words(move: Mapping[str, Any]) -> str:
    """Of the standard set."""
    match move["type"]:
        case "take":
            return f"Take {in_words(move['gems'])}"
        case "give_back":
            return f"Give back {in_words(move['gems'])}"
        case "reserve" | "buy" if move.get("card"):
            card = _CARDS[move["card"]]
            worth = f" worth {counted(card.points, 'point')}" if card.points else ""
            verb = move["type"].capitalize()
            return f"{verb} the {NAMES[card.color]} card{worth} that costs {in_words(card.cost)}"
        case "reserve":
            return f"Reserve the top card of tier {move['tier']}"
        case "noble":
            return f"Choose {NOBLES[move['noble']].name}"
    return "Pass"
