"""The standard set and the actions, as arrays of constants. A card is its place in `CARDS`."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np

from cardhall.games.gems.card import TIERS
from cardhall.games.gems.colors import COLORS
from cardhall.games.gems.standard import CARDS, NOBLES

Array: TypeAlias = Any
"""Of numpy, or of JAX in training."""

NO_CARD = len(CARDS)


def _by_card(rows: Sequence[Sequence[int]]) -> Array:
    return np.array([*rows, [0] * len(rows[0])], np.int8).T.copy()


COST = _by_card([[dict(card.demands).get(color, 0) for color in COLORS] for card in CARDS])
COLOR = _by_card([[card.color == color for color in COLORS] for card in CARDS])
TIER = _by_card([[card.tier == tier for tier in TIERS] for card in CARDS])
[POINTS] = _by_card([[card.points] for card in CARDS])
TIER_OF = TIER[:, :NO_CARD].argmax(0)
TIER_SIZE = TIER.sum(1, dtype=np.int8)[:, None]
TIER_START = TIER_SIZE.cumsum(0, dtype=np.int8) - TIER_SIZE
NEED = np.array(
    [[dict(noble.demands).get(color, 0) for color in COLORS] for noble in NOBLES.values()], np.int8
)

# Where each kind of action starts. The takes come first, and gems go back one at a time.
TAKE_TWO, RESERVE, RESERVE_BLIND, BUY, BUY_RESERVED, PASS, GIVE_BACK, NOBLE = 25, 30, 42, 45, 57, 60, 61, 67
ACTIONS = 77

GAIN = np.zeros((6, ACTIONS), np.int8)
"""The gems that an action takes or gives back, apart from prices and the wild of a reserve."""
_takes = [taken for size in (3, 2, 1) for taken in combinations(range(5), size)] + [(n, n) for n in range(5)]
GAIN[:, :RESERVE] = [[taken.count(kind) for taken in _takes] for kind in range(6)]
GAIN[:, GIVE_BACK:NOBLE] = -np.eye(6)


def column(*values: int) -> Array:
    """Constants that spread over the games, which are the last axis of every array."""
    return np.array(values, np.int8)[:, None]


def total(values: Array, axis: int = 0) -> Array:
    """A sum that stays one byte wide, which is several times faster."""
    return values.sum(axis, dtype=np.int8)
