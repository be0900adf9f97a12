"""Changing what a seat cannot see never changes its bot's move."""

from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from cardhall.bots.ismcts import Search
from cardhall.bots.levels import bot_for
from cardhall.engine import Game, find_rules

GOOFSPIEL = Path(__file__).parents[2] / "examples/goofspiel/goofspiel.py"


def swap_a_rivals_cards_with_the_stock(state, seat):
    hand, stock = state.hands[1 - seat], state.stock.cards
    stock.reverse()
    for n in range(min(len(hand), len(stock))):
        hand[n], stock[n] = stock[n], hand[n]


def turn_over_other_spent_cards(state, seat):
    """Both hands of a duel are open. The view hides only which cards were won, and the undealt ones."""
    state.won = [[state.hands[seat][0]] * len(pile) for pile in state.won]


def reorder_the_prizes_and_change_the_sealed_bid(state, seat):
    state.prizes[1:] = state.prizes[:0:-1]
    for rival, bid in state.bids.items():
        state.bids[rival] = next(card for card in state.hands[rival] if card != bid)


def brief(rules, level):
    """The same bot, thinking less."""
    bot = bot_for(rules, level)
    if isinstance(bot, Search):
        return Search(rules, iterations=25, seconds=float("inf"))
    return bot


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("crazy-eights", swap_a_rivals_cards_with_the_stock),
        ("duel", turn_over_other_spent_cards),
        (GOOFSPIEL, reorder_the_prizes_and_change_the_sealed_bid),
    ],
    ids=["crazy-eights", "duel", "goofspiel"],
)
def test_changing_hidden_cards_cannot_change_a_move(name, change, level):
    bot, changed = brief(find_rules(name), level), 0
    for seed in range(2):
        game = Game(name, 2, seed=seed)
        game.start()
        for turn in range(10):
            seat, real = game.to_act[0], game.state
            move = bot(game.view(seat), Random(turn))
            game.state = deepcopy(real)
            change(game.state, seat)
            changed += game.state != real
            assert bot(game.view(seat), Random(turn)) == move
            game.state = real
            game.play(seat, move)
    assert changed >= 10
