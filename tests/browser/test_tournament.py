"""A tournament on the page, as its organiser, a player and a stranger."""

import re

from playwright.sync_api import expect

from tests.browser.test_audits import audit
from tests.browser.visitor import PHONE, press

MARKUP = "<img src=x> Cup"


def test_a_tournament_is_made_joined_and_takes_its_player_from_table_to_table(visitor):
    north, east = visitor("North"), visitor("East", viewport=PHONE)
    desk = north.open()
    press(desk, "Hold a tournament")
    desk.get_by_label("Title").fill(MARKUP)
    for game, asks_for_partners in (("Spades", True), ("Duel", False)):
        desk.get_by_role("combobox", name="Game", exact=True).select_option(label=game)
        expect(desk.get_by_role("combobox", name="Partners")).to_have_count(int(asks_for_partners))
    desk.get_by_role("combobox", name="Rounds", exact=True).select_option(label="2")
    desk.get_by_text("More settings").click()
    desk.get_by_label("Pause between rounds").select_option(label="None")
    press(desk, "Make the tournament")
    expect(desk.locator("h1")).to_have_text(MARKUP)
    link = desk.url
    expect(desk.locator(".command")).to_have_text(f"cardhall bot FILE --tournament {link}")

    east.expect_errors("404")
    phone = east.open(link[-6:])  # As if it were a room's code.
    expect(phone).to_have_url(link)
    phone.get_by_role("link", name="cardhall").first.click()
    phone.get_by_label("Invited to a game?").fill(link[-6:].lower())
    press(phone, "Join")
    press(phone, "Join the tournament")
    press(desk, "Add a bot")
    press(desk, "Start the tournament")
    expect(phone.locator(".fixture-strip")).to_contain_text(f"{MARKUP}Round 1 of 2")
    expect(phone.locator(".felt-bar.acting")).to_be_visible()
    first = phone.url
    phone.go_back()
    phone.get_by_role("link", name="Go to your table").click()
    expect(phone).to_have_url(first)

    east.command(first[-6:], "resign")
    expect(phone.locator(".fixture-strip")).to_contain_text("Round 2 of 2")
    expect(phone.locator(".felt-bar.acting")).to_be_visible()
    east.command(phone.url[-6:], "resign")
    expect(phone.locator(".result")).to_contain_text("You finished 2nd of 2, with 0 points.")
    expect(phone.get_by_role("button", name="Rematch")).to_have_count(0)
    phone.go_back()
    expect(phone.locator(".podium .place-1")).to_contain_text("Easy bot")

    press(desk, "Cross-table")
    expect(desk.get_by_role("link", name="Round 1 against East: 1 point")).to_have_attribute(
        "href", f"{first}?replay"
    )
    audit(desk)


def test_a_projector_shows_everyone_and_a_live_table_across_a_restart(visitor, server):
    north, stranger = visitor("North"), visitor(viewport={"width": 1920, "height": 1080})
    crowd = visitor()
    stranger.expect_errors("net::ERR_", "503")
    code = north.api("POST", "tournaments", {"game": "duel", "pace_s": 5})["tournament"]

    def command(kind, **fields):
        north.api("POST", f"tournaments/{code}/commands", {"type": kind, **fields})

    for _ in range(2):
        command("add_bot")
    command("start")
    wall = stranger.page
    wall.goto(f"{stranger.site}/t/{code}?projector")
    expect(wall.locator(".top-table [data-seat]")).to_have_count(2)

    server.kill()
    server.start()
    for number in range(62):
        crowd.token = crowd.api("POST", "players", {"name": f"Player {number}"})["token"]
        crowd.api("POST", f"tournaments/{code}/commands", {"type": "join"})
    expect(wall.locator(".board li")).to_have_count(64)
    expect(wall.locator(".board li").last).to_be_in_viewport(ratio=1)
    command("cancel")
    expect(wall.locator(".progress")).to_have_text(re.compile("^Cancelled"))
