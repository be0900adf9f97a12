import pytest

from cardhall.bots.statistics import Bin, histogram, wilson_interval, win_shares


@pytest.mark.parametrize(("wins", "games"), [(1, 29), (15, 148), (50, 100), (7.5, 10)])
def test_each_end_of_an_interval_is_1_96_standard_errors_from_the_rate(wins, games):
    scores = [(wins / games - p) / (p * (1 - p) / games) ** 0.5 for p in wilson_interval(wins, games)]
    assert scores == pytest.approx([1.96, -1.96], abs=1e-3)


def test_an_interval_stays_between_0_and_1():
    assert (wilson_interval(0, 20)[0], wilson_interval(20, 20)[1], wilson_interval(0, 0)) == (0, 1, (0, 1))
    with pytest.raises(ValueError, match="3 wins"):
        wilson_interval(3, 2)


def test_rivals_divide_a_win_and_partners_do_not():
    assert win_shares([0, 2], teams=range(3)) == [0.5, 0, 0.5]
    assert win_shares([0, 2], teams=[0, 1, 0, 1]) == [1, 0, 1, 0]
    assert win_shares([], teams=range(2)) == [0, 0]


def test_a_histogram_counts_every_value_and_keeps_its_gaps():
    assert histogram([1, 2, 2, 6], most_bins=3) == [Bin(1, 2, 3), Bin(3, 4, 0), Bin(5, 6, 1)]
    assert histogram([5, 5]) == [Bin(5, 5, 2)]
