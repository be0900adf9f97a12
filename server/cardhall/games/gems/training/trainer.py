"""Playing and learning by turns."""

from collections.abc import Iterator, Sequence

import jax
import jax.numpy as jnp
import numpy as np

from cardhall.games.gems.network.layers import Weights
from cardhall.games.gems.training.learning import OPTIMIZER, add_gradient, descend
from cardhall.games.gems.training.self_play import MOVES, new_games, play

SEAT_MIX = (2, 2, 2, 3, 2, 2, 2, 4)
"""Two seats get most of the games, since what is learnt there carries over."""
_WARM_UP_STEPS = 64


class Trainer:
    """Keeps batches of games going, one for each number in `seats`. Every step learns from all of them."""

    def __init__(self, weights: Weights, seats: Sequence[int], batch: int, seed: int) -> None:
        self.weights: Weights = jax.tree.map(jnp.asarray, weights)
        self.moves = 0
        self.rounds = float("nan")
        """How long the first batch's games last, which falls as the network learns."""
        self._rng = np.random.default_rng(seed)
        self._keys = _keys(seed)
        self._momentum = OPTIMIZER.init(self.weights)
        self._steps = 0
        deal = jax.jit(new_games, static_argnums=(0, 1))
        self._batches = [deal(size, batch, next(self._keys)) for size in seats]

    def improve(self, rate: float, exploration: float) -> None:
        played = [play(self.weights, games, next(self._keys)) for games in self._batches]
        self._batches = [games for games, _, _ in played]
        nothing = jax.tree.map(jnp.zeros_like, self.weights)
        for move in self._rng.permutation(MOVES).tolist():
            gradient = nothing
            for _, lessons, _ in played:
                gradient = add_gradient(gradient, self.weights, lessons, move, exploration)
            self._steps += 1
            warmth = min(1, self._steps / _WARM_UP_STEPS)
            self.weights, self._momentum = descend(self.weights, self._momentum, gradient, rate * warmth)
        jax.block_until_ready(self.weights)  # type: ignore[no-untyped-call]
        self.moves += MOVES * sum(games.games for games in self._batches)
        self.rounds = float(played[0][2])


def _keys(seed: int) -> Iterator[jax.Array]:
    key = jax.random.key(seed)
    while True:
        key, drawn = jax.random.split(key)
        yield drawn
