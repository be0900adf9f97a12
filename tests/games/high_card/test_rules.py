import pytest

from cardhall.engine import BadOptions, Game, Refusal, plain
from cardhall.games.high_card import ExhaustionPolicy, Flip, HighCard, Verdict, positions
from tests.games.high_card.playing import dealt, finish, flip_round


def column(game, name):
    return [player[name] for player in game.view()["view"]["players"]]


def test_the_deal_starts_at_seat_0_and_may_be_uneven():
    game = Game("high-card", 5)
    game.start()
    assert column(game, "hand") == [11, 11, 10, 10, 10]


def test_a_flip_shows_at_once_and_only_once_a_round():
    game = dealt("KS 2C", "5H 3C")
    assert plain(game.play(1, {"type": "flip"})) == {"seat": 1, "type": "flip", "card": "5H"}
    assert game.view()["view"]["table"] == [None, "5H"]
    with pytest.raises(Refusal, match="not your turn"):
        game.play(1, Flip())
    game.play(0, Flip())
    view = game.view()["view"]
    assert view["table"] == [None, None]
    assert view["last"] == {"cards": ["KS", "5H"], "result": "award", "winners": [0]}


@pytest.mark.parametrize(
    ("tie", "step"),
    [
        ("highest_unique", {"type": "award", "seat": 2, "count": 3}),
        ("carry", {"type": "carry", "pot": 3}),
        ("split", {"type": "split", "seats": [0, 1], "each": 1, "pot": 1}),
        ("playoff", {"type": "playoff", "seats": [0, 1], "pot": 3}),
    ],
)
def test_two_kings_and_a_five(tie, step):
    assert flip_round(dealt("KS 2C", "KH 3C", "5D 4C", tie=tie)) == [step]


def test_a_carried_pot_goes_to_the_next_winner_and_the_last_to_no_one():
    game = dealt("KS 9C 2C", "KH 3C 2D")
    assert finish(game).scores == [4, 0]
    assert (column(game, "rounds"), game.view()["view"]["pot"]) == ([1, 0], 2)


def test_a_split_is_dealt_from_the_oldest_card_and_wins_no_round():
    game = dealt("KS", "5D 2C", "KH", tie="split", winnings="recycle")
    flip_round(game)
    assert [plain(player.hand.cards) for player in game.state.players] == [["KS"], ["2C"], ["5D"]]
    assert (plain(game.state.pot.cards), column(game, "rounds")) == (["KH"], [0, 0, 0])


def test_only_those_tied_on_top_play_off():
    game = dealt("KS 2C 7C", "KH 3C 8C", "5D AC", tie="playoff")
    flip_round(game)
    assert game.to_act == [0, 1]
    assert flip_round(game) == [{"type": "award", "seat": 1, "count": 5}]
    assert game.to_act == [0, 1, 2]


def test_the_only_tied_player_with_a_card_takes_the_pot_and_the_round():
    game = dealt("KS", "KH 3C", "5D AC", tie="playoff")
    assert flip_round(game) == [{"type": "award", "seat": 1, "count": 3}, {"type": "out", "seats": [0]}]
    assert column(game, "rounds") == [0, 1, 0]


def test_a_playoff_in_which_nobody_has_a_card_carries_for_everyone():
    game = dealt("KS", "KH", "5D AC", "4D 2C", tie="playoff")
    assert flip_round(game)[0] == {"type": "carry", "pot": 4}
    assert finish(game).scores == [0, 0, 6, 0]


@pytest.mark.parametrize(("exhaustion", "scores"), [("eliminate", [3, 0, 2]), ("end", [3, 0, 0])])
def test_an_empty_hand_sits_out_or_ends_the_game(exhaustion, scores):
    outcome = finish(dealt("AS", "2H 3C", "5D 4C", exhaustion=exhaustion))
    assert (outcome.scores, outcome.reason) == (scores, "exhausted")


def test_refuse_takes_only_an_even_deal():
    assert sum(column(dealt("2C", "3C", exhaustion="refuse"), "hand")) == 2
    with pytest.raises(BadOptions, match="from 17 to 18"):
        Game("high-card", 3, {"exhaustion": "refuse"})
    with pytest.raises(BadOptions, match="uneven"):
        dealt("2C", "", exhaustion="refuse")


@pytest.mark.parametrize(
    ("rank_by", "scores"), [("won", [6, 4]), ("held", [6, 5]), ("rounds", [1, 2]), (None, [6, 4])]
)
def test_cards_won_cards_held_and_rounds_are_kept_apart(rank_by, scores):
    assert finish(dealt("2C 3C AC 4C 5C", "2D 3D 6D 7D 8D 9D", rank_by=rank_by)).scores == scores


def test_recycling_ranks_by_cards_held():
    game = dealt("AS 3C", "2H", winnings="recycle")
    assert (game.view()["options"]["rank_by"], finish(game).scores) == ("held", [3, 0])


def test_a_cycle_comes_before_the_round_guard():
    assert finish(dealt("KS", "KH", tie="split", winnings="recycle", max_rounds=1)).reason == "cycle"
    assert finish(dealt("2C 3C", "4C 5C", max_rounds=1)).reason == "max_rounds"
    assert finish(dealt("2C", "4C", max_rounds=1)).reason == "exhausted"


def test_fingerprints_that_collide_are_no_cycle(monkeypatch):
    def rounds():
        game = dealt("KS 2C 9D", "3H AD 4C", winnings="recycle")
        return finish(game), game.state.round

    expected = rounds()
    monkeypatch.setattr(positions, "_MODULUS", 1)
    assert rounds() == expected
    assert expected[1] > 1


def test_a_library_user_can_pass_in_policies():
    class FirstOut(ExhaustionPolicy):
        def ends_game(self, holding, seats):
            return holding < seats

    rules = HighCard(lambda showdown: Verdict([min(showdown.cards, key=showdown.cards.get)]), FirstOut())
    assert finish(dealt("AS", "2H 3C", "5D 4C", rules=rules)).scores == [0, 3, 0]


def test_a_verdict_that_would_stall_the_game_is_an_error():
    with pytest.raises(ValueError, match="playoff seat with no card"):
        flip_round(dealt("AS", "2H", rules=HighCard(tie=lambda showdown: Verdict(playoff=[0]))))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": ["KS"] * 10_001}, "length <= 10000"),
        ({"deck": ["1S"]}, "not a card"),
        ({"setup": {"hands": [["KS"]]}}, "each of 2 seats"),
        ({"setup": {"hands": [["KS"] * 5001] * 2}}, "10000 cards in all"),
        ({"tie": "coin"}, "tie"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        Game("high-card", 2, options)
