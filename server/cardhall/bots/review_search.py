"""A review's judgements from the general search, for a game that gives none of its own."""

import time
from collections.abc import Sequence
from copy import deepcopy
from math import exp, fsum, pi, sqrt
from random import Random
from statistics import fmean, pvariance
from typing import Any

from cardhall.bots.ismcts import Trees
from cardhall.bots.statistics import win_shares
from cardhall.cards import Shuffler
from cardhall.engine import AnyRules, Context, Judgement, Move, Prospect, SeatState

_SECONDS_A_GAME, _SECONDS_A_MOVE = 20, 0.5
_ITERATIONS, _MOST_TRIALS, _FEWEST_TRIALS = 1500, 600, 8
_LONG_GAMES, _LONG_GAME_MOVES, _MOVES_A_DRIFT = 8, 1000, 40


class GeneralReview:
    """Judges the moves of one game, in order."""

    def __init__(self, rules: AnyRules, seats: int, moves: int) -> None:
        self._rules = rules
        self._teams = rules.teams(seats)
        self._seconds = min(_SECONDS_A_MOVE, _SECONDS_A_GAME / moves)
        self._rng = Random(0)
        self._judged = 0
        self._drift: float | None = None
        """How far a score may yet move against the others, which tells what a lead is worth."""

    def judge(self, seen: SeatState, played: Move) -> Judgement:
        """The search names a move. Both are then tried on fresh deals, so its luck earns it nothing."""
        rng, began = self._rng, time.process_time()
        self._judged += 1
        if self._judged % _MOVES_A_DRIFT == 0:
            self._drift = None
        trees = Trees(self._rules, seen, rng)
        for _ in range(_ITERATIONS if len(seen["legal"]) > 1 else 0):
            trees.grow(rng)
            if time.process_time() > began + self._seconds / 2:
                break
        moves = [played] if (best := trees.best()) == played else [played, best]
        trials: list[list[Sequence[float]]] = [[] for _ in moves]
        for number in range(_MOST_TRIALS):
            if number >= _FEWEST_TRIALS and time.process_time() > began + self._seconds:
                break
            deal = rng.getrandbits(64)
            for move, results in zip(moves, trials, strict=True):
                results.append(self._chances(trees.grow(Random(deal), first=move), seen["t"]))
        prospects = [
            Prospect(move, [fmean(chances) for chances in zip(*results, strict=True)])
            for move, results in zip(moves, trials, strict=True)
        ]
        made, better = ([chances[seen["seat"]] for chances in trials[n]] for n in (0, -1))
        gaps = [theirs - ours for ours, theirs in zip(made, better, strict=True)]
        return Judgement(prospects[0], prospects[-1], _standard_error(gaps), _standard_error(made))

    def _chances(self, state: Any, t: int) -> Sequence[float]:
        if outcome := self._rules.outcome(state):
            return win_shares(outcome.winners, self._teams)
        leads = self._leads(state)
        if len(leads) == 1:
            return [0.5] * len(self._teams)
        if self._drift is None:
            futures = [self._leads(self._played_on(state, t)) for _ in range(_LONG_GAMES)]
            self._drift = sqrt(fmean(pvariance([then[team] for then in futures]) for team in leads))
        # The scale at which these odds match a race in which each score drifts so far.
        scale = self._drift * sqrt(6) / pi or 1
        odds = {team: exp((lead - max(leads.values())) / scale) for team, lead in leads.items()}
        return [odds[team] / fsum(odds.values()) for team in self._teams]

    def _leads(self, state: Any) -> dict[int, float]:
        """By team, its score less the mean."""
        outcome, teams = self._rules.outcome(state), self._teams
        scores = outcome.scores if outcome else self._rules.scores(state) or [0] * len(teams)
        sign = -1 if self._rules.lowest_wins else 1
        return {team: sign * (score - fmean(scores)) for team, score in zip(teams, scores, strict=True)}

    def _played_on(self, state: Any, t: int) -> Any:
        rules, rng, state = self._rules, self._rng, deepcopy(state)
        context = Context(t, Shuffler(str(rng.getrandbits(64))))
        for _ in range(_LONG_GAME_MOVES):
            if rules.outcome(state) or not (to_act := rules.to_act(state)):
                break
            rules.apply(state, to_act[0], rng.choice(rules.legal(state, to_act[0])), context)
        return state


def _standard_error(values: Sequence[float]) -> float:
    """Of their mean. A few that happen to agree prove little, so half a win's disagreement is added."""
    return sqrt(pvariance(values) / len(values) + (0.5 / len(values)) ** 2)
