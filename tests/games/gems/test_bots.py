from random import Random

import pytest

from cardhall.engine import Game
from cardhall.games.gems.bots import easy_bot
from tests.games.gems.positions import buy, card, gems, give_back, take, with_cards


def at_random(seen, rng):
    ready = seen["t"] >= seen["view"]["players"][seen["seat"]].get("ready_at", 0)
    moves = [move for move in seen["legal"] if ready or move["type"] != "take"]
    return rng.choice(moves) if moves else None


def play_out(id, bots, seed, options=None):
    """Any refused move fails the test. In gem-rush each seat gets a move every three seconds."""
    game, rng = Game(id, len(bots), options, seed), Random(seed)
    game.start()
    while not game.outcome:
        for seat in game.to_act:
            if not game.outcome and (move := bots[seat](game.view(seat), rng)):
                game.play(seat, move)
        if not game.outcome:
            game.advance(3000)
    return game


def choice(game, seat=0):
    return game.rules.bots["easy"](game.view(seat), Random(0))


@pytest.mark.soak
@pytest.mark.parametrize("id", ["gems", "gem-rush"])
def test_the_easy_bot_beats_random_play_from_either_seat(id, soak):
    games, wins = soak(20, 400), 0
    for seed in range(games):
        bots = [at_random, at_random]
        bots[seed % 2] = easy_bot
        wins += play_out(id, bots, seed).outcome.winners == [seed % 2]
    assert wins >= 0.9 * games


@pytest.mark.parametrize("id", ["gems", "gem-rush"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_easy_bots_alone_reach_the_target(id, seats):
    assert {play_out(id, [easy_bot] * seats, seed).outcome.reason for seed in range(5)} == {"target"}


@pytest.mark.parametrize("id", ["gems", "gem-rush"])
def test_easy_bots_finish_with_custom_cards(id):
    cards = [
        card(f"x{n}", "BWGRY"[n % 5], "BBWGGRYYBBWGGRYY"[n % 8 :][: 3 + n % 4], points=2) for n in range(30)
    ]
    assert play_out(id, [easy_bot] * 2, 1, {"cards": cards}).outcome.reason == "target"


@pytest.mark.parametrize("id", ["gems", "gem-rush"])
def test_easy_bots_play_on_to_an_end_when_no_card_can_be_bought(id):
    game = play_out(id, [easy_bot] * 2, 1, {"cards": [card("dear", cost="B" * 30)]})
    assert game.outcome.scores == [0, 0]


def test_it_buys_the_card_with_the_most_points():
    assert choice(with_cards(card("a"), card("b", points=2), card("c", points=1))) == buy("b")


def test_it_takes_and_keeps_the_gems_that_its_card_needs():
    game = with_cards(card("a", cost="BBGGYY"), gems=[gems("RRRRRRRRRR")])
    assert choice(game) == take("BGY")
    game.play(0, take("BGY"))
    assert choice(game) == give_back("RRR")


def test_in_a_rush_it_waits_for_its_cooldown():
    game = with_cards(card("a", cost="BBGGYY"), game="gem-rush")
    game.play(0, choice(game))
    assert choice(game) is None
    game.advance(3000)
    assert choice(game) == take("BGY")


def test_in_a_rush_it_gives_back_what_it_does_not_need_when_its_hands_are_full():
    game = with_cards(card("a", cost="BBGGYY"), game="gem-rush", gems=[gems("BBGGRRRRRR")])
    assert choice(game)["gems"].keys() == {"R"}
