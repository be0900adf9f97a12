"""The network's own rules against the real ones, what it can see, and its file."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from cardhall.engine import Game
from cardhall.games.gems import Gems
from cardhall.games.gems.network import weights
from cardhall.games.gems.network.features import features
from cardhall.games.gems.network.positions import deal, legal, shares, step
from cardhall.games.gems.network.reading import actions_of, imagine
from cardhall.games.gems.network.tables import NO_CARD, TIER_SIZE, TIER_START
from cardhall.games.gems.state import MAX_ROUNDS
from tests.games.gems.positions import PASS, give_back, reserve, started, take

RNG = np.random.default_rng(0)


def number(card):
    return NO_CARD if card is None else int(card[1:]) - 1


def truly(game):
    """The opening position, with the decks as they really lie."""
    now = imagine(game.view(0), 1, RNG)
    for deck, end in zip(game.state.decks, (TIER_START + TIER_SIZE)[:, 0], strict=True):
        now.deck[end - len(deck) : end, 0] = [number(card) for card in reversed(deck)]
    return now


def in_order(seen, now):
    """The arrays leave a gap where a reserved card was bought, and the real rules close it."""
    own = [None if card == NO_CARD else f"c{card + 1:02}" for card in now.reserved[0, :, 0]]
    return seen | {"private": {"reserved": own}}


def hoarder(seen, rng):
    """Empties the bank, fills its reserve with cards that it cannot buy, and keeps no wild."""
    two, three = [("BBWW", "BWG"), ("RRYY", "GRY")][seen["seat"]]
    wishes = take(two[:2]), take(two[2:]), take(three), reserve(3), give_back("*"), PASS
    return next(move for move in wishes if move in seen["legal"])


def at_random(seen, rng):
    return rng.choice(seen["legal"])


def follow(game, bot, rng, met):
    now = truly(game)
    while not game.outcome:
        [seat], state = game.to_act, game.state
        seen = game.view(seat)
        rows = [(seat + row) % game.seats for row in range(game.seats)]
        reread = imagine(seen, 1, RNG)
        for name in (
            "market",
            "nobles",
            "bank",
            "drawn",
            "gems",
            "discounts",
            "points",
            "turn",
            "phase",
            "round",
        ):
            assert np.array_equal(getattr(now, name), getattr(reread, name)), name
        for row, other in enumerate(rows):
            held = zip(now.reserved[row, :, 0], now.blind[row, :, 0], strict=True)
            blind = [each.card is None for each in state.players[other].reserved]
            assert {pair for pair in held if pair[0] != NO_CARD} == {
                *zip(map(number, state.reserves[other]), blind, strict=True)
            }
        open_actions = {action for move in seen["legal"] for action in actions_of(in_order(seen, now), move)}
        assert set(np.flatnonzero(legal(now))) == open_actions

        move = bot(seen, rng)
        met[move["type"]] += 1
        game.play(seat, move)
        for action in actions_of(in_order(seen, now), move):
            now, ended = step(now, np.array([action]), MAX_ROUNDS)
        assert ended[0] == bool(game.outcome)
    assert list(np.flatnonzero(now.by_seat(shares(now)))) == game.outcome.winners
    met[game.outcome.reason] += 1


@pytest.mark.soak
def test_the_rules_on_arrays_agree_with_the_real_ones_move_by_move(soak):
    rng, met = Random(0), Counter()
    for seed in range(soak(1, 100)):
        for seats in (2, 3, 4):
            for bot in (at_random, Gems.bots["medium"]):
                game = Game("gems", seats, seed=seed)
                game.start()
                follow(game, bot, rng, met)
    # Three blue, three white and three green, or four of two of them, all come with one more card.
    owned = ["c01", "c02", "c03", "c04", "c09", "c10", "c11", "c12", "c17", "c18", "c19"]
    follow(started(cards=[owned], nobles=["n08", "n09", "n10"]), Gems.bots["medium"], rng, met)
    dear = [["c35", "c16", "c03", "c04"], ["c46", "c52", "c58", "c64"]]
    follow(started(decks=dear), hoarder, rng, met)
    assert met.keys() >= {"take", "reserve", "buy", "give_back", "noble", "pass", "target", "stalemate"}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_deal_for_training_is_laid_out_as_a_real_one(seats):
    game = Game("gems", seats)
    game.start()
    real, dealt = truly(game), deal(seats, RNG.random((100, 1)))
    for name in set(real._fields) - {"deck", "market", "nobles"}:
        assert np.array_equal(getattr(real, name), getattr(dealt, name)), name
    assert sorted(dealt.deck[:, 0]) == list(range(90))
    assert dealt.nobles.sum() == real.nobles.sum()
    assert list(np.digitize(dealt.market[:, 0], [40, 70])) == list(np.digitize(real.market[:, 0], [40, 70]))


def test_imagined_deals_use_each_unseen_card_once_and_the_network_sees_none_of_them():
    game = started()
    game.play(0, reserve(3))
    deals = imagine(game.view(1), 32, RNG)
    shown = {number(card) for card in game.state.market[2]}
    for blind, deck in zip(deals.reserved[1, 0], deals.deck[75:].T, strict=True):
        assert sorted([blind, *deck, *shown]) == list(range(70, 90))
    assert set(Counter(deals.deck[75]).values()) == {2}
    for seen in features(deals):
        assert (seen == seen[..., :1]).all()


def test_the_weights_are_small_and_a_file_that_is_not_weights_is_named(tmp_path):
    assert weights.SHIPPED.stat().st_size < 3_000_000
    np.savez(tmp_path / "pickled.npz", join=np.array([print], object))
    np.savez(tmp_path / "other.npz", join=np.zeros((20, 3)))
    (tmp_path / "text.npz").write_text("weights")
    (tmp_path / "cut.npz").write_bytes(weights.SHIPPED.read_bytes()[:5000])
    for name in ("pickled", "other", "text", "cut"):
        with pytest.raises(
            ValueError, match=f"{name}.npz (is not a file of weights|are for another network)"
        ):
            weights.load(tmp_path / f"{name}.npz")
