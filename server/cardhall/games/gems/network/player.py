"""The network as a player."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from cardhall.engine import SeatState
from cardhall.games.gems.network.layers import Weights
from cardhall.games.gems.network.lookahead import Effort, appeal, outlook, verdict_on
from cardhall.games.gems.network.reading import actions_of, imagine
from cardhall.games.gems.network.tables import Array


class Heat(NamedTuple):
    """A look at the moves that are still in the running."""

    effort: Effort
    liking: float
    """What the network's own liking counts for. A longer look needs it less."""
    places: int = 1
    margin: float = 0
    """So many moves go on, if they are no further than this behind the best."""


HEATS = (
    Heat(Effort(deals=12, depth=1, branching=0), liking=2, places=7, margin=0.11),
    Heat(Effort(deals=64, depth=5, branching=1), liking=0.8, places=3, margin=0.035),
    Heat(Effort(deals=160, depth=7, branching=1), liking=0.6, places=2, margin=0.018),
    Heat(Effort(deals=320, depth=9, branching=1), liking=0.4),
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
    for effort, liking, places, margin in heats:
        if len(running) == 1:
            break
        worth = outlook(weights, imagine(seen, effort.deals, chance), moves[running], effort)
        chances, paces = worth[:, seen["seat"]].mean(-1)
        score = appeal(chances, paces, liking * log_odds[running])
        ranked = np.argsort(-score)[:places]
        running = running[ranked[score[ranked] >= score.max() - margin]]
    move: dict[str, Any] = seen["legal"][running[0]]
    return move
