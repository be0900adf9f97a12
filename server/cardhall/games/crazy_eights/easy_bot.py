"""Plays what it can, towards its longest suit, and saves its eights. It counts no cards."""

from collections import Counter
from random import Random
from typing import Any

from cardhall.engine import SeatState


def easy_bot(seen: SeatState, rng: Random) -> dict[str, Any]:
    held = Counter(suit for rank, suit in seen["private"]["hand"] if rank != "8")
    plays = [move for move in seen["legal"] if move["type"] == "play"]
    plays = [move for move in plays if "suit" not in move] or plays
    rng.shuffle(plays)
    move: dict[str, Any] = max(
        plays, key=lambda play: held[play.get("suit", play["card"][1])], default=seen["legal"][0]
    )
    return move
