from random import Random

import pytest

from cardhall.cards import STANDARD_CARDS
from cardhall.engine import Refusal
from cardhall.games.duel import TooHard, solve
from cardhall.games.duel.position import position_of
from cardhall.games.duel.solver import Solver
from tests.games.duel import brute_force
from tests.games.duel.deals import FEW_RANKS, dealt, preset


def check_a_whole_game(hands, rng):
    state = preset(*hands).state
    while state.hands[state.turn]:
        margins, solution = brute_force.margins(state), Solver(state).solution()
        assert solution.value == max(margins.values()), state
        assert solution.best == [card for card in margins if margins[card] == solution.value], state
        later = state
        for card in solution.line:
            along_the_line = brute_force.margins(later)
            assert along_the_line[card] == max(along_the_line.values()), state
            later = later.after(card)
        assert (later.hands, later.margin(state.turn)) == ([[], []], solution.value)
        state.play(rng.choice(state.hands[state.turn]))
    brute_force.value.cache_clear()


@pytest.mark.soak
@pytest.mark.parametrize("deck", [STANDARD_CARDS, FEW_RANKS], ids=["standard", "repeats"])
def test_the_solver_agrees_with_brute_force_at_every_turn(deck, soak):
    for seed in range(soak(150, 2000)):
        check_a_whole_game(dealt(1 + seed % soak(6, 8), seed, deck), Random(seed))


def test_the_best_answer_may_be_neither_the_lowest_card_nor_a_tie_nor_the_cheapest_winner():
    state = preset("4S 6H 7S 6D 7D AC", "6C 8S 5D TH TD 6S").state
    state.play(state.hands[0][0])
    margins = brute_force.margins(state)
    assert [str(card) for card in margins if margins[card] == max(margins.values())] == ["6C", "6S"]
    assert [str(card) for card in Solver(state).solution().best] == ["6C", "6S"]


def test_positions_that_differ_only_in_their_ranks_are_one():
    assert position_of([2, 3, 9], [5, 9, 14]) == position_of([4, 4, 7], [6, 7, 8])
    assert position_of([2, 3, 9], [5, 9, 14]) != position_of([2, 3, 9], [5, 10, 14])


def test_thirteen_copies_of_one_card_can_be_solved():
    assert solve(["9H"] * 13, ["9H"] * 13).value == 0
    assert solve(["9H"] * 12 + ["AS"], ["9H"] * 13).value == 26


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [("KS 2C", "QD", "same size"), ("KS", "1X", "'1X' is not a card"), (*dealt(14, 0), "up to 13 cards")],
)
def test_a_deal_that_cannot_be_solved_is_refused_with_the_cause(first, second, cause):
    with pytest.raises(Refusal, match=cause):
        solve(first, second)


def test_the_search_stops_at_its_limit():
    with pytest.raises(TooHard, match="stops at 100 positions"):
        Solver(preset(*dealt(13, 0)).state, most_positions=100)
