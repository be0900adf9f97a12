"""Information-set Monte Carlo tree search, for any game that can `redeal` what a seat does not see.

Each iteration plays on from a fresh guess at the hidden cards. Every seat has a tree of its own, which
branches on that seat's moves and on public events alone, so no seat's plan can answer a sealed choice.
"""

import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random
from typing import Any

from cardhall.cards import Shuffler
from cardhall.engine import AnyRules, Context, Move, SeatState, plain

HORIZON = 150
"""Moves after which an imagined game is judged by its `standings`."""
_EXPLORATION = 0.7
_WORTH_OF_A_DEVIATION = 0.25
"""Of a lead in the score, where a win is worth 1."""


@dataclass(slots=True)
class _Tally:
    """How one move has fared at one node."""

    tries: int = 0
    reward: float = 0
    lead: float = 0
    offers: int = 0
    """The guesses in which it was legal. A move that is seldom possible is not therefore neglected."""

    def worth(self, point: float) -> float:
        return (self.reward + point * self.lead) / (self.tries or 1)

    def promise(self, point: float) -> float:
        return self.worth(point) + _EXPLORATION * sqrt(log(self.offers) / self.tries)


@dataclass(slots=True)
class _Spread:
    """How far the searcher's lead has varied, which tells what a point is worth in any game's scoring."""

    count: int = 0
    mean: float = 0
    squares: float = 0
    point: float = 0

    def add(self, lead: float) -> None:
        self.count += 1
        gap = lead - self.mean
        self.mean += gap / self.count
        self.squares += gap * (lead - self.mean)
        self.point = _WORTH_OF_A_DEVIATION / sqrt(self.squares / self.count) if self.squares > 0 else 0


@dataclass(slots=True)
class _Node:
    """All the positions that one seat cannot tell apart by its own moves and the events."""

    tallies: dict[Hashable, _Tally] = field(default_factory=dict)
    children: dict[Hashable, "_Node"] = field(default_factory=dict)

    def choose(self, moves: Sequence[Move], rng: Random, point: float) -> tuple[Move, _Tally]:
        choices = [(move, self.tally_of(move)) for move in moves]
        for _, tally in choices:
            tally.offers += 1
        untried = [choice for choice in choices if not choice[1].tries]
        return rng.choice(untried) if untried else max(choices, key=lambda choice: choice[1].promise(point))

    def tally_of(self, move: Move) -> _Tally:
        key = _key(move)
        return self.tallies.get(key) or self.tallies.setdefault(key, _Tally())

    def after(self, news: Hashable) -> "_Node":
        return self.children.get(news) or self.children.setdefault(news, _Node())


@dataclass(frozen=True)
class Search:
    """A bot. It stops at `iterations` or `seconds`; if the first, its move depends on `rng` alone."""

    rules: AnyRules
    iterations: int = 3000
    seconds: float = 0.5
    horizon: int = HORIZON

    def __call__(self, seen: SeatState, rng: Random) -> dict[str, Any] | None:
        if len(seen["legal"]) < 2:
            return seen["legal"][0] if seen["legal"] else None
        stop_at = time.monotonic() + self.seconds
        trees = Trees(self.rules, seen, rng, self.horizon)
        for _ in range(self.iterations):
            trees.grow(rng, stop_at)
            if time.monotonic() > stop_at:
                break
        move: dict[str, Any] = plain(trees.best())
        return move


class Trees:
    """One search, from what one seat sees."""

    def __init__(self, rules: AnyRules, seen: SeatState, rng: Random, horizon: int = HORIZON) -> None:
        self._rules = rules
        self._seen = seen
        self._horizon = horizon
        self._roots = [_Node() for _ in seen["seats"]]
        self._spread = _Spread()
        self._first_guess = self.guess(rng)

    def guess(self, rng: Random) -> Any:
        if (state := self._rules.redeal(self._seen, rng)) is None:
            raise ValueError(f"The search needs a state from `redeal`, and {self._rules.id} gave None.")
        return state

    def best(self) -> Move:
        seat = self._seen["seat"]

        def merit(move: Move) -> tuple[int, float]:
            tally = self._roots[seat].tally_of(move)
            return tally.tries, tally.worth(self._spread.point)

        best: Move = max(self._rules.legal(self._first_guess, seat), key=merit)
        return best

    def grow(self, rng: Random, stop_at: float = inf, first: Move | None = None) -> Any:
        """Imagines one game, beginning with `first` if that is given, and returns the state reached."""
        rules, seen, roots, spread = self._rules, self._seen, self._roots, self._spread
        root, state = self._first_guess, self.guess(rng)
        context = Context(seen["t"], Shuffler(str(rng.getrandbits(64))))
        in_tree = dict(enumerate(roots))
        chosen: list[tuple[int, _Tally]] = []
        shuffles = 0
        for depth in range(self._horizon):
            # The next deal would only add noise to what this one has scored.
            if len(context.rng.history) > shuffles and rules.scores(state) != rules.scores(root):
                break
            shuffles = len(context.rng.history)
            if rules.outcome(state) or time.monotonic() > stop_at:
                break
            if not (to_act := rules.to_act(state)):
                if (due := rules.deadline(state)) is None:
                    break
                context = Context(max(context.t, due), context.rng)
                rules.expire(state, context)
                continue
            seat = to_act[0] if depth else seen["seat"]
            moves = rules.legal(state, seat) if depth or first is None else [first]
            if seat in in_tree:
                move, tally = in_tree[seat].choose(moves, rng, spread.point)
                chosen.append((seat, tally))
                if not tally.tries:  # A tree grows by one move an iteration; the rest is played at random.
                    del in_tree[seat]
            else:
                move = rng.choice(moves)
            event = rules.apply(state, seat, move, context)
            if in_tree:
                news = repr(event)
                for watcher, node in in_tree.items():
                    in_tree[watcher] = node.after((seat, news, _key(move) if watcher == seat else None))
        rewards, leads = _rewards(rules, state, len(roots)), _leads(rules, state, len(roots))
        spread.add(leads[seen["seat"]])
        for seat, tally in chosen:
            tally.tries += 1
            tally.reward += rewards[seat]
            tally.lead += leads[seat]
        return state


def _rewards(rules: AnyRules, state: Any, seats: int) -> list[float]:
    """By seat, from 0 to 1: half for its team's share of the win, and half for the teams that it beat."""
    teams, outcome = rules.teams(seats), rules.outcome(state)
    standings = [-rank for rank in outcome.ranks] if outcome else rules.standings(state)
    if standings is None:
        return [0.5] * seats
    best = {team: max(standings[n] for n in range(seats) if teams[n] == team) for team in teams}
    if outcome:
        winners = {teams[seat] for seat in outcome.winners}
    else:
        winners = {team for team in best if best[team] == max(best.values())}

    def reward(team: int) -> float:
        rivals = [standing for rival, standing in best.items() if rival != team]
        beaten = sum(0.5 if best[team] == rival else best[team] > rival for rival in rivals)
        share = 1 / len(winners) if team in winners else 0
        return float(share + beaten / len(rivals)) / 2 if rivals else share

    return [reward(team) for team in teams]


def _leads(rules: AnyRules, state: Any, seats: int) -> list[float]:
    """By seat, its team's mean score less that of its rivals, if it has any."""
    outcome, teams = rules.outcome(state), rules.teams(seats)
    scores = outcome.scores if outcome else rules.scores(state) or [0] * seats

    def lead(team: int) -> float:
        ours = [score for score, side in zip(scores, teams, strict=True) if side == team]
        theirs = (sum(scores) - sum(ours)) / (seats - len(ours)) if len(ours) < seats else 0
        return (sum(ours) / len(ours) - theirs) * (-1 if rules.lowest_wins else 1)

    return [lead(team) for team in teams]


def _key(move: Move) -> Hashable:
    try:
        hash(move)
    except TypeError:  # It holds a list or a dict.
        return repr(move)
    return move
