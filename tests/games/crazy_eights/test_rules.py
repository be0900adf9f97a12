import copy
from collections import Counter
from random import Random

import pytest

from cardhall.cards import STANDARD_CARDS, Suit
from cardhall.engine import BadOptions, Game, Refusal, plain
from cardhall.games.crazy_eights import CrazyEights, Draw, Pass, Play, Reshuffle


def dealt(*hands, rest="5H", seed=0):
    """With copies of one card as the rest, that card is on top."""
    deck = " ".join([*hands, rest]).split()
    options = {"deck": deck, "setup": {"hands": [hand.split() for hand in hands]}}
    game = Game("crazy-eights", len(hands), options, seed)
    game.start()
    return game


def play(game, card, **suit):
    return game.play(game.to_act[0], {"type": "play", "card": card, **suit})


def cards_in(state):
    return Counter(card for pile in CrazyEights().piles(state) for card in pile.cards)


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 5), (7, 5)])
def test_hands_have_five_cards_or_seven_for_two(seats, each):
    game = Game("crazy-eights", seats)
    game.start()
    view = game.view()["view"]
    assert (view["counts"], view["stock"], view["discards"]) == ([each] * seats, 51 - seats * each, 0)


def test_the_first_card_is_no_eight_even_in_a_deck_of_eights():
    for seed in range(40):
        game = Game("crazy-eights", 2, {"deck": ["8S"] * 19 + ["4D"]}, seed)
        game.start()
        view = game.view()["view"]
        assert (view["top"], view["counts"], view["stock"]) == ("4D", [7, 7], 5)


def test_a_card_matches_by_suit_or_rank_and_an_eight_names_the_suit():
    game = dealt("5S KH 8C 2D", "2C 9D")
    assert [move["card"] for move in game.view(0)["legal"][:-1]] == ["5S", "KH", "8C", "8C", "8C", "8C"]
    assert plain(play(game, "8C", suit="D")) == {
        "seat": 0,
        "type": "play",
        "card": "8C",
        "suit": "D",
        "left": 3,
    }
    with pytest.raises(Refusal, match="play diamonds or an eight"):
        play(game, "2C")
    play(game, "9D")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({"type": "play", "card": "AH"}, "do not hold"),
        ({"type": "play", "card": "2D"}, "play hearts, another five or an eight"),
        ({"type": "play", "card": "8C"}, "Name a suit"),
        ({"type": "play", "card": "KH", "suit": "S"}, "Only an eight"),
        ({"type": "pass"}, "only after 3 draws"),
        ({"type": "reshuffle"}, "only when the stock is empty"),
    ],
)
def test_a_refusal_says_why(move, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        dealt("KH 8C 2D", "AH", rest="5H 5H").play(0, move)
    assert refused.value.code == "illegal_move"


def test_three_draws_that_name_no_card_and_then_a_pass():
    game = dealt("KH", "2C", rest="5H " * 6)
    assert [game.play(0, Draw()) for _ in range(3)] == [
        {"seat": 0, "type": "draw", "drawn": n} for n in (1, 2, 3)
    ]
    with pytest.raises(Refusal, match="drawn 3"):
        game.play(0, Draw())
    game.play(0, Pass())
    assert game.legal(1) == [Draw()]


def test_a_reshuffle_leaves_the_top_card_and_comes_from_the_seed():
    def stock(seed):
        game = dealt("2H 3H 4H 2C", "6H 7H 9H 3C", seed=seed)
        for card in ("2H", "6H", "3H", "7H", "4H", "9H"):
            play(game, card)
        assert game.legal(0) == [Reshuffle()]
        game.play(0, Reshuffle())
        assert game.view()["view"].items() >= {"top": "9H", "stock": 6, "discards": 0}.items()
        return game.state.stock

    assert stock(1) == stock(1) != stock(2)


def test_the_first_empty_hand_wins_and_the_rest_count_their_points():
    game = dealt("KH", "8C AS", "TC QD 7S")
    play(game, "KH")
    assert plain(game.outcome) == {"winners": [0], "scores": [0, 51, 27], "ranks": [1, 3, 2], "reason": "out"}


def test_two_whole_rounds_with_nothing_to_draw_block_the_game():
    game = dealt("KS", "2C", rest="5H 5H")
    game.play(0, Draw())
    for seat in (0, 1, 0, 1, 0):
        game.play(seat, Pass())
    assert (game.outcome.reason, game.outcome.winners) == ("blocked", [1])


def test_a_game_ends_after_1000_turns():
    game = dealt("KS", "2C", rest="5H " * 3002)
    for turn in range(1000):
        for move in (Draw(), Draw(), Draw(), Pass()):
            game.play(turn % 2, move)
    assert game.outcome.reason == "max_rounds"


def test_a_seat_out_of_time_keeps_its_eight_and_draws_only_if_it_must():
    def default(hand):
        game = dealt(hand, "2C", rest="5H 5H")
        return plain(game.rules.default_move(game.state, 0))

    assert (default("8C KH"), default("2D")) == ({"type": "play", "card": "KH"}, {"type": "draw"})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": ["2C"] * 14}, "deck of 15 cards"),
        ({"deck": ["8C"] * 20}, "not an eight"),
        ({"setup": {"hands": [["2C"], []]}}, "needs a card"),
        ({"setup": {"hands": [["2C"], ["2C"]]}}, "2C more often"),
    ],
)
def test_a_deal_that_cannot_be_played_is_refused(options, cause):
    with pytest.raises(BadOptions, match=cause):
        Game("crazy-eights", 2, options)


@pytest.mark.parametrize("seats", [2, 4, 7])
def test_random_play_loses_no_card_and_a_redeal_looks_the_same_to_its_seat(seats):
    rng, game = Random(seats), Game("crazy-eights", seats, seed=seats)
    game.start()
    rules, guessed_wrong = game.rules, 0
    for _ in range(150):
        if game.outcome:
            break
        (seat,) = game.to_act
        legal, before = game.legal(seat), copy.deepcopy(game.state)
        for move in (
            Draw(),
            Pass(),
            Reshuffle(),
            Play(rng.choice(STANDARD_CARDS)),
            Play(before.top, Suit.CLUBS),
        ):
            if move not in legal:
                with pytest.raises(Refusal):
                    game.play(seat, move)
        assert game.state == before
        guess = rules.redeal(game.view(seat), rng)
        assert cards_in(guess) == cards_in(before) == Counter(STANDARD_CARDS)
        assert (rules.view(guess), rules.legal(guess, seat)) == (rules.view(before), legal)
        guessed_wrong += guess.hands != before.hands
        game.play(seat, rng.choice(legal))
    assert guessed_wrong
