from collections import Counter
from random import Random

import pytest

from cardhall.engine import Game, Refusal, plain
from tests.games.duel.deals import play, preset


def test_each_seat_gets_seven_open_cards_and_seat_0_leads():
    game = Game("duel", seed="a")
    game.start()
    view = game.view()["view"]
    assert [len(hand) for hand in view["hands"]] == [7, 7]
    assert len({*view["hands"][0], *view["hands"][1]}) == 14
    assert (view["lead"], view["pot"], view["won"], game.to_act) == (None, 0, [0, 0], [0])


def test_the_higher_rank_takes_the_trick_and_leads_next():
    game = preset("KS 2C", "AD 3C")
    lead, answer = plain(play(game, "KS AD"))
    assert lead == {"seat": 0, "type": "play", "card": "KS"}
    assert answer["steps"] == [{"type": "trick", "seat": 1, "lead": "KS", "answer": "AD", "cards": 2}]
    assert game.view()["view"] == {
        "hands": [["2C"], ["3C"]],
        "lead": None,
        "leader": 1,
        "pot": 0,
        "won": [0, 2],
        "last": {"leader": 0, "lead": "KS", "answer": "AD", "winner": 1, "cards": 2},
    }
    assert game.to_act == [1]


def test_a_tie_leaves_the_pot_for_the_next_winner_and_the_lead_where_it_was():
    game = preset("2C 9H 5C", "3C 9S 4C")
    tie = plain(play(game, "2C 3C 9S 9H"))[-1]
    assert tie["steps"] == [{"type": "tie", "lead": "9S", "answer": "9H", "pot": 2}]
    assert (game.to_act, game.view()["view"]["pot"]) == ([1], 2)
    play(game, "4C 5C")
    assert (game.outcome.scores, game.outcome.winners) == ([4, 2], [0])


def test_a_last_pot_belongs_to_no_one():
    game = preset("9H", "9S")
    play(game, "9H 9S")
    assert (game.outcome.scores, game.outcome.winners, game.outcome.reason) == ([0, 0], [0, 1], "exhausted")


@pytest.mark.parametrize(("seat", "card", "code"), [(0, "QD", "illegal_move"), (1, "QD", "not_your_turn")])
def test_a_refused_move_changes_nothing(seat, card, code):
    game = preset("KS", "QD")
    before = game.view(0)
    with pytest.raises(Refusal) as refused:
        game.play(seat, {"type": "play", "card": card})
    assert (refused.value.code, game.view(0)) == (code, before)


def test_a_repeated_card_is_one_move_and_is_played_a_copy_at_a_time():
    game = preset("TH TH", "2C 2C")
    assert game.view(0)["legal"] == [{"type": "play", "card": "TH"}]
    play(game, "10h")
    assert game.view()["view"]["hands"] == [["TH"], ["2C", "2C"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hand_size": 0}, "hand_size"),
        ({"hand_size": 14}, "hand_size"),
        ({"deck": ["2C", "3C"]}, "needs 14 cards"),
        ({"setup": {"hands": [["2C"]]}}, "each of 2 seats"),
        ({"setup": {"hands": [["2C"], []]}}, "same size"),
        ({"setup": {"hands": [[], []]}}, "at least one card"),
    ],
)
def test_options_that_cannot_be_played_are_refused_with_the_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        Game("duel", options=options)


def test_every_card_is_in_one_place_and_a_view_is_enough_to_rebuild_the_table():
    deck, rng = ["2C", "2C", "3D", "3H", "AS"] * 2, Random(0)
    for seed in range(20):
        game = Game("duel", options={"deck": deck, "hand_size": 5}, seed=seed)
        game.start()
        while game.to_act:
            [seat] = game.to_act
            assert plain(game.rules.view(game.rules.redeal(game.view(seat), rng))) == game.view()["view"]
            assert game.rules.default_move(game.state, seat) in game.legal(seat)
            game.play(seat, rng.choice(game.legal(seat)))
            placed = Counter(str(card) for pile in game.rules.piles(game.state) for card in pile.cards)
            assert placed == Counter(deck)
