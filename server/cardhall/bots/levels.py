"""Which strategy plays at each level."""

import logging
from random import Random
from typing import Any, get_args

from cardhall.engine import AnyRules, Bot, SeatState
from cardhall.protocol.commands import Level

LEVELS: tuple[Level, ...] = get_args(Level)

log = logging.getLogger("cardhall")


def random_bot(seen: SeatState, rng: Random) -> dict[str, Any] | None:
    return rng.choice(seen["legal"]) if seen["legal"] else None


def bot_for(rules: AnyRules, level: Level) -> Bot:
    """The game's bot of that level, or else the best one below it."""
    for candidate in reversed(LEVELS[: LEVELS.index(level) + 1]):
        if candidate in rules.bots:
            return rules.bots[candidate]
    return random_bot


def searches(rules: AnyRules, level: Level) -> bool:
    """Whether the bot may think for too long to run on the event loop."""
    return level == "hard" and level in rules.bots


def quick_move(rules: AnyRules, level: Level, seen: SeatState, rng: Random) -> dict[str, Any] | None:
    """A move at once, from the best bot up to `level` that doesn't search."""
    try:
        return bot_for(rules, "medium" if level == "hard" else level)(seen, rng)
    except Exception:
        log.exception("The %s bot of %s raised, so it plays at random.", level, rules.id)
        return random_bot(seen, rng)
