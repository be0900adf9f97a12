"""What holds in every position that random play reaches."""

import copy
import pickle
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.cards import Shuffler
from cardhall.engine import Context, Game, Refusal, plain
from cardhall.games.gems.colors import COLORS, KINDS
from cardhall.games.gems.moves import Buy, BuyAll, ChooseNoble, GiveBack, Handful, Pass, Reserve, Take
from cardhall.games.gems.pricing import as_bits, means, uncovered
from tests.games.gems.positions import card

HANDFULS = [
    Handful(**Counter(kinds)) for size in range(5) for kinds in combinations_with_replacement(KINDS, size)
]

custom_sets = st.lists(
    st.tuples(st.sampled_from("BWGRY"), st.text("BWGRY", max_size=9), st.integers(0, 5), st.integers(1, 3)),
    min_size=1,
    max_size=25,
).map(lambda figures: [card(f"x{n}", *each) for n, each in enumerate(figures)])
deals = st.tuples(st.integers(2, 4), st.integers(0, 10**9), st.none() | custom_sets)
both_games = pytest.mark.parametrize("id", ["gems", "gem-rush"])


def begin(id, deal):
    seats, seed, cards = deal
    game = Game(id, seats, {"cards": cards} | ({"take_cooldown_ms": 0} if id == "gem-rush" else {}), seed)
    game.start()
    return game


def random_moves(game, most=250):
    """Yields each seat and move before it is played."""
    rng = Random(game.seed)
    for _ in range(most):
        if game.outcome:
            return
        seat = rng.choice(game.to_act)
        move = rng.choice(game.legal(seat))
        if game.rules.realtime and isinstance(move, Buy) and rng.random() < 0.5:
            move = a_basket(game, seat, move, rng)
        yield seat, move
        game.play(seat, move)


def a_basket(game, seat, first, rng):
    baskets = [BuyAll((first.card, other)) for other in game.state.face_up()]
    return rng.choice([move for move in baskets if answer(game, game.state, seat, move)[0]] or [first])


def answer(game, state, seat, move):
    """Whether a copy of the state accepts the move, and its event or error."""
    trial = state.copy()
    try:
        return True, game.rules.apply(trial, seat, move, Context(0, Shuffler("")))
    except Refusal as refusal:
        assert trial == state, f"refusing {move} changed the state"
        return False, refusal.error


def moves_naming_cards(game):
    return [kind(id) for kind in (Buy, Reserve) for id in [*game.state.card_set.by_id, "unknown"]]


def inventory(game):
    state = game.state
    return (
        Counter(id for pile in game.rules.piles(state) for id in pile.cards),
        Counter(state.nobles + [noble for player in state.players for noble in player.nobles]),
        {kind: state.bank[kind] + sum(player.gems[kind] for player in state.players) for kind in KINDS},
    )


@both_games
@settings(max_examples=15)
@given(deals)
def test_cards_nobles_and_gems_are_conserved(id, deal):
    game = begin(id, deal)
    opening, cards = inventory(game), game.state.card_set.by_id
    assert opening[0] == dict.fromkeys(cards, 1)
    for _ in random_moves(game):
        assert inventory(game) == opening
        assert min(game.state.bank.values()) >= 0
        for player in game.state.players:
            assert min(player.gems.values()) >= 0
            assert Counter(player.discounts) == Counter(cards[id].color for id in player.cards)
            assert player.points == sum(cards[id].points for id in player.cards) + 3 * len(player.nobles)
    assert inventory(game) == opening


@both_games
@settings(max_examples=8)
@given(deals)
def test_legal_is_exactly_what_is_accepted_and_a_refusal_changes_nothing(id, deal):
    game = begin(id, deal)
    # gem-rush accepts any gems back, but lists only single ones.
    give_backs = [gems for gems in HANDFULS if id == "gems" or sum(gems.counts().values()) <= 1]
    candidates = [
        *map(Take, HANDFULS),
        *map(GiveBack, give_backs),
        *moves_naming_cards(game),
        *(Reserve(tier=tier) for tier in (1, 2, 3)),
        *map(ChooseNoble, game.state.nobles),
        Pass(),
    ]
    for number, (seat, move) in enumerate(random_moves(game)):
        if number % 17 == 0 or (number % 3 == 0 and isinstance(move, GiveBack) and id == "gems"):
            accepted = [each for each in candidates if answer(game, game.state, seat, each)[0]]
            assert Counter(game.legal(seat)) == Counter(accepted)


@both_games
@settings(max_examples=10)
@given(deals)
def test_a_seed_and_its_moves_as_plain_data_reproduce_a_game(id, deal):
    game, again = begin(id, deal), begin(id, deal)
    for seat, move in random_moves(game):
        assert again.state == game.state
        again.play(seat, plain(move))
    assert again.view(0) == game.view(0)


@both_games
@settings(max_examples=5)
@given(deals)
def test_copies_and_events_share_nothing_that_later_moves_change(id, deal):
    game, twin, kept = begin(id, deal), begin(id, deal), []
    for seat, move in random_moves(twin, most=120):
        snapshot = copy.deepcopy(game.state), game.play(seat, move)
        kept.append((snapshot, pickle.dumps(snapshot)))
    assert all(snapshot == pickle.loads(frozen) for snapshot, frozen in kept)


def test_a_pickled_standard_game_shares_the_standard_cards():
    state = begin("gems", (2, 0, None)).state
    assert pickle.loads(pickle.dumps(state)).card_set is state.card_set


def with_other_secrets(state, viewer, rng):
    """The same position with the cards that the viewer cannot see dealt afresh."""
    other = state.copy()
    for tier, deck in enumerate(other.decks, start=1):
        places = [(deck, n) for n in range(len(deck))] + [
            (other.reserves[seat], n)
            for seat, player in enumerate(other.players)
            for n, shown in enumerate(player.reserved)
            if seat != viewer and shown.card is None and shown.tier == tier
        ]
        cards = rng.sample([pile[n] for pile, n in places], len(places))
        for (pile, n), id in zip(places, cards, strict=True):
            pile[n] = id
    return other


@both_games
@settings(max_examples=8)
@given(deals)
def test_games_that_differ_only_in_hidden_cards_look_the_same_to_a_rival(id, deal):
    game, rng = begin(id, deal), Random(0)
    rules, probes = game.rules, moves_naming_cards(game)
    for number, (seat, move) in enumerate(random_moves(game, most=100)):
        other = with_other_secrets(game.state, seat, rng)
        assert rules.view(other) == rules.view(game.state)
        assert rules.private(other, seat) == rules.private(game.state, seat)
        assert rules.legal(other, seat) == rules.legal(game.state, seat)
        for probe in [move, *probes] if number % 20 == 0 else [move]:
            assert apart_from_refills(answer(game, other, seat, probe)) == apart_from_refills(
                answer(game, game.state, seat, probe)
            )


def apart_from_refills(result):
    """A refill turns a card face up, so it alone may differ."""
    accepted, event = result
    if not accepted:
        return event
    return event | {"steps": [step for step in event.get("steps", ()) if step["type"] != "refill"]}


def counts_up_to(most):
    return st.fixed_dictionaries(dict.fromkeys(COLORS, st.integers(0, most)))


@given(cost=counts_up_to(100), gems=counts_up_to(100), discounts=counts_up_to(60))
def test_pricing_by_bits_finds_the_same_lack_as_by_colours(cost, gems, discounts):
    lack = uncovered(cost.items(), means(gems, discounts))
    assert (as_bits(cost) & ~as_bits(gems, discounts)).bit_count() == sum(lack.values())
