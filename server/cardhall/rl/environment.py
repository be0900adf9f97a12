"""Any turn-based game with an `encoder`, as a PettingZoo AEC environment."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from cardhall.bots.statistics import win_shares
from cardhall.engine import Game, Outcome, RulesLike, SeatState
from cardhall.rl.arrays import Moves, encoder_of, mask_of, move_for, moves_by_action, observation_of


class GameEnv(AECEnv):  # type: ignore[misc]
    """`game` is the deal being played, with all its secrets. Observations come from a seat's view alone."""

    def __init__(
        self,
        game: RulesLike,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"The render_mode is 'ansi' or None, not {render_mode!r:.40}.")
        self.game = Game(game, seats, options, seed=0)
        rules = self.game.rules
        self._encoder = encoder_of(rules)
        if rules.realtime:
            raise ValueError(f"{rules.id} is played in real time, and an environment takes turns.")
        self.game.start()
        shape = observation_of(self._encoder, self.game.view(0)).shape
        self.render_mode = render_mode
        self.metadata = {"name": rules.id, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._encoder.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._encoder.actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._deals = Random()
        self._sights: dict[str, tuple[SeatState, Moves]] = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed deals as a room with that seed does, and fixes later deals too. `options` is not used."""
        if seed is not None:
            self._deals = Random(str(seed))
        deal = self._deals.getrandbits(128) if seed is None else seed
        self.game = Game(self.game.rules, self.game.seats, self.game.options, deal)
        self.game.start()
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seen, moves = self._sight_of(agent)
        return {
            "observation": observation_of(self._encoder, seen),
            "action_mask": mask_of(self._encoder, moves),
        }

    def step(self, action: Any) -> None:
        """An action outside the mask raises `ValueError`, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seen, moves = self._sight_of(self.agent_selection)
        self.game.play(seen["seat"], move_for(action, moves))
        self._move_on()

    def render(self) -> str | None:
        """What a spectator sees, as JSON."""
        return json.dumps(self.game.view()["view"]) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this of whatever renders."""

    def _sight_of(self, agent: str) -> tuple[SeatState, Moves]:
        if agent not in self._sights:
            seen = self.game.view(self.possible_agents.index(agent))
            self._sights[agent] = seen, moves_by_action(self._encoder, seen)
        return self._sights[agent]

    def _move_on(self) -> None:
        self._sights.clear()
        game = self.game
        while not game.outcome and not game.to_act:
            if (due := game.rules.deadline(game.state)) is None:
                raise RuntimeError(f"Nobody is to act in {game.rules.id}, and it has no outcome or deadline.")
            game.advance(max(0, due - game.t))
        if game.outcome:
            self._finish(game.outcome)
        else:
            self.agent_selection = self.possible_agents[game.to_act[0]]

    def _finish(self, outcome: Outcome) -> None:
        teams = self.game.rules.teams(self.game.seats)
        sides, shares = len(set(teams)), win_shares(outcome.winners, teams)
        for agent, share, score in zip(self.agents, shares, outcome.scores, strict=True):
            # A sole winner gets 1, and the losing sides divide -1.
            self.rewards[agent] = (sides * share - 1) / (sides - 1) if sides > 1 else 2 * share - 1
            self.terminations[agent] = True
            self.infos[agent] = {"score": score, "reason": outcome.reason}
        self._accumulate_rewards()


def env(
    game: RulesLike,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """A `GameEnv` that says so if it is used before `reset`."""
    return OrderEnforcingWrapper(GameEnv(game, seats, options, render_mode))
