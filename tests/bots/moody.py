"""A game of one move, which names the bot that made it. The hard bot behaves as the `mood` option says.

Tests copy this file to a folder of their own, where the hard bot leaves its process id.
"""

import os
import time
from pathlib import Path

from cardhall.engine import Move, Options, Outcome, Rules

FOLDER = Path(__file__).parent


class Sign(Move, frozen=True):
    by: str


class Mood(Options, frozen=True, kw_only=True):
    mood: str = "calm"


def medium(seen, rng):
    return {"type": "sign", "by": "medium"}


def hard(seen, rng):
    mood = seen["options"]["mood"]
    (FOLDER / f"{os.getpid()}.{mood}").touch()
    if mood == "raises":
        raise ValueError("in no mood")
    if mood == "exits":
        raise SystemExit
    if mood == "noisy":
        os.write(1, b"straight to the descriptor\n")
        os.read(0, 1)
    while mood == "hangs" or (mood == "waits" and not (FOLDER / "go").exists()):
        time.sleep(0.01)
    return {"type": "sign", "by": f"hard in {os.getpid()}"}


class Moody(Rules[list, Sign, Mood]):
    id = "moody"
    title = "Moody"
    bots = {"medium": medium, "hard": hard}

    def setup(self, seats, options, rng):
        return []

    def to_act(self, state):
        return [1]

    def legal(self, state, seat):
        return [Sign("chance")]

    def apply(self, state, seat, move, context):
        state.append(move.by)
        return {"type": "sign"}

    def view(self, state):
        return {"signed": state}

    def outcome(self, state):
        return Outcome.ranked([0, 1], "signed") if state else None
