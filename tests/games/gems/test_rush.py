import pytest

from cardhall.engine import Outcome
from tests.games.gems import positions
from tests.games.gems.positions import (
    PASS,
    buy,
    card,
    gems,
    give_back,
    held,
    legal,
    player,
    refused,
    reserve,
    table,
    take,
)


def rush(*cards, **settings):
    return positions.with_cards(*cards or [card("dear", cost="B" * 20)], game="gem-rush", **settings)


def basket(*cards):
    return {"type": "buy_all", "cards": list(cards)}


def test_everyone_may_always_move_and_there_are_no_wilds_or_reserves():
    game = rush(card("a"), card("b"), seats=3)
    game.play(2, buy("a"))
    assert (game.to_act, table(game)["bank"]["wild"]) == ([0, 1, 2], 0)
    assert refused(game, 0, reserve("b")).code == refused(game, 0, PASS).code == "bad_request"


def test_a_take_cools_down_for_its_player_alone():
    game = rush()
    game.advance(500)
    game.play(0, take("BWG"))
    game.play(1, take("RR"))
    game.advance(2999)
    refusal = refused(game, 0, take("BWG"))
    assert (refusal.code, refusal.message) == ("cooling_down", "You can take gems again in 0.1 s.")
    assert player(game)["ready_at"] == 3500
    assert take("BWG") in legal(game, 0, "take")
    game.advance(1)
    game.play(0, take("BWG"))


def test_a_cooldown_of_zero_lets_takes_follow_at_once():
    game = rush(options={"take_cooldown_ms": 0})
    game.play(0, take("BWG"))
    game.play(0, take("BWG"))
    assert held(game) == gems("BBWWGG")


def test_buying_and_giving_back_ignore_the_cooldown():
    game = rush(card("a", cost="BW"))
    game.play(0, take("BWG"))
    game.play(0, buy("a"))
    game.play(0, give_back("G"))
    assert (held(game), player(game)["ready_at"]) == ({}, 3000)


def test_a_take_may_not_leave_more_than_ten_gems():
    game = rush(gems=[gems("R" * 8)])
    assert refused(game, 0, take("BWG")).code == "illegal_move"
    assert legal(game, 0, "take") == [take(color * 2) for color in "BWGRY"]
    game.play(0, take("BB"))


def test_any_gems_held_may_be_given_back_though_legal_lists_them_singly():
    game = rush(gems=[gems("RRY")])
    assert legal(game, 0, "give_back") == [give_back("R"), give_back("Y")]
    for letters in ("", "B", "RRR", "*"):
        assert refused(game, 0, give_back(letters)).code == "illegal_move"
    game.play(0, give_back("RRY"))
    assert table(game)["bank"]["R"] == 6


def test_the_loser_of_a_race_pays_nothing():
    game = rush(card("a", cost="R"), gems=[gems("R"), gems("R")])
    game.play(1, buy("a"))
    assert refused(game, 0, buy("a")).code == "card_unavailable"
    assert (held(game, 0), held(game, 1)) == (gems("R"), {})


def test_a_basket_is_bought_in_order_each_card_discounting_the_next():
    game = rush(card("a", "W", "R"), card("b", cost="WW"), *map(card, "cde"), gems=[gems("RW")])
    refusal = refused(game, 0, basket("b", "a"))
    assert (refusal.code, refusal.message) == ("cannot_afford", "You are short of 1 white for that basket.")
    assert game.play(0, basket("a", "b")) == {
        "seat": 0,
        "type": "buy_all",
        "cards": ["a", "b"],
        "paid": gems("WR"),
        "steps": [
            {"type": "buy", "card": "a", "paid": gems("R")},
            {"type": "refill", "tier": 1, "slot": 0, "card": "e"},
            {"type": "buy", "card": "b", "paid": gems("W")},
            {"type": "refill", "tier": 1, "slot": 1, "card": None},
        ],
    }
    assert (held(game), player(game)["cards"]) == ({}, ["a", "b"])


@pytest.mark.parametrize(
    ("cards", "code"),
    [("", "illegal_move"), ("aa", "illegal_move"), ("a?", "card_unavailable"), ("ae", "card_unavailable")],
)
def test_a_basket_holds_different_cards_that_are_all_face_up_now(cards, code):
    assert refused(rush(*map(card, "abcde")), 0, basket(*cards)).code == code


def test_every_willing_noble_comes_at_once():
    game = rush(card("a", "R"), owned=["RRRYYYYGGGG"], nobles=["n01", "n10", "n03"])
    game.play(0, buy("a"))
    assert (player(game)["nobles"], player(game)["points"], table(game)["nobles"]) == (
        ["n01", "n03"],
        6,
        ["n10"],
    )


def test_the_first_to_the_target_wins_at_once():
    game = rush(card("a", points=15), card("b", points=16))
    game.play(0, buy("a"))
    assert game.outcome == Outcome([0], [15, 0], [1, 2], "target")
    assert refused(game, 1, buy("b")).code == "wrong_status"


def test_at_the_time_limit_points_and_then_fewer_cards_decide():
    game = rush(card("a", points=2), card("b", points=2), seats=3, owned=["B"], options={"time_limit_s": 1.5})
    game.play(0, buy("a"))
    game.play(1, buy("b"))
    assert game.advance(1499) == []
    assert game.advance(1) == [{"seat": None, "type": "time_up"}]
    assert game.outcome == Outcome([1], [2, 2, 0], [2, 1, 3], "time")


def test_a_bot_with_nothing_to_buy_waits_out_its_cooldown():
    game = rush(options={"take_cooldown_ms": 20_000})
    game.play(0, take("BWG"))
    assert game.rules.bot_delay_ms(game.state, 0, 5000) == 15_000
    assert 4500 <= game.rules.bot_delay_ms(game.state, 1, 5000) <= 6000
