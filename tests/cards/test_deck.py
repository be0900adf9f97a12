from random import Random

import pytest

from cardhall.cards import STANDARD_CARDS, Deck, EmptyDeck, Hand, Shuffler


def test_cards_come_off_the_top_until_the_deck_is_empty():
    deck = Deck("ab")
    deck.put_under("c")
    assert [deck.draw(), deck.deal(), len(deck), deck.draw()] == ["a", "b", 1, "c"]
    with pytest.raises(EmptyDeck):
        deck.draw()


@pytest.mark.parametrize("rng", [Shuffler, Random])
def test_a_shuffle_reorders_the_52_as_its_seed_decides(rng):
    decks = [Deck(), Deck(), Deck()]
    for deck, seed in zip(decks, "aab", strict=True):
        deck.shuffle(rng(seed))
    assert decks[0] == decks[1] != decks[2]
    assert sorted(decks[0]) == sorted(STANDARD_CARDS)


def test_a_deal_goes_round_one_card_at_a_time():
    assert Deck("abcde").deal(2) == [Hand("ace"), Hand("bd")]
    deck = Deck("abcde")
    assert (deck.deal(2, each=2), deck.cards) == ([Hand("ac"), Hand("bd")], ["e"])


@pytest.mark.parametrize(
    ("players", "each", "error"), [(2, 2, EmptyDeck), (0, 1, ValueError), (1, -1, ValueError)]
)
def test_an_impossible_deal_takes_no_card(players, each, error):
    deck = Deck("abc")
    with pytest.raises(error):
        deck.deal(players, each)
    assert deck == Deck("abc")


@pytest.mark.parametrize("holder", [Deck, Hand])
def test_the_lists_that_go_in_and_come_out_are_copies(holder):
    given = ["a", "b"]
    held = holder(given)
    given.clear()
    held.cards.clear()
    assert held.cards == ["a", "b"]


def test_a_hand_gives_up_one_copy_of_a_card_and_only_one_that_it_holds():
    hand = Hand("ab")
    hand.add("a")
    hand.remove("a")
    with pytest.raises(ValueError, match="z is not in this hand"):
        hand.remove("z")
    assert (list(hand), len(hand), "a" in hand) == (["b", "a"], 2, True)
