"""The network as a player."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from cardhall.engine import SeatState
from cardhall.games.gems.network.layers import Weights
from cardhall.games.gems.network.lookahead import Effort, appeal, outlook, verdict_on
from cardhall.games.gems.network.reading import actions_of, imagine
from cardhall.games.gems.network.tables import Array

Heat = tuple[Effort, int, float]
"""A look at the moves still in the running, how many go on, and how far behind the best they may be."""

HEATS: Sequence[Heat] = (
    (Effort(deals=12, depth=1, branching=0), 6, 0.09),
    (Effort(deals=64, depth=5, branching=1), 3, 0.03),
    (Effort(deals=224, depth=7, branching=1), 1, 0),
)


def liked(weights: Weights, seen: SeatState, rng: np.random.Generator) -> tuple[Array, Array]:
    """The actions of each legal move, and the logarithm of the odds that the network would make it."""
    moves = np.array([actions_of(seen, move) for move in seen["legal"]])
    return moves, verdict_on(weights, imagine(seen, 1, rng)).log_odds[moves, 0].mean(1)


def by_search(
    weights: Weights, seen: SeatState, rng: Random, heats: Sequence[Heat] = HEATS
) -> dict[str, Any]:
    """Every move in a heat meets the same deals, so that luck cancels."""
    chance = np.random.default_rng(rng.getrandbits(64))
    moves, log_odds = liked(weights, seen, chance)
    running = np.arange(len(moves))
    for number, (effort, places, margin) in enumerate(heats):
        if len(running) == 1:
            break
        worth = outlook(weights, imagine(seen, effort.deals, chance), moves[running], effort)
        # The first look is short, so the network's own liking counts for more.
        chances, paces = worth[:, seen["seat"]].mean(-1)
        score = appeal(chances, paces, log_odds[running] * (1 if number else 2))
        ranked = np.argsort(-score)[:places]
        running = running[ranked[score[ranked] >= score.max() - margin]]
    move: dict[str, Any] = seen["legal"][running[0]]
    return move
