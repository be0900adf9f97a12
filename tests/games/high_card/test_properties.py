from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cardhall.cards import STANDARD_CARDS
from cardhall.engine import Game, plain
from tests.bench.high_card import lines_run
from tests.games.high_card.playing import finish, flip_round

CARDS = [str(card) for card in STANDARD_CARDS]
FEW_RANKS = st.sampled_from(["2C", "2D", "9H", "9S", "AS"])
POLICIES = st.fixed_dictionaries(
    {
        "tie": st.sampled_from(["highest_unique", "carry", "split", "playoff"]),
        "winnings": st.sampled_from(["pile", "recycle"]),
        "exhaustion": st.sampled_from(["eliminate", "end"]),
        "max_rounds": st.just(60),
    }
)


def started(seats, deck, policies):
    game = Game("high-card", seats, {"deck": deck, **policies}, seed=0)
    game.start()
    return game


def cards_in(game):
    return Counter(str(card) for pile in game.rules.piles(game.state) for card in pile.cards)


@given(st.integers(1, 100), POLICIES)
def test_an_empty_deck_is_over_at_once_and_everyone_shares_the_win(seats, policies):
    outcome = started(seats, [], policies).outcome
    assert (outcome.reason, outcome.winners) == ("exhausted", list(range(seats)))


@given(st.lists(st.sampled_from(CARDS)), POLICIES)
def test_one_player_wins_without_a_round(deck, policies):
    game = started(1, deck, policies)
    assert (game.outcome.winners, game.state.round, cards_in(game)) == ([0], 0, Counter(deck))


@given(st.lists(st.sampled_from(CARDS), max_size=8), st.integers(1, 90), POLICIES)
def test_players_beyond_the_cards_never_flip_or_score(deck, extra, policies):
    game = started(len(deck) + extra, deck, policies)
    while not game.outcome:
        assert max(game.to_act) < len(deck)
        flip_round(game)
    assert not any(game.outcome.scores[len(deck) :])


@given(st.integers(2, 6), st.integers(1, 6), POLICIES)
def test_when_every_round_is_tied_everyone_shares_the_win(seats, each, policies):
    game = started(seats, ["7C"] * seats * each, policies)
    assert finish(game).winners == list(range(seats))
    assert not any(player.rounds for player in game.state.players)


@given(st.integers(2, 5), st.lists(FEW_RANKS, min_size=4, max_size=20), POLICIES)
def test_duplicate_ranks_lose_no_card(seats, deck, policies):
    game = started(seats, deck, policies)
    while not game.outcome:
        flip_round(game)
        assert cards_in(game) == Counter(deck)


def test_a_game_ends_as_a_cycle_at_the_first_repeated_position_and_never_otherwise():
    endings = Counter()
    for seed in range(200):
        tie = ("highest_unique", "carry", "split", "playoff")[seed % 4]
        options = {"deck": ["2C", "2D", "5C", "9H", "9S", "AS"], "tie": tie, "winnings": "recycle"}
        game = Game("high-card", 2 + seed // 4 % 2, options, seed)
        game.start()
        state, seen = game.state, []
        while not (game.outcome and game.outcome.reason == "exhausted"):
            hands = [player.hand.cards for player in state.players]
            flippers = state.playoff or [seat for seat, hand in enumerate(hands) if hand]
            position = plain([hands, state.pot.cards, flippers])
            assert (position in seen) == bool(game.outcome)
            if game.outcome:
                break
            seen.append(position)
            flip_round(game)
        endings[game.outcome.reason] += 1
    assert set(endings) == {"cycle", "exhausted"}


def test_work_grows_with_the_cards_alone():
    base = lines_run(seats=4, decks=1)
    assert lines_run(seats=4, decks=10) < 11 * base
    assert lines_run(seats=40, decks=10) < 11 * base


def test_a_recycled_round_costs_no_more_with_ten_times_the_deck():
    def rounds(decks):
        return lines_run(4, decks, deal=False, winnings="recycle", max_rounds=40)

    assert rounds(40) < 1.2 * rounds(4)
