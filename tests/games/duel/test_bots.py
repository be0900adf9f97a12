from random import Random

import pytest

from cardhall.cards import STANDARD_CARDS, Card
from cardhall.games.duel import Duel
from tests.games.duel import brute_force
from tests.games.duel.deals import FEW_RANKS, dealt, preset


def margin(levels, hands, rng):
    game = preset(*hands)
    while game.to_act:
        [seat] = game.to_act
        game.play(seat, Duel.bots[levels[seat]](game.view(seat), rng))
    return game.state.margin(0)


@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below_with_the_same_cards(better, worse):
    rng, deals = Random(0), [dealt(7, seed) for seed in range(40)]
    gain = sum(margin((better, worse), hands, rng) - margin((worse, better), hands, rng) for hands in deals)
    assert gain > len(deals)


@pytest.mark.parametrize("deck", [STANDARD_CARDS, FEW_RANKS], ids=["standard", "repeats"])
def test_the_hard_bot_leads_and_answers_perfectly(deck):
    rng = Random(0)
    for seed in range(20):
        game = preset(*dealt(5, seed, deck))
        while game.to_act:
            [seat] = game.to_act
            margins = brute_force.margins(game.state)
            assert margins[Card.parse(Duel.bots["hard"](game.view(seat), rng)["card"])] == max(
                margins.values()
            )
            game.play(seat, rng.choice(game.legal(seat)))


def test_past_the_solvers_limit_the_hard_bot_plays_as_medium():
    seen = preset(*dealt(20, 0)).view(0)
    assert Duel.bots["hard"](seen, Random(0)) == Duel.bots["medium"](seen, Random(0))
