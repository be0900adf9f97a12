import pytest

from cardhall.engine import Game, Refusal
from cardhall.engine.schemas import json_schema
from cardhall.games.gems import GemRush, Gems
from tests.games.gems.positions import card, gems, held, player, started, table


def refusal_of(game, options):
    with pytest.raises(Refusal) as caught:
        Game(game, 2, options)
    assert caught.value.code == "bad_request"
    return caught.value.message


def test_the_defaults_are_shown_and_the_setup_is_not():
    assert started().view()["options"] == {"target": 15, "cards": None}
    rush = {"target": 15, "cards": None, "take_cooldown_ms": 3000, "time_limit_s": 600}
    assert started("gem-rush").view()["options"] == rush


@pytest.mark.parametrize("rules", [Gems, GemRush])
def test_every_option_has_a_title_and_a_description(rules):
    properties = json_schema(rules.options_type)["properties"]
    assert all(option["title"] and option["description"] for option in properties.values())


def test_listed_cards_are_dealt_first_and_the_rest_follow_shuffled():
    rows = [table(started(seed=seed, decks=[["c09", "c01"], [], ["c90"]]))["market"] for seed in "ab"]
    assert all(row[0][:2] == ["c09", "c01"] and row[2][0] == "c90" for row in rows)
    assert rows[0][0][2:] != rows[1][0][2:]


def test_preset_cards_leave_the_decks_and_count():
    game = started(cards=[[], ["c08", "c90"]], decks=[["c08", "c01"]])
    assert (table(game)["decks"], table(game)["market"][0][0]) == ([35, 26, 15], "c01")
    assert (player(game, 1)["points"], player(game, 1)["discounts"]["Y"]) == (6, 1)


def test_preset_gems_come_on_top_of_the_banks():
    game = started("gem-rush", gems=[{"B": 100, "W": 100}])
    assert (held(game), table(game)["bank"]["B"]) == ({"B": 100, "W": 100}, 4)


def test_the_catalog_as_a_custom_set_deals_the_standard_game():
    assert table(started(options={"cards": Gems().catalog()["cards"]})) == table(started())


@pytest.mark.parametrize("game", ["gems", "gem-rush"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": 15}, "goal"),
        *(({"target": target}, "target") for target in (0, True, 1.5, 10**30)),
        ({"cards": []}, "length >= 1"),
        ({"cards": [card(str(n)) for n in range(501)]}, "length <= 500"),
        ({"cards": [card("a"), card("a")]}, "'a' more than once"),
        ({"cards": [card("a" * 41)]}, "id"),
        *(({"cards": [card(id)]}, "card id") for id in (" ", "a\n", "\x1b[2J")),
        ({"cards": [card("a", color="wild")]}, "color"),
        ({"cards": [card("a", cost="*")]}, "cost"),
        ({"cards": [card("a", cost="B" * 101)]}, "cost"),
        ({"cards": [card("a", points=-1)]}, "points"),
        ({"cards": [card("a", tier=4)]}, "tier"),
        ({"cards": [card("a")], "setup": {"decks": [["c01"]]}}, "'c01', which is not in this game"),
        ({"setup": {"hands": []}}, "hands"),
        ({"setup": {"decks": [[], [], [], []]}}, "decks"),
        ({"setup": {"decks": [["c90"]]}}, "'c90' of tier 3 in tier 1"),
        ({"setup": {"decks": [["c01", "c01"]]}}, "'c01' more than once"),
        ({"setup": {"cards": [["c01"], ["c01"]]}}, "'c01' more than once"),
        ({"setup": {"cards": [["c91"]]}}, "'c91', which is not"),
        ({"setup": {"nobles": ["n11"]}}, "'n11', which is not"),
        ({"setup": {"nobles": ["n01", "n01"]}}, "'n01' more than once"),
        ({"setup": {"cards": [[], [], []]}}, "lists 3 seats, and the game has 2"),
        ({"setup": {"gems": [{}, {}, {}]}}, "lists 3 seats, and the game has 2"),
        ({"setup": {"gems": [{"B": -1}]}}, "gems"),
    ],
)
def test_bad_options_are_refused_with_their_cause(game, options, cause):
    assert cause in refusal_of(game, options)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("gems", {"setup": {"gems": [gems("B" * 10 + "*")]}}, "more than the 10"),
        ("gems", {"take_cooldown_ms": 0}, "take_cooldown_ms"),
        ("gem-rush", {"setup": {"gems": [{"B": 101}]}}, "more than 100"),
        ("gem-rush", {"setup": {"gems": [gems("*")]}}, "wild"),
        ("gem-rush", {"take_cooldown_ms": -1}, "take_cooldown_ms"),
        *(("gem-rush", {"time_limit_s": s}, "time_limit_s") for s in (0, True, float("inf"), float("nan"))),
    ],
)
def test_each_game_has_limits_of_its_own(game, options, cause):
    assert cause in refusal_of(game, options)
