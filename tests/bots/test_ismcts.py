from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from cardhall.bots import ismcts
from cardhall.bots.ismcts import Search
from cardhall.bots.levels import bot_for, random_bot, searches
from cardhall.bots.self_play import play_game
from cardhall.engine import Game, Move, Options, Outcome, Rules, find_rules

GOOFSPIEL = find_rules(Path(__file__).parents[2] / "examples/goofspiel/goofspiel.py")


def capped(rules, iterations):
    return Search(rules, iterations, seconds=float("inf"))


def opening(rules, seed=0):
    game = Game(rules, seed=seed)
    game.start()
    return game.view(0)


class Pick(Move, frozen=True):
    numbers: list[int]  # A list, so that the move cannot be hashed.


class Picking(Rules[list, Pick, Options]):
    """Each seat in turn picks 0, 1 or 2, and `scores` says what comes of it."""

    id = "picking"
    title = "Picking"
    length = 2

    def setup(self, seats, options, rng):
        return []

    def to_act(self, state):
        return [len(state) % self.min_seats]

    def legal(self, state, seat):
        return [Pick([number]) for number in range(3)]

    def apply(self, state, seat, move, context):
        state += move.numbers
        return {"type": "pick", "number": state[-1]}

    def view(self, state):
        return {}

    def outcome(self, state):
        if len(state) == self.length:
            return Outcome.ranked(self.scores(state), "picked", by=self.standings(state))
        return None

    def redeal(self, seen, rng):
        return []


def picks(rules, iterations=300):
    bot = capped(rules, iterations)
    return {bot(opening(rules), Random(seed))["numbers"][0] for seed in range(4)}


@pytest.mark.slow
def test_it_beats_random_play_at_goofspiel():
    bots = [capped(GOOFSPIEL, 60), random_bot]
    assert sum(play_game(GOOFSPIEL, bots, seed=seed).outcome.winners == [0] for seed in range(12)) >= 9


def test_stopped_by_its_cap_the_move_follows_from_the_rng():
    def moves():
        return [capped(GOOFSPIEL, 20)(opening(GOOFSPIEL), Random(seed))["card"] for seed in range(5)]

    assert moves() == moves()
    assert len(set(moves())) > 1


def test_a_rival_is_expected_to_answer_an_open_choice_but_not_a_sealed_one():
    class Open(Picking):
        """0 draws. Any other number wins, unless the rival picks the same: then it loses."""

        def scores(self, state):
            first, second = state
            return [0, 0] if first == 0 else [0, 1] if first == second else [1, 0]

        def legal(self, state, seat):
            return [Pick([number]) for number in range(6)]

    class Sealed(Open):
        def apply(self, state, seat, move, context):
            return super().apply(state, seat, move, context) | {"number": None}

    assert picks(Open(), 1500) == {0}
    assert 0 not in picks(Sealed(), 1500)


def test_a_seat_gives_up_its_own_lead_for_its_teams():
    class Partners(Picking):
        min_seats = max_seats = length = 4

        def teams(self, seats):
            return [0, 1, 0, 1]

        def scores(self, state):
            return [0, 5, 9, 5] if state[0] == 1 else [4, 5, 0, 0]

    assert picks(Partners()) == {1}


@pytest.mark.parametrize("moves", [2, 10**9], ids=["short", "endless"])
@pytest.mark.parametrize(("lowest", "best"), [(True, 0), (False, 2)])
def test_it_plays_for_the_score_that_wins_even_with_no_end_in_sight(moves, lowest, best):
    class Golf(Picking):
        lowest_wins, length = lowest, moves

        def scores(self, state):
            return [state[0], 1]

    assert picks(Golf(), 30) == {best}


def test_time_runs_out_even_in_the_middle_of_an_imagined_game(monkeypatch):
    class Slow(Picking):
        length = 10**9

        def apply(self, state, seat, move, context):
            next(tenths)
            return super().apply(state, seat, move, context)

    tenths = count()
    monkeypatch.setattr(ismcts, "time", SimpleNamespace(monotonic=lambda: next(tenths) / 10))
    seen = opening(Slow())
    assert Search(Slow())(seen, Random(0)) in seen["legal"]
    assert next(tenths) < 10


def test_it_is_the_hard_level_only_of_a_game_with_redeal_and_no_hard_bot():
    assert searches(GOOFSPIEL, "hard") and GOOFSPIEL.bot_levels(GOOFSPIEL.options_type()) == ["hard"]
    assert isinstance(bot_for(GOOFSPIEL, "hard"), Search)
    assert bot_for(GOOFSPIEL, "medium") is random_bot
    assert bot_for(duel := find_rules("duel"), "hard") is duel.bots["hard"]
    assert not searches(find_rules(Path(__file__).parents[1] / "plugins/games/sealed.py"), "hard")
