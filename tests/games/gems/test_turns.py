"""The moves of `gems`. Nobles and endings are in test_endings.py."""

import pytest

from cardhall.engine import Game
from cardhall.games.gems.moves import Handful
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
    started,
    table,
    take,
    with_cards,
)


@pytest.mark.parametrize(("seats", "pile"), [(2, 4), (3, 5), (4, 7)])
def test_the_opening_table_depends_on_the_number_of_players(seats, pile):
    game = Game("gems", seats)
    game.start()
    view = table(game)
    assert view["bank"] == dict.fromkeys("BWGRY", pile) | {"wild": 5}
    assert [len(row) for row in view["market"]] == [4, 4, 4]
    assert (view["decks"], len(view["nobles"])) == ([36, 26, 16], seats + 1)
    assert (view["phase"], view["round"], view["turn"], view["last_round"]) == ("turn", 1, 0, False)
    nothing = dict.fromkeys("BWGRY", 0)
    empty = {
        "gems": nothing | {"wild": 0},
        "discounts": nothing,
        "cards": [],
        "reserved": [],
        "nobles": [],
        "points": 0,
    }
    assert view["players"] == [empty] * seats
    assert len(game.legal(0)) == 10 + 5 + 12 + 3


def test_a_take_moves_gems_from_the_bank_and_ends_the_turn():
    game = started()
    assert game.play(0, take("BWG")) == {"seat": 0, "type": "take", "gems": gems("BWG")}
    assert (held(game), table(game)["bank"]["B"], game.to_act) == (gems("BWG"), 3, [1])


@pytest.mark.parametrize("letters", ["", "B", "BW", "BBW", "BBB", "BBWW", "BWGR", "BW*", "**"])
def test_any_other_take_is_illegal(letters):
    assert refused(started(), 0, take(letters)).code == "illegal_move"


def test_a_pair_needs_a_pile_of_four():
    game = started()
    game.play(0, take("BWG"))
    assert "must have four; it has 3" in refused(game, 1, take("BB")).message
    game.play(1, take("RR"))


def test_with_two_colours_left_a_take_is_one_of_each_or_a_pair():
    game = started()
    for turn in range(4):
        game.play(turn % 2, take("BWG"))
    assert legal(game, 0, "take") == [take("RY"), take("RR"), take("YY")]
    assert "take 1 red and 1 yellow" in refused(game, 0, take("R")).message
    assert "no blue gems left" in refused(game, 0, take("BRY")).message
    game.play(0, take("RY"))


@pytest.mark.parametrize(
    "move",
    [
        *({"type": "take", "gems": {"B": count}} for count in (True, 2.0, 1.5, -1, "2", None)),
        {"type": "take", "gems": {"P": 2}},
        {"type": "buy", "card": "c01", "pay": {"B": -1}},
        {"type": "buy", "card": 1},
        {"type": "reserve"},
        {"type": "reserve", "tier": 1, "card": "c01"},
        *({"type": "reserve", "tier": tier} for tier in (0, 4, True)),
        {"type": "buy_all", "cards": []},
        {"type": "pass", "because": "tired"},
    ],
)
def test_a_move_of_the_wrong_shape_is_a_bad_request(move):
    assert refused(started(), 0, move).code == "bad_request"


def test_a_typed_move_cannot_hold_a_negative_count():
    with pytest.raises(ValueError, match="zero or more"):
        Handful(B=-1, W=2)


def test_gems_over_ten_are_given_back_before_anything_else():
    game = started(gems=[gems("RRRRYYYY*")])
    game.play(0, take("BWG"))
    assert (table(game)["phase"], game.to_act) == ("give_back", [0])
    for move in (give_back("R"), give_back("RRR"), give_back("BB"), take("BWG"), PASS):
        assert refused(game, 0, move).code == "illegal_move"
    game.play(0, give_back("B*"))
    assert (held(game), table(game)["bank"]["wild"], game.to_act) == (gems("WGRRRRYYYY"), 6, [1])


def test_ten_gems_may_be_kept_and_none_given_back():
    game = started(gems=[gems("RRRRYYY"), gems("R")])
    game.play(0, take("BWG"))
    assert refused(game, 1, give_back("R")).code == "illegal_move"


def test_a_reserved_card_brings_a_wild_and_its_place_is_refilled():
    game = started(decks=[["c01", "c02", "c03", "c04", "c05"]])
    refill = {"type": "refill", "tier": 1, "slot": 1, "card": "c05"}
    event = game.play(0, reserve("c02"))
    assert event == {"seat": 0, "type": "reserve", "tier": 1, "card": "c02", "wild": True, "steps": [refill]}
    assert table(game)["market"][0] == ["c01", "c05", "c03", "c04"]
    assert (player(game)["reserved"], held(game)) == ([{"tier": 1, "card": "c02"}], gems("*"))


def test_a_card_reserved_blind_is_known_only_to_its_holder():
    game = started(decks=[["c01", "c02", "c03", "c04", "c05"]])
    event = game.play(0, reserve(1))
    assert player(game)["reserved"] == [{"tier": 1, "card": None}]
    assert game.view(0)["private"] == {"reserved": ["c05"]}
    assert "c05" not in str([event, game.view(1), game.view()])


def test_three_reserves_are_the_limit_and_the_wilds_run_out():
    game = started()
    assert [game.play(turn % 2, reserve(1))["wild"] for turn in range(6)] == [True] * 5 + [False]
    assert "already hold 3" in refused(game, 0, reserve(2)).message
    assert (held(game, 1), legal(game, 0, "reserve")) == (gems("**"), [])


def test_an_empty_deck_leaves_a_gap_and_cannot_be_reserved_from():
    game = with_cards(card("a"), card("b"))
    assert refused(game, 0, reserve(1)).code == "illegal_move"
    game.play(0, buy("a"))
    assert table(game)["market"] == [[None, "b", None, None], [None] * 4, [None] * 4]


def test_a_purchase_is_discounted_and_paid_to_the_bank():
    game = with_cards(card("a", "G", "WWWWR", points=2), owned=["WWR"], gems=[gems("WWR")])
    assert game.play(0, buy("a"))["paid"] == gems("WW")
    assert (held(game), table(game)["bank"]["W"]) == (gems("R"), 6)
    assert (player(game)["points"], player(game)["discounts"]["G"], player(game)["cards"][-1]) == (2, 1, "a")


def test_as_few_wilds_as_possible_are_spent():
    game = with_cards(card("a", cost="WWR"), gems=[gems("WR**")])
    assert legal(game, 0, "buy") == [buy("a")]
    assert game.play(0, buy("a"))["paid"] == gems("WR*")


def test_a_wild_may_be_paid_while_holding_the_gem():
    game = with_cards(card("a", cost="WW"), gems=[gems("WW*")])
    game.play(0, buy("a", pay="W*"))
    assert (held(game), table(game)["bank"]["wild"]) == (gems("W"), 6)


@pytest.mark.parametrize(
    ("pay", "code"),
    [(pay, "illegal_move") for pay in ("", "W", "WWW", "WW*", "WR")] + [("**", "cannot_afford")],
)
def test_a_chosen_payment_must_be_exact_and_in_hand(pay, code):
    game = with_cards(card("a", cost="WW"), gems=[gems("WWWR*")])
    assert refused(game, 0, buy("a", pay)).code == code


def test_cannot_afford_says_what_is_missing():
    refusal = refused(with_cards(card("a", cost="BWWWR"), gems=[gems("BW*")]), 0, buy("a"))
    assert refusal.code == "cannot_afford"
    assert refusal.message == "You are short of 2 white and 1 red for that card, and you hold only 1 wild."


def test_a_reserved_card_is_bought_from_the_reserve():
    game = with_cards(*(card(id, cost="W") for id in "abcdef"))
    for seat, move in [(0, reserve(1)), (1, take("BWG")), (0, reserve("a")), (1, take("BWG"))]:
        game.play(seat, move)
    event = game.play(0, buy("e"))
    assert event == {
        "seat": 0,
        "type": "buy",
        "card": "e",
        "paid": gems("*"),
        "reserved": True,
        "blind": True,
    }
    assert (player(game)["reserved"], game.view(0)["private"]) == (
        [{"tier": 1, "card": "a"}],
        {"reserved": ["a"]},
    )


def test_a_card_that_is_gone_hidden_or_unknown_gets_one_answer():
    game = with_cards(*map(card, "abcdef"), owned=["B"])
    game.play(0, reserve(1))
    refusals = {
        refused(game, 1, move(id)).error for move in (buy, reserve) for id in ("own0-0", "e", "f", "?")
    }
    assert [error.code for error in refusals] == ["card_unavailable"]


def test_only_moves_that_show_a_hidden_card_count_as_revealing():
    game = with_cards(*map(card, "abcdef"))
    moves = [take("BWG"), reserve(1), buy("a"), buy("e"), reserve("b"), buy("c"), buy("b")]
    revealed = [game.rules.revealed(game.state, game.play(n % 2, move)) for n, move in enumerate(moves)]
    assert revealed == [False, True, True, True, False, False, False]


def test_the_default_move_spends_nothing_and_keeps_wilds():
    game = with_cards(card("a", cost="R"), gems=[gems("RRRRRRR***")])
    events = [game.play(0, game.rules.default_move(game.state, 0)) for _ in range(2)]
    assert [event["type"] for event in events] == ["take", "give_back"]
    assert held(game)["wild"] == 3
