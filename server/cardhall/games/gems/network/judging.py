"""The network as a critic."""

from collections.abc import Mapping
from math import hypot
from random import Random
from typing import Any

import numpy as np

from cardhall.engine import Judgement, Prospect, SeatState
from cardhall.games.gems.network.layers import Weights
from cardhall.games.gems.network.lookahead import Effort, outlook
from cardhall.games.gems.network.player import Heat, by_search
from cardhall.games.gems.network.reading import actions_of, imagine
from cardhall.games.gems.words import move_in_words

_HEATS = (
    Heat(Effort(deals=12, depth=1, branching=0), liking=2, places=5, margin=0.06),
    Heat(Effort(deals=48, depth=5, branching=1), liking=1),
)
_TRIAL = Effort(deals=144, depth=7, branching=1)
_OWN_ERROR = 0.005
"""The network's misjudgement of a gap, which more deals would not shrink."""


def judge_move(weights: Weights, seen: SeatState, played: Mapping[str, Any]) -> Judgement:
    """The search names a move, and both are then tried on fresh deals, so that its luck earns it nothing."""
    rival = by_search(weights, seen, Random(0), _HEATS)
    moves = [played] if actions_of(seen, rival) == actions_of(seen, played) else [played, rival]
    deals = imagine(seen, _TRIAL.deals, np.random.default_rng(0))
    actions = np.array([actions_of(seen, move) for move in moves])
    chances = outlook(weights, deals, actions, _TRIAL)[0].clip(0, 1)
    prospects = [
        Prospect(move, means, move_in_words(seen, move))
        for move, means in zip(moves, chances.mean(-1).T.tolist(), strict=True)
    ]
    mine = chances[seen["seat"]]
    gap = mine[-1] - mine[0]
    noise = hypot(float(gap.std()) / _TRIAL.deals**0.5, _OWN_ERROR)
    return Judgement(prospects[0], prospects[-1 if gap.mean() > 0 else 0], noise)
