"""Which strategy plays at each level."""

from contextlib import suppress
from random import Random
from typing import Any

from cardhall.bots.ismcts import Search
from cardhall.engine import AnyRules, Bot, SeatState, plain
from cardhall.engine.guard import Guard
from cardhall.protocol.errors import GameError
from cardhall.protocol.messages import LEVELS, Level

QUICK_LEVELS: tuple[Level, ...] = ("easy", "medium")
BUILT_IN = ("random", *LEVELS)


def random_bot(seen: SeatState, rng: Random) -> dict[str, Any] | None:
    return rng.choice(seen["legal"]) if seen["legal"] else None


def _playing(rules: AnyRules, level: Level) -> Level | None:
    """The level itself, or else the best one below it that the game has."""
    below = reversed(LEVELS[: LEVELS.index(level) + 1])
    return next(
        (each for each in below if each in rules.bots or (each == "hard" and rules.has_hard_bot)), None
    )


def bot_for(rules: AnyRules, level: Level) -> Bot:
    playing = _playing(rules, level)
    return random_bot if playing is None else rules.bots.get(playing) or Search(rules)


def bot_named(rules: AnyRules, name: str) -> Bot:
    """One of `BUILT_IN`."""
    return next((bot_for(rules, level) for level in LEVELS if level == name), random_bot)


def searches(rules: AnyRules, level: Level) -> bool:
    """Whether the bot may think for too long to run on the event loop."""
    return _playing(rules, level) not in (None, *QUICK_LEVELS)


def quick_move(rules: AnyRules, level: Level, seen: SeatState, rng: Random) -> dict[str, Any] | None:
    """A move at once, from the best bot up to `level` that doesn't search. If that fails, a random one."""
    with suppress(GameError), Guard(rules, seen["room"], seen["seq"]):
        move: dict[str, Any] | None = plain(
            bot_for(rules, level if level in QUICK_LEVELS else "medium")(seen, rng)
        )
        if move is not None or rules.realtime:
            return move
    return random_bot(seen, rng)
