"""From what a seat sees to arrays. Training and play share it, so a policy meets the same input in both."""

from collections.abc import Iterable
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardhall.engine import AnyRules, Encoder, SeatState, installed_games

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Moves = dict[int, dict[str, Any]]


def encoder_of(rules: AnyRules) -> Encoder:
    if rules.encoder is None:
        others = ", ".join(game.id for game in installed_games() if game.encoder)
        raise ValueError(f"The rules of {rules.id} have no `encoder`. These have one: {others}.")
    return rules.encoder


def observation_of(encoder: Encoder, seen: SeatState) -> Observation:
    return np.array(encoder.observe(seen), dtype=np.float32).clip(0, 1)


def moves_by_action(encoder: Encoder, seen: SeatState) -> Moves:
    return {encoder.action_of(seen, move): move for move in seen["legal"]}


def mask_of(encoder: Encoder, actions: Iterable[int]) -> Mask:
    mask = np.zeros(encoder.actions, dtype=np.int8)
    mask[list(actions)] = 1
    return mask


def move_for(action: Any, moves: Moves) -> dict[str, Any]:
    try:
        return moves[index(action)]
    except (KeyError, TypeError):
        raise ValueError(f"{action!r:.40} is not a legal action. The mask allows {sorted(moves)}.") from None
