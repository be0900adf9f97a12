"""Estimates in turns: how far a player is from winning, and how long gems take to collect."""

from functools import lru_cache

from cardhall.games.gems.bots.board import Board
from cardhall.games.gems.bots.packed import LANE, beyond, unpack
from cardhall.games.gems.standard import NOBLE_POINTS

_FARTHEST_GOAL = 18
"""Points. Aiming at a more distant target would make discounts seem worth any price."""
_BEST_PACE = 0.62
_PACE_TO_GAIN = 1.5
"""A point takes the sum of these in turns at first, and each discount wears this part down."""
_WEAR = 0.9
_LAST_CARD_TURNS = 1.0
_USEFUL_DISCOUNTS = 4
_NOBLE_CHANCE = (1.0, 0.44, 0.27, 0.16, 0.09, 0.04, 0.02, 0.0)
"""By the cards still missing."""


class Outlook:
    """A player's prospects with any discounts and card points that it may come to have."""

    def __init__(self, board: Board) -> None:
        self.goal = min(board.target, max(hand.points for hand in board.hands) + _FARTHEST_GOAL)
        self._nobles = board.nobles
        self._by_discounts: dict[int, tuple[int, float, float]] = {}

    def turns_left(self, discounts: int, points: int) -> float:
        """Zero or less once the goal is met. `points` leaves out the nobles that were on the board."""
        won, hoped, pace = self._by_discounts.get(discounts) or self._appraise(discounts)
        missing = self.goal - points - won
        if missing <= 0:
            return max(missing, -5) * 0.1
        return _LAST_CARD_TURNS + pace * (missing - hoped * missing / (missing + 2))

    def _appraise(self, discounts: int) -> tuple[int, float, float]:
        gaps = [min(beyond(noble, discounts) % LANE, len(_NOBLE_CHANCE) - 1) for noble in self._nobles]
        hoped = min(2.9, NOBLE_POINTS * sum([_NOBLE_CHANCE[gap] for gap in gaps if gap]))
        self._by_discounts[discounts] = found = NOBLE_POINTS * gaps.count(0), hoped, _pace(discounts)
        return found


@lru_cache(maxsize=4096)
def _pace(discounts: int) -> float:
    useful = sum(min(count, (count + _USEFUL_DISCOUNTS) / 2) for count in unpack(discounts))
    return float(_BEST_PACE + _PACE_TO_GAIN * _WEAR**useful)


@lru_cache(maxsize=1 << 15)
def turns_to_collect(lack: int, wilds: int) -> float:
    """Takes of three colours, with wilds for the deepest gaps. The fraction favours having gems to spare."""
    counts = unpack(lack)
    for _ in range(min(wilds, lack % LANE)):
        counts[counts.index(max(counts))] -= 1
    total, deepest = sum(counts), max(counts)
    return 0.7 * max(deepest, -(-total // 3)) + 0.13 * total
