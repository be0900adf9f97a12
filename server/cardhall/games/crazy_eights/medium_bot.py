"""Plays so that the rest of its hand fits as much as possible, and keeps its eights for last."""

from collections import Counter
from random import Random
from typing import Any

from cardhall.cards import Card
from cardhall.engine import SeatState
from cardhall.games.crazy_eights.state import points


def medium_bot(seen: SeatState, rng: Random) -> dict[str, Any]:
    move: dict[str, Any] = (ranked_plays(seen) or seen["legal"])[0]
    return move


def ranked_plays(seen: SeatState) -> list[dict[str, Any]]:
    """The legal plays, best first."""
    ordinary = [card for card in seen["private"]["hand"] if card[0] != "8"]
    ranks, suits = Counter(card[0] for card in ordinary), Counter(card[1] for card in ordinary)

    def merit(play: dict[str, Any]) -> tuple[bool, float, int]:
        rank, suit = play["card"]
        if rank == "8":
            return False, suits[play["suit"]], 0
        # A card with a twin costs the hand no rank to match, and leaves rivals fewer ways to change suit.
        return True, suits[suit] + 0.75 * (ranks[rank] - 1), points(Card.parse(play["card"]))

    return sorted((move for move in seen["legal"] if move["type"] == "play"), key=merit, reverse=True)
