"""Games of the network against itself, and what it should learn from each move."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp

from cardhall.games.gems.network.features import Features, features
from cardhall.games.gems.network.layers import Verdict, Weights, judge
from cardhall.games.gems.network.positions import PACE_WEIGHT, Positions, deal, legal, pace, shares, step
from cardhall.games.gems.network.tables import Array

MOVES = 16
"""Made in each game between one bout of learning and the next."""
_LAST_ROUND = 50
_TRACE_DECAY = 0.8


class Lessons(NamedTuple):
    """By move and then as in `Positions`, with the games last."""

    seen: Features
    open_actions: Array
    action: Array
    log_odds: Array
    advantage: Array
    targets: Array
    """The share of the win and the pace, by row."""


def new_games(seats: int, games: int, key: Array) -> Positions:
    return deal(seats, jax.random.uniform(key, (100, games)))


def picked(values: Array, index: Array) -> Array:
    return (values * (index == jnp.arange(len(values))[:, None])).sum(0)


def _forecast(now: Positions, verdict: Verdict) -> Array:
    return jnp.stack([now.by_seat(jnp.exp(verdict.log_chances)), now.by_seat(verdict.pace)])


@jax.jit
def play(weights: Weights, now: Positions, key: Array) -> tuple[Positions, Lessons, Array]:
    """Also gives the mean length, in rounds, of the games that ended. Each is dealt again at once."""
    dealing, choosing = jax.random.split(key)
    fresh = new_games(now.seats, now.games, dealing)

    def move(now: Positions, key: Array) -> tuple[Positions, tuple[Array, ...]]:
        # Without the barrier, the compiler works the features out again inside each product.
        seen, open_actions = jax.lax.optimization_barrier((features(now), legal(now)))  # type: ignore[no-untyped-call]
        verdict = judge(weights, seen, open_actions)
        action = jax.random.categorical(key, verdict.log_odds, axis=0)
        after, ended = step(now, action, _LAST_ROUND)
        result = jnp.stack([after.by_seat(shares(after)), after.by_seat(pace(after))])
        made = seen, open_actions, action, picked(verdict.log_odds, action)
        following = jax.tree.map(partial(jnp.where, ended), fresh, after)
        return following, (made, now, _forecast(now, verdict), ended, result)

    def look_back(later: Array, moment: tuple[Array, ...]) -> tuple[Array, Array]:
        forecast, ended, result = moment
        target = jnp.where(ended, result, later)
        return forecast + _TRACE_DECAY * (target - forecast), target

    now, (made, before, forecasts, ended, results) = jax.lax.scan(
        move, now, jax.random.split(choosing, MOVES)
    )
    last = _forecast(now, judge(weights, features(now), legal(now)))
    _, targets = jax.lax.scan(look_back, last, (forecasts, ended, results), reverse=True)
    by_row = jax.vmap(jax.vmap(Positions.by_row, (None, 0)))
    surprise = by_row(before, targets - forecasts)[:, :, 0]
    advantage = surprise[:, 0] + PACE_WEIGHT * surprise[:, 1]
    seen, open_actions, action, log_odds = made
    lessons = Lessons(
        seen, open_actions, action, log_odds, advantage / advantage.std(), by_row(before, targets)
    )
    return now, lessons, (before.round * ended).sum() / ended.sum()
