"""Plays any card that fits, as a beginner does. With an eight it names its longest suit."""

from collections import Counter
from random import Random
from typing import Any

from cardhall.engine import SeatState


def easy_bot(seen: SeatState, rng: Random) -> dict[str, Any]:
    held = Counter(suit for rank, suit in seen["private"]["hand"] if rank != "8")
    longest = max("CDHS", key=held.__getitem__)
    plays = [
        move for move in seen["legal"] if move["type"] == "play" and move.get("suit", longest) == longest
    ]
    move: dict[str, Any] = rng.choice(plays) if plays else seen["legal"][0]
    return move
