import csv
import io

import pytest

from cardhall.arena.match import GameResult
from cardhall.arena.reports import write_csv
from cardhall.arena.results import sum_up
from cardhall.engine import Outcome


def game(bots, scores):
    return GameResult(0, "-1/0", list(bots), Outcome.ranked(scores, "points"), 9, [], None)


def test_a_draw_counts_half_and_results_follow_the_bot_and_not_the_seat():
    games = [game("ab", [0, 1]), game("ba", [1, 0])] * 3 + [game("ab", [1, 1])] * 2 + [game("ab", [1, 0])] * 2
    results = sum_up("ab", games, [0, 1])
    [pair] = results.pairings
    assert (pair.bot, pair.wins, pair.draws, pair.losses, pair.score) == ("b", 6, 2, 2, 0.7)
    assert pair.interval == pytest.approx((0.3968, 0.8922), abs=1e-4)
    assert [(each.bot, each.wins) for each in results.standings] == [("b", 7), ("a", 3)]


def test_a_team_ranks_as_its_worst_member():
    assert sum_up("ab", [game("abab", [9, 5, 0, 5])], [0, 1, 0, 1]).standings[0].bot == "b"


def test_text_cannot_become_a_formula_and_numbers_stay_numbers():
    file = io.StringIO()
    write_csv([game(["=SUM(A1)", "@x", "x;+1", 'a,"b'], [-1, 0, 0, 0])], file)
    rows = list(csv.DictReader(io.StringIO(file.getvalue())))
    assert [row["bot"] for row in rows] == ["'=SUM(A1)", "'@x", "x;'+1", 'a,"b']
    assert (rows[0]["seed"], rows[0]["score"]) == ("'-1/0", "-1")
