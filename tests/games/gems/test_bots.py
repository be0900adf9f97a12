from random import Random

import pytest

from cardhall.bots.self_play import play_game
from cardhall.engine import Game, plain
from cardhall.games.gems import Gems
from tests.games.gems.positions import buy, card, gems, give_back, reserve, started, take, with_cards

GAMES = ["gems", "gem-rush"]
LEVELS = ["easy", "medium", "hard"]


def choice(level, game, seat=0):
    return game.rules.bots[level](game.view(seat), Random(0))


def odd_cards(rng):
    """Free, dear and worthless cards among ordinary ones."""
    return [
        card(
            f"x{n}",
            rng.choice("BWGRY"),
            rng.choices("BWGRY", k=rng.choice([0, 2, 4, 6, 9, 30])),
            points=rng.choice([0, 0, 1, 3, 100]),
            tier=rng.randint(1, 3),
        )
        for n in range(rng.choice([1, 5, 20, 40]))
    ]


@pytest.mark.parametrize("id", GAMES)
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_bots_of_one_level_reach_the_target(id, level, seats):
    assert play_game(id, [Gems.bots[level]] * seats, seed=seats).outcome.reason == "target"


@pytest.mark.parametrize("id", GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_bots_reach_the_target_with_custom_cards(id, level):
    cards = [
        card(f"x{n}", "BWGRY"[n % 5], "BBWGGRYYBBWGGRYY"[n % 8 :][: 3 + n % 4], points=2) for n in range(30)
    ]
    assert play_game(id, [Gems.bots[level]] * 2, {"cards": cards}).outcome.reason == "target"


@pytest.mark.soak
@pytest.mark.parametrize("id", GAMES)
def test_no_move_is_refused_whatever_the_cards_and_target(id, soak):
    for seed in range(soak(6, 60)):
        rng = Random(seed)
        options = {"cards": odd_cards(rng), "target": rng.choice([1, 15, 1_000_000])}
        assert play_game(id, rng.sample(list(Gems.bots.values()), 3), options, seed).outcome.winners


@pytest.mark.parametrize("id", GAMES)
def test_bots_play_on_to_an_end_when_no_card_can_be_bought(id):
    played = play_game(id, list(Gems.bots.values()), {"cards": [card("dear", cost="B" * 100)]})
    assert played.outcome.scores == [0, 0, 0, 0]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_and_keeps_the_gems_that_its_card_needs(level):
    game = with_cards(card("a", cost="BBGGYY", points=3), gems=[gems("BGYRRRRRRR")])
    assert choice(level, game) == take("BGY")
    game.play(0, take("BGY"))
    assert choice(level, game) == give_back("RRR")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_gives_back_wilds_if_it_has_nothing_else(level):
    game = started(gems=[gems("*" * 10)])
    game.play(0, reserve(1))
    assert choice(level, game) == give_back("*")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_picks_the_noble_that_a_rival_is_nearer_to(level):
    game = with_cards(card("a"), owned=["RRRRYYYYGGGG", "GGGRRR"], nobles=["n01", "n03"])
    game.play(0, take("BWG"))
    assert choice(level, game) == {"type": "noble", "noble": "n03"}


def test_easy_buys_the_cheapest_card_and_the_others_the_best():
    game = with_cards(card("cheap", cost="B"), card("good", cost="BBB", points=4), gems=[gems("BBB")])
    assert choice("easy", game) == buy("cheap")
    assert choice("medium", game) == choice("hard", game) == buy("good")


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_hard_reserves_the_card_that_a_rival_would_win_with(seats):
    cards = card("mine", cost="BB", points=3), card("theirs", cost="RRRRRRR", points=15)
    game = with_cards(*cards, seats=seats, gems=[gems("BB"), *[{}] * (seats - 2), gems("RRRRRRR")])
    assert choice("medium", game) == buy("mine")
    assert choice("hard", game) == reserve("theirs")


def test_hard_reserves_its_own_winning_card_before_a_rival_can():
    game = with_cards(card("prize", cost="BBBB", points=15), gems=[gems("BBB")])
    assert choice("hard", game) == reserve("prize")


@pytest.mark.parametrize("level", LEVELS)
def test_in_a_rush_a_bot_waits_for_its_cooldown(level):
    game = with_cards(card("a", cost="BBGGYY", points=3), game="gem-rush")
    game.play(0, take("BGY"))
    assert choice(level, game) is None
    game.advance(3000)
    assert choice(level, game) == take("BGY")


@pytest.mark.parametrize("level", LEVELS)
def test_in_a_rush_a_bot_with_full_hands_gives_back_what_it_does_not_need(level):
    game = with_cards(card("a", cost="BBGGYY", points=3), game="gem-rush", gems=[gems("BBGGRRRRRR")])
    assert choice(level, game) == give_back("RR")


def test_in_a_rush_hard_buys_a_basket_when_one_card_pays_for_the_next():
    cards = card("first", "R", "BB", points=1), card("second", "G", "RWW", points=3)
    game = with_cards(*cards, game="gem-rush", gems=[gems("BBWW")])
    assert choice("hard", game) == {"type": "buy_all", "cards": ["first", "second"]}


def positions_with_secrets(id):
    """Every fifth position of a game in which each seat begins, if it may, with a blind reserve."""
    game = Game(id, 3, seed="secrets")
    game.start()
    for seat in range(3 * (id == "gems")):
        game.play(seat, reserve(seat + 1))
    for number in range(60):
        seat = game.to_act[number % len(game.to_act)]
        if number % 5 == 0:
            yield game, seat
        if move := choice("medium", game, seat):
            game.play(seat, move)
        game.advance(3000)


@pytest.mark.parametrize("id", GAMES)
def test_changing_hidden_cards_changes_no_bot_s_move(id):
    for game, seat in positions_with_secrets(id):
        state, moves = game.state, [choice(level, game, seat) for level in LEVELS]
        guess = game.rules.redeal(game.view(seat), Random(game.t))
        assert guess.decks != state.decks
        state.decks, state.reserves = guess.decks, guess.reserves
        assert [choice(level, game, seat) for level in LEVELS] == moves


@pytest.mark.parametrize("id", GAMES)
def test_a_redeal_moves_only_the_cards_that_its_seat_cannot_see(id):
    rivals_reserves_changed = False
    for game, seat in positions_with_secrets(id):
        seen, state = game.view(seat), game.state
        guess = game.rules.redeal(seen, Random(0))
        assert plain(game.rules.view(guess)) == seen["view"]
        assert guess.reserves[seat] == state.reserves[seat]
        assert len({card for pile in game.rules.piles(guess) for card in pile.cards}) == 90
        rivals_reserves_changed |= guess.reserves != state.reserves
        guess.decks, guess.reserves = state.decks, state.reserves
        if id == "gems":  # Only a timeout's move reads it, so a guess does without.
            guess.just_taken = state.just_taken
        assert guess == state
    assert rivals_reserves_changed == (id == "gems")
