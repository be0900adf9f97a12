"""Games that have nothing but a layout, played by clicking."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.layout_table import Seated, assert_fits_a_laptop_and_a_phone, expect_prompt, play
from tests.browser.visitor import DESKTOP, PHONE, press, start_game
from tests.support.server import Server

GAMES = Path(__file__).parents[1] / "plugins" / "games"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = [flag for game in ("golf", "lanterns", "wager") for flag in ("--game", str(GAMES / f"{game}.py"))]
    with Server(tmp_path_factory.mktemp("layouts"), *flags) as running:
        yield running


def at_random():
    rng = Random(1)
    return lambda state: rng.choice(state["legal"])


def assert_hearts_ended(page, state, target):
    scores = state["outcome"]["scores"]
    assert max(scores) >= target
    expect(page.locator(".result")).to_contain_text(f"reached {target}. The lowest score wins.")
    press(page, "See the table")
    expect(page.locator(".felt-summary tbody tr:last-child td")).to_have_text([*map(str, scores)])
    press(page, "Scores")
    expect(page.locator("dialog tbody tr")).to_have_count(len(state["view"]["sheet"]) + 1)


@pytest.mark.soak
def test_four_browsers_play_hearts(visitor, soak):
    sizes = {"North": PHONE, "East": DESKTOP, "South": PHONE, "West": DESKTOP}
    players = [visitor(name, viewport=size) for name, size in sizes.items()]
    room = start_game("hearts", *players, seed="four")
    tables = [Seated(player, room) for player in players]
    state = play(tables, at_random(), lambda state: soak(state["view"]["tricks_in_game"] > 0, False))
    if state["outcome"]:
        assert_hearts_ended(tables[0].page, state, 100)
    else:
        press(tables[1].page, "Last trick")
        expect(tables[1].page.get_by_role("group", name="Last trick").locator("[data-card]")).to_have_count(4)


@pytest.mark.soak
@pytest.mark.slow
def test_hearts_is_played_against_bots_with_cards_that_fly(visitor, soak):
    north = visitor("North", viewport=PHONE, reduced_motion="no-preference")
    room = north.make_room("hearts", 4, seed="bots", options={"target": soak(1, 100)})
    north.command(room, "join")
    for _ in range(3):
        north.command(room, "add_bot", level="easy")
    north.command(room, "start")
    table = Seated(north, room)
    assert_hearts_ended(table.page, play([table], at_random()), soak(1, 100))


def test_a_solitaire_is_played_from_its_columns_and_its_stock(visitor):
    north = visitor("North", viewport=PHONE)
    table = Seated(north, start_game("golf", north, seed="golf"))
    state = play([table], lambda state: state["legal"][0], lambda state: len(state["view"]["waste"]) > 6)
    assert state["view"]["stock"] < 16 and sum(map(len, state["view"]["columns"])) < 35
    expect(table.page.locator(".as-column .playing-card")).to_have_count(
        sum(map(len, state["view"]["columns"]))
    )
    assert_fits_a_laptop_and_a_phone(table.page)


def test_partners_point_at_each_others_cards_and_play_their_own_unseen(visitor):
    north, south = visitor("North", viewport=PHONE), visitor("South")
    room = start_game("lanterns", north, south)
    pointer, lighter = Seated(north, room), Seated(south, room)
    expect(lighter.page.locator(".felt-held .face-down")).to_have_count(3)
    expect(
        pointer.page.get_by_role("group", name="South, your partner").locator("[data-card]")
    ).to_have_count(3)

    pointer.make({"type": "point", "at": 1, "place": 2})
    card = pointer.state["private"]["hands"][1][2]
    expect(lighter.page.locator(".felt-said")).to_have_text("Pointed at a card of South")
    expect(lighter.page.locator(".felt-held").last.locator("[data-card]")).to_have_attribute(
        "data-card", card
    )
    lighter.make({"type": "light", "place": 2})
    assert lighter.state["view"]["spent"] == [card]


def test_a_bet_is_picked_from_its_range_and_a_fold_is_chosen_ahead(visitor):
    north, south = visitor("North", viewport=PHONE), visitor("South")
    room = start_game("wager", north, south)
    bettor, folder = Seated(north, room), Seated(south, room)
    page, buttons = bettor.page, bettor.page.locator(".felt-buttons button")
    expect(buttons).to_have_text(["Fold", "Bet 1"])
    press(page, "Half")
    page.get_by_role("slider", name="Bet").press("ArrowRight")
    expect(buttons).to_have_text(["Fold", "Bet 501"])
    page.get_by_label("Bet: amount").fill("5000")
    expect(buttons).to_have_text(["Fold", "Bet 1,000"])

    press(folder.page, "Fold")
    bettor.make({"type": "bet", "chips": 37})
    expect(page.locator(".felt-summary")).to_contain_text("North won")
    press(page, "Continue")
    expect(page.locator(".felt-summary")).to_have_count(0)

    # The choice was for one round only.
    bettor.make({"type": "bet", "chips": 37})
    expect_prompt(folder.page, "Bet or fold")
    expect(folder.page.locator(".felt-bet")).to_have_text("Bet 37")
    page.locator(".felt-held").click()
    expect_prompt(page, "t your turn.")
