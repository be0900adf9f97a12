"""A trained policy as a bot."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, SupportsIndex

from cardhall.engine import Encoder, RulesLike, SeatState, find_rules
from cardhall.rl.arrays import (
    Mask,
    Observation,
    encoder_of,
    mask_of,
    move_for,
    moves_by_action,
    observation_of,
)

Policy = Callable[[Observation, Mask], SupportsIndex]


def policy_bot(policy: Policy, game: RulesLike | None = None) -> Callable[..., dict[str, Any] | None]:
    """A function from a seat's state to a move. Name the `game` if it is not an installed one."""

    @cache
    def encoder_for(name: str) -> Encoder:
        rules = find_rules(game or name)
        if rules.id != name:
            raise ValueError(f"This policy plays {rules.id}, not {name}.")
        return encoder_of(rules)

    def bot(state: SeatState, rng: Random | None = None) -> dict[str, Any] | None:
        encoder = encoder_for(state["game"])
        if not (moves := moves_by_action(encoder, state)):
            return None
        return move_for(policy(observation_of(encoder, state), mask_of(encoder, moves)), moves)

    return bot
