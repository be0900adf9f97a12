"""How a turn of `gems` ends, with nobles, and how the game does."""

import pytest

from cardhall.engine import Outcome
from tests.games.gems.positions import (
    PASS,
    buy,
    card,
    gems,
    give_back,
    player,
    refused,
    reserve,
    table,
    take,
    with_cards,
)

# n01 asks for four red and four yellow cards, and n03 for four green and four red.
FOR_N01 = "RRRRYYYY"


def noble(id):
    return {"type": "noble", "noble": id}


def test_a_noble_comes_when_a_purchase_meets_its_demands():
    game = with_cards(card("a", "Y"), owned=["RRRRYYY"], nobles=["n01", "n03"])
    assert game.play(0, buy("a"))["steps"][-1] == noble("n01")
    assert (player(game)["nobles"], player(game)["points"], table(game)["nobles"]) == (["n01"], 3, ["n03"])


def test_gems_do_not_attract_a_noble():
    game = with_cards(card("a"), owned=["RRRRYYY"], gems=[gems("YY*")], nobles=["n01"])
    game.play(0, take("BWY"))
    assert player(game)["nobles"] == []


@pytest.mark.parametrize("next_move", [take("BWG"), reserve("b")])
def test_one_of_several_nobles_is_chosen_and_the_other_comes_on_a_take_or_reserve_turn(next_move):
    game = with_cards(card("a", "R"), card("b"), owned=["RRRYYYYGGGG"], nobles=["n01", "n03", "n10"])
    game.play(0, buy("a"))
    assert (table(game)["phase"], game.view(0)["legal"]) == ("noble", [noble("n01"), noble("n03")])
    for move in (noble("n10"), noble("n99"), take("BWG")):
        assert refused(game, 0, move).code == "illegal_move"
    game.play(0, noble("n03"))
    assert player(game)["nobles"] == ["n03"]
    assert refused(game, 1, noble("n01")).code == "illegal_move"
    game.play(1, take("BWG"))
    game.play(0, next_move)
    assert (player(game)["nobles"], game.to_act) == (["n03", "n01"], [1])


def test_a_noble_waits_until_the_excess_is_given_back():
    game = with_cards(card("a"), owned=[FOR_N01], gems=[gems("R" * 8)], nobles=["n01"])
    game.play(0, take("BWG"))
    assert player(game)["nobles"] == []
    assert game.play(0, give_back("R"))["steps"] == [noble("n01")]


def test_the_round_is_finished_after_the_target_is_reached():
    game = with_cards(card("a", points=15), card("b", points=16), seats=3)
    game.play(0, take("BWG"))
    game.play(1, buy("a"))
    assert (game.outcome, table(game)["last_round"]) == (None, True)
    game.play(2, buy("b"))
    assert game.outcome == Outcome([2], [0, 15, 16], [3, 2, 1], "target")


def test_a_chosen_noble_can_win_the_game():
    game = with_cards(card("a"), owned=["", FOR_N01 + "GGGG"], nobles=["n01", "n03"], options={"target": 3})
    for seat, move in [(0, take("BWG")), (1, take("BWG")), (1, noble("n01"))]:
        game.play(seat, move)
    assert game.outcome == Outcome([1], [0, 3], [2, 1], "target")


def test_a_tie_goes_to_fewer_bought_cards_whatever_the_nobles():
    game = with_cards(card("a", points=12), card("b", points=15), owned=[FOR_N01], nobles=["n01"])
    game.play(0, buy("a"))
    game.play(1, buy("b"))
    assert game.outcome == Outcome([1], [15, 15], [2, 1], "target")


def test_equal_points_and_cards_share_the_win():
    game = with_cards(card("a", points=15), card("b", points=15), seats=3)
    for seat, move in enumerate([buy("a"), buy("b"), take("BWG")]):
        game.play(seat, move)
    assert game.outcome == Outcome([0, 1], [15, 15, 0], [1, 1, 3], "target")


def empty_bank(*cards):
    """Both players hold ten gems, the bank has only wilds, and seat 0 is to move."""
    game = with_cards(*cards)
    for turn, letters in enumerate(["RR", "YY", "BWG", "BWG", "BWG", "BWG", "RY", "RY"]):
        game.play(turn % 2, take(letters))
    return game


def test_a_pass_is_forced_when_there_is_no_other_move_and_illegal_until_then():
    game = empty_bank(card("dear", cost="B" * 9))
    assert refused(game, 0, PASS).code == "illegal_move"
    game.play(0, reserve("dear"))
    game.play(0, give_back("*"))
    assert game.view(1)["legal"] == [PASS]
    assert game.play(1, PASS) == {"seat": 1, "type": "pass"}
    assert game.to_act == [0]


def test_as_many_passes_in_a_row_as_seats_are_a_stalemate():
    game = empty_bank(card("dear", cost="B" * 9))
    for seat, move in [(0, reserve("dear")), (0, give_back("*")), (1, PASS), (0, PASS)]:
        game.play(seat, move)
    assert game.outcome == Outcome([0, 1], [0, 0], [1, 1], "stalemate")


def test_another_move_breaks_a_run_of_passes():
    game = empty_bank(card("dear", cost="B" * 9), card("free"))
    for seat, id in enumerate(["dear", "free"]):
        game.play(seat, reserve(id))
        game.play(seat, give_back("*"))
    for seat, move in [(0, PASS), (1, buy("free")), (0, PASS)]:
        game.play(seat, move)
    assert game.outcome is None


def test_the_game_ends_when_round_200_has_been_played():
    game = with_cards(card("a"), gems=[gems("R" * 10)] * 2)
    for seat in [0, 1] * 200:
        game.play(seat, take("BWG"))
        game.play(seat, give_back("BWG"))
    assert (game.outcome.reason, table(game)["round"]) == ("max_rounds", 200)
