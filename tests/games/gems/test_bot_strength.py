"""Seeded matches. With `CARDHALL_SOAK=1` and `-s` they print the manual's figures."""

from statistics import mean

import pytest

from cardhall.bots.self_play import play_game
from cardhall.bots.statistics import wilson_interval, win_shares
from cardhall.games.gems import Gems

pytestmark = [pytest.mark.soak, pytest.mark.timeout(900)]


def at_random(seen, rng):
    ready = seen["t"] >= seen["view"]["players"][seen["seat"]].get("ready_at", 0)
    moves = [move for move in seen["legal"] if ready or move["type"] != "take"]
    return rng.choice(moves) if moves else None


BOTS = {**Gems.bots, "random": at_random}


@pytest.mark.parametrize(
    ("id", "level", "rival", "seats", "deals", "least"),
    [
        pytest.param("gems", "expert", "hard", 2, (1, 50), (0.5, 0.9), marks=pytest.mark.slow),
        ("gems", "hard", "medium", 2, (5, 50), (0.8, 0.8)),
        ("gems", "medium", "easy", 2, (20, 200), (0.8, 0.8)),
        ("gems", "medium", "random", 2, (20, 200), (0.98, 0.98)),
        ("gems", "easy", "random", 2, (20, 200), (0.75, 0.85)),
        pytest.param("gems", "hard", "medium", 3, (2, 20), (0.34, 0.4), marks=pytest.mark.slow),
        pytest.param("gems", "hard", "medium", 4, (2, 15), (0.26, 0.3), marks=pytest.mark.slow),
        ("gem-rush", "hard", "medium", 2, (5, 50), (0.51, 0.55)),
        ("gem-rush", "medium", "easy", 2, (10, 200), (0.7, 0.7)),
    ],
)
def test_a_level_beats_the_one_below_from_every_seat(id, level, rival, seats, deals, least, soak):
    wins, games = 0, soak(*deals) * seats
    for number in range(games):
        deal, seat = divmod(number, seats)
        bots = [BOTS[level if other == seat else rival] for other in range(seats)]
        winners = play_game(id, bots, seed=f"match {deal}").outcome.winners
        wins += win_shares(winners, range(seats))[seat]
    low, high = wilson_interval(wins, games)
    print(f"{id}, {seats} seats: {level} wins {wins / games:.1%} ({low:.1%} to {high:.1%}) against {rival}")
    assert wins / games >= soak(*least)


@pytest.mark.parametrize(
    ("level", "rival", "fewest", "most"),
    [("easy", "easy", 30, 38), ("medium", "easy", 27, 30), ("medium", "medium", 26, 29)],
)
def test_a_level_needs_about_as_many_turns_as_the_people_it_suits(level, rival, fewest, most, soak):
    def turns_to_win(seed):
        rounds = []

        def watched(seen, rng):
            rounds.append(seen["view"]["round"])
            return BOTS[level](seen, rng)

        play_game("gems", [watched, BOTS[rival]], seed=f"match {seed}")
        return rounds[-1]

    turns = mean(map(turns_to_win, range(soak(20, 200))))
    print(f"{level} against {rival} takes {turns:.1f} rounds")
    assert fewest <= turns <= most
