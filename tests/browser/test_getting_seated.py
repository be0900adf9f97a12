"""From the home page or an invite link to a seat."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, press, start_game


def tile(page, title="Gems"):
    return page.get_by_role("article", name=title, exact=True)


def seated(page):
    return page.locator(".waiting-room .seats strong")


def test_a_room_is_made_shared_joined_and_started(visitor):
    north, south, east = visitor(), visitor(viewport=PHONE), visitor("East")
    host = north.open()
    press(tile(host), "Play with friends")
    host.get_by_label("Your name").fill("North")
    host.get_by_role("radio", name="3").check()
    host.get_by_label("Points to win").fill("7")
    host.get_by_label("Draw seats by lot").uncheck()
    press(host, "Make the room")
    expect(seated(host)).to_have_text(["North"])
    expect(host.get_by_role("button", name="Start the game")).to_be_disabled()

    assert host.evaluate("navigator.clipboard") is None
    press(host, "Copy link")
    host.get_by_label("Message").press("ControlOrMeta+v")
    link = host.get_by_label("Message").input_value()
    assert link == host.url
    room = link.rsplit("/", 1)[1]

    south.page.goto(link)
    south.page.get_by_label("Your name").fill("Sou")
    east.open().get_by_label("Invited to a game?").fill(room.lower())
    press(east.page, "Join")
    expect(seated(south.page)).to_have_text(["North", "East"])
    south.page.keyboard.type("th\n")
    expect(seated(host)).to_have_text(["North", "East", "South"])

    press(host, "Start the game")
    expect(host).to_have_title(re.compile("Your turn"))
    expect(host.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    expect(south.page.locator(".table-root [data-seat]")).to_have_count(3)
    assert "Your turn" not in south.page.title()
    assert east.state(room)["options"]["target"] == 7


def test_one_click_starts_a_game_against_a_bot_which_the_home_page_lists(visitor):
    page = visitor().open()
    press(tile(page), "Play a bot")
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator(".log")).to_contain_text("Easy bot joined the table.")
    page.get_by_role("link", name="cardhall home").click()
    page.get_by_role("region", name="Your games").get_by_role("link", name="Return").click()
    expect(page).to_have_title(re.compile("Your turn"))


def test_a_public_table_is_joined_from_the_list_and_the_deal_is_remembered(own_server, visitor):
    north, south = visitor("North"), visitor("South")
    north.make_room("gems")
    room = north.make_room("gems", public=True)
    north.command(room, "join")
    page = south.open()
    page.get_by_role("region", name="Open tables").get_by_role("link").click()
    expect(seated(page)).to_have_text(["North", "South"])

    north.command(room, "abort")
    record = north.api("GET", f"rooms/{room}/record")
    kept = page.evaluate(f"JSON.parse(localStorage['cardhall:/:deal:{room}'])")
    assert kept == {
        "commitment": record["commitment"],
        "entropy": [record["entries"][2]["command"]["entropy"]],
    }


def test_the_host_fills_and_frees_seats(visitor):
    north, south = visitor("North"), visitor("South")
    room = north.make_room("gems", 3)
    south.command(room, "join")
    page = north.open(room)
    press(page, "Take a seat")
    press(page, "Add a bot")
    expect(seated(page)).to_have_text(["South", "North", "Easy bot"])
    press(page, "Remove South")
    press(page.get_by_role("dialog"), "Remove")
    press(page, "Leave seat")
    expect(seated(page)).to_have_text(["Easy bot"])


def test_an_unknown_room_is_explained_and_a_pasted_link_leads_on(visitor, site):
    north = visitor("North")
    room = north.make_room("gems")
    north.expect_errors("404")
    page = north.open("ZZZZZZ")
    expect(page.get_by_role("heading", name="No such room")).to_be_visible()
    page.get_by_label("Invited to a game?").fill(f"Come and play: {site}/r/{room}")
    press(page, "Join")
    expect(seated(page)).to_have_text(["North"])
    page.goto(f"{site}/t/{room}")
    expect(page).to_have_url(f"{site}/r/{room}")


def test_a_token_that_the_server_does_not_know_is_dropped(visitor):
    room = start_game("gems", visitor("North"), visitor("South"))
    stranger = visitor()
    stranger.remember({"player": "p_0", "name": "West", "token": "from-another-database"})
    page = stranger.open(room)
    expect(page.get_by_role("heading", name="This server no longer knows you")).to_be_visible()
    expect(page.locator(".notice")).to_contain_text("signed out from another device")
    press(page, "Carry on")
    expect(page.locator(".standing")).to_have_text("You are watching")


def test_the_page_works_where_storage_is_blocked(visitor):
    north = visitor()
    north.context.add_init_script("""
        for (const area of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, area, {get() { throw new DOMException("", "SecurityError"); }});
        }""")
    page = north.open()
    press(page, "Switch between light and dark")
    press(tile(page), "Play a bot")
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
