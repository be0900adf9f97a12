import copy
import pickle

import pytest

from cardhall.games.gems import Card, Player, can_purchase, purchase, purchase_all
from tests.engine.threads import race


def owning(colors):
    return [Card(color=color, cost={}) for color in colors]


@pytest.mark.parametrize(
    ("cost", "gems", "hand", "left"),
    [
        pytest.param({"W": 2, "R": 1}, {"W": 2, "R": 1}, "", {}, id="exact"),
        pytest.param({"W": 2}, {"W": 3, "G": 1}, "", {"W": 1, "G": 1}, id="with gems to spare"),
        pytest.param({}, {}, "", {}, id="free"),
        pytest.param({"W": 0}, {"B": 1}, "", {"B": 1}, id="a cost of zero"),
        pytest.param({"W": 3}, {"W": 3}, "W", {"W": 1}, id="discount below the cost"),
        pytest.param({"W": 2}, {"W": 1}, "WW", {"W": 1}, id="discount equal to the cost"),
        pytest.param({"W": 1}, {"W": 1}, "WWW", {"W": 1}, id="discount above the cost"),
        pytest.param({"W": 4, "R": 1}, {"W": 2}, "WWR", {}, id="two white cards and a red"),
    ],
)
def test_a_purchase_pays_the_cost_less_discounts(cost, gems, hand, left):
    card, player = Card(color="B", cost=cost), Player(gems=gems, hand=owning(hand))
    assert can_purchase(card, player) is True
    assert player.gems == gems
    assert purchase(card, player) is True
    assert player.gems == left
    assert player.hand == [*owning(hand), card]


@pytest.mark.parametrize(
    ("cost", "gems", "hand"),
    [
        pytest.param({"W": 2, "R": 2}, {"W": 2, "R": 1}, "", id="short by one"),
        pytest.param({"W": 1, "G": 1}, {"W": 5}, "", id="a missing colour"),
        pytest.param({"W": 4}, {"W": 2}, "W", id="short even with a discount"),
        pytest.param({"W": 1, "R": 1}, {}, "WWW", id="an excess discount pays for nothing else"),
        pytest.param({"B": 1}, {}, "", id="a card does not discount itself"),
    ],
)
def test_a_failed_purchase_changes_nothing(cost, gems, hand):
    card, player = Card(color="B", cost=cost), Player(gems=gems, hand=owning(hand))
    assert can_purchase(card, player) is False
    assert purchase(card, player) is False
    assert (dict(player.gems), player.hand) == (gems, owning(hand))


def test_a_plain_mapping_of_gems_serves_as_a_player():
    card = Card(color="W", cost={"W": 2})
    assert can_purchase(card, {"W": 2})
    assert not can_purchase(card, {"R": 2})
    with pytest.raises(TypeError, match="needs a Player"):
        purchase(card, {"W": 2})


def test_a_colour_that_is_not_mentioned_reads_as_zero():
    assert Player().gems["Y"] == Card(color="W", cost={"W": 1}).cost["Y"] == 0
    assert Card(color="W", cost={"W": 1, "R": 0}) in {Card(color="W", cost={"W": 1})}


@pytest.mark.parametrize(
    "counts", [{"W": -1}, {"W": 1.0}, {"W": True}, {"W": "1"}, {"P": 1}, {"wild": 1}, [1]]
)
def test_bad_counts_are_refused_wherever_they_enter(counts):
    with pytest.raises(ValueError):
        Card(color="W", cost=counts)
    with pytest.raises(ValueError):
        Player(gems=counts)
    with pytest.raises(ValueError):
        can_purchase(Card(color="W", cost={}), counts)
    with pytest.raises(ValueError):
        Player().gems = counts


def test_an_unknown_card_colour_is_refused():
    with pytest.raises(ValueError, match="'P' is not a colour"):
        Card(color="P", cost={})


def test_gems_can_be_added_but_not_overdrawn():
    player = Player()
    player.gems["W"] += 2
    with pytest.raises(ValueError, match="zero or more"):
        player.gems["W"] -= 3
    assert player.gems == {"W": 2}


def test_a_card_cannot_be_changed():
    cost = {"W": 1}
    card = Card(color="W", cost=cost)
    cost["W"] = 9
    with pytest.raises(AttributeError):
        card.color = "R"
    with pytest.raises(TypeError):
        card.cost["W"] = 0
    assert card.cost == {"W": 1}


def test_a_player_leaves_the_callers_gems_and_list_alone():
    gems, hand = {"W": 1}, []
    assert purchase(Card(color="W", cost={"W": 1}), Player(gems=gems, hand=hand))
    assert (gems, hand) == ({"W": 1}, [])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda player: pickle.loads(pickle.dumps(player))])
def test_a_copied_player_spends_their_own_gems(clone):
    player = Player(gems={"W": 1}, hand=owning("W"))
    assert purchase(Card(color="R", cost={"W": 2}), clone(player))
    assert player.gems == {"W": 1}


def test_a_basket_is_bought_in_order_and_all_or_none():
    white, dear = Card(color="W", cost={"R": 1}), Card(color="B", cost={"W": 2})
    player = Player(gems={"R": 1, "W": 1})
    assert not purchase_all([dear, white], player)
    assert (player.gems, player.hand) == ({"R": 1, "W": 1}, [])
    assert purchase_all(iter([white, dear]), player)
    assert (player.gems, player.hand) == ({}, [white, dear])


def test_a_basket_with_something_else_in_it_buys_nothing():
    player = Player(gems={"W": 1})
    with pytest.raises(TypeError, match="is not a"):
        purchase_all([Card(color="R", cost={"W": 1}), "c01"], player)
    assert (player.gems, player.hand) == ({"W": 1}, [])


@pytest.mark.parametrize("basket_size", [1, 2])
def test_threads_that_share_a_player_spend_no_gem_twice(basket_size):
    basket = [Card(color="B", cost={"W": 1, "R": 1})] * basket_size
    player = Player(gems={"W": 201, "R": 200})
    sales = race(8, lambda _: sum(purchase_all(basket, player) for _ in range(40)))
    assert sum(sales) * basket_size == len(player.hand) == 200
    assert player.gems == {"W": 1}
