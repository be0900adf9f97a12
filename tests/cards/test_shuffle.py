from collections import Counter

import pytest

from cardhall.cards import Shuffler, commitment_to
from cardhall.cards.shuffle import _below


def shuffled(rng, cards="ABCDEFGHIJKLMNOP"):
    cards = list(cards)
    rng.shuffle(cards)
    return "".join(cards)


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment_to("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_seed_and_all_the_entropy_and_their_boundaries_matter():
    keys = [
        ("a", []),
        ("b", []),
        ("a", [""]),
        ("a", ["bc"]),
        ("ab", ["c"]),
        ("a", ["b", "c"]),
        ("a", ["c", "b"]),
    ]
    assert len({shuffled(Shuffler(*key)) for key in keys}) == len(keys)


def test_each_shuffle_differs_from_the_last_and_is_recorded():
    rng = Shuffler("a")
    first, second = shuffled(rng), shuffled(rng)
    assert first != second
    assert rng.history == [list(first), list(second)]


def test_the_order_of_the_cards_beforehand_does_not_matter():
    assert shuffled(Shuffler("a"), "ABCDEF") == shuffled(Shuffler("a"), "FBDCEA")


def test_every_order_is_about_equally_likely():
    orders = Counter(shuffled(Shuffler(str(seed)), "ABCD") for seed in range(4800))
    chi_squared = sum((count - 200) ** 2 / 200 for count in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # The 99.9th percentile with 23 degrees of freedom.


def test_a_word_that_would_favour_low_picks_is_passed_over():
    assert _below(3, iter([2**32 - 1, 5])) == 2
    assert _below(3, iter([2**32 - 3, 5])) == 1


def test_cards_with_no_text_of_their_own_cannot_be_shuffled():
    with pytest.raises(TypeError, match="__str__"):
        Shuffler("a").shuffle([object(), object()])
