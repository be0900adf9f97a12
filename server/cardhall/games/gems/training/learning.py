"""One step of proximal policy optimisation, with Muon for the hidden layers and Adam for the rest."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cardhall.games.gems.network.layers import Weights, judge, shapes
from cardhall.games.gems.network.tables import Array
from cardhall.games.gems.training.self_play import Lessons, picked

_CLIP = 0.2
_WEIGHT_OF_CHANCES, _WEIGHT_OF_PACE = 4, 2

OPTIMIZER = optax.contrib.muon(
    learning_rate=1,
    beta=0.9,
    adam_b2=0.99,
    weight_decay=0.01,
    consistent_rms=0.2,
    muon_weight_dimension_numbers=lambda weights: {
        name: None if name.endswith(("out", "bias")) else optax.contrib.MuonDimensionNumbers(1, 0)
        for name in weights
    },
)


def first_weights(width: int, seed: int) -> Weights:
    rng, weights = np.random.default_rng(seed), {}
    for name, (outputs, inputs) in shapes(width).items():
        scale = 0.02 if name.endswith("out") else 0.5 if name.startswith("down") else 1.4
        weights[name] = rng.normal(0, scale / inputs**0.5, (outputs, inputs)).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros((outputs, 1), np.float32)
    return weights


def _loss(weights: Weights, lesson: Lessons, exploration: float) -> Array:
    verdict = judge(weights, lesson.seen, lesson.open_actions)
    ratio = jnp.exp(picked(verdict.log_odds, lesson.action) - lesson.log_odds)
    gain = jnp.minimum(ratio * lesson.advantage, ratio.clip(1 - _CLIP, 1 + _CLIP) * lesson.advantage)
    entropy = -(jnp.exp(verdict.log_odds) * verdict.log_odds).sum(0)
    share, pace = lesson.targets
    errors = _WEIGHT_OF_PACE * (verdict.pace - pace) ** 2 - _WEIGHT_OF_CHANCES * share * verdict.log_chances
    return (errors.sum(0) - gain - exploration * entropy).mean()


@jax.jit
def add_gradient(so_far: Weights, weights: Weights, lessons: Lessons, move: int, exploration: float) -> Any:
    """From one move of each game, since a game's moves are much alike."""
    gradient = jax.grad(_loss)(weights, jax.tree.map(lambda by_move: by_move[move], lessons), exploration)
    return jax.tree.map(jnp.add, so_far, gradient)


@jax.jit
def descend(weights: Weights, momentum: Any, gradient: Weights, rate: float) -> tuple[Weights, Any]:
    steps, momentum = OPTIMIZER.update(gradient, momentum, weights)
    return jax.tree.map(lambda weight, step: weight + rate * step, weights, steps), momentum
