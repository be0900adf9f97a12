"""Which strategy plays at each level."""

import logging
from random import Random
from typing import Any, get_args

from cardhall.bots.ismcts import Search
from cardhall.engine import AnyRules, Bot, Rules, SeatState
from cardhall.protocol.commands import Level

LEVELS: tuple[Level, ...] = get_args(Level)

log = logging.getLogger("cardhall")


def random_bot(seen: SeatState, rng: Random) -> dict[str, Any] | None:
    return rng.choice(seen["legal"]) if seen["legal"] else None


def bot_for(rules: AnyRules, level: Level) -> Bot:
    """The game's bot of that level, or the general search for `hard`, or else the best one below it."""
    if level == "hard" and _gets_general_search(rules):
        return Search(rules)
    for candidate in reversed(LEVELS[: LEVELS.index(level) + 1]):
        if candidate in rules.bots:
            return rules.bots[candidate]
    return random_bot


def levels_of(rules: AnyRules) -> list[Level]:
    """The levels that have a strategy of their own."""
    return [level for level in LEVELS if level in rules.bots or searches(rules, level)]


def _gets_general_search(rules: AnyRules) -> bool:
    # The search takes turns, so it has no idea of a race.
    return "hard" not in rules.bots and type(rules).redeal is not Rules.redeal and not rules.realtime


def searches(rules: AnyRules, level: Level) -> bool:
    """Whether the bot may think for too long to run on the event loop."""
    return level == "hard" and (level in rules.bots or _gets_general_search(rules))


def quick_move(rules: AnyRules, level: Level, seen: SeatState, rng: Random) -> dict[str, Any] | None:
    """A move at once, from the best bot up to `level` that doesn't search."""
    try:
        return bot_for(rules, "medium" if level == "hard" else level)(seen, rng)
    except Exception:
        log.exception("The %s bot of %s raised, so it plays at random.", level, rules.id)
        return random_bot(seen, rng)
