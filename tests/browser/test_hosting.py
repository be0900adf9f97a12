"""What a host can do about the others, and what they are told of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_deal_check import check
from tests.browser.visitor import PHONE, from_menu, press, start_game


@pytest.mark.slow
def test_before_the_deal_a_rated_rooms_host_frees_seats_removes_and_closes(visitor):
    north, south = visitor("North", viewport=PHONE), visitor("South")
    room = north.make_room("gems", 3, rated=True, clock={"turn_s": 600})
    for each, command in [(north, "join"), (south, "join"), (north, "add_bot")]:
        each.command(room, command)
    page = north.open(room)
    panel = page.locator(".waiting-room .panel")
    expect(panel).to_contain_text("South is away.")
    expect(panel).to_contain_text("Seats are drawn by lot")
    press(page, "Remove Easy bot")
    press(page, "Free the seat of South")
    expect(panel.locator(".vacant")).to_have_count(2)

    press(south.open(room), "Take a seat")
    press(page, "Remove South")
    press(page.get_by_role("dialog"), "Remove")
    for _ in range(2):
        expect(south.page.locator(".standing")).to_contain_text("The host removed you")
        expect(south.page.get_by_role("button", name="Take a seat")).to_be_hidden()
        expect(south.page.get_by_text("Invite your friends")).to_be_hidden()
        south.page.reload()
    press(page, "Close the room")
    press(page.get_by_role("dialog"), "Close the room")
    expect(south.page.locator(".result")).to_contain_text("The host closed it before the deal.")


def test_one_who_is_covered_for_comes_back_and_one_who_resigned_is_silenced(visitor):
    north, south, east = visitor("North"), visitor("South"), visitor("East")
    room = start_game("gems", north, south, east)
    from_menu(north.open(room), "Cover for South")
    expect(south.open(room).locator(".standing")).to_contain_text("A bot has covered for you")
    press(south.page, "Take my seat back")
    expect(north.page.locator("dialog .seats strong")).to_have_text(["North", "South", "East"])
    expect(north.page.get_by_role("button", name="Cover for South")).to_be_hidden()

    south.command(room, "resign")
    press(north.page, "Silence South")
    press(north.page.get_by_role("dialog").last, "Silence")
    expect(south.page.get_by_label("Message")).to_be_disabled()
    expect(north.page.locator("dialog .seats small").nth(1)).to_have_text("resigned · silenced")


def test_a_table_of_equals_offers_nothing_of_a_hosts_and_its_draw_is_checked(visitor, mounted_hall):
    gone, north, south = visitor("Gone"), visitor("North"), visitor("South")
    room = gone.api("POST", "match", {"game": "gems", "seats": 2})["room"]
    gone.command(room, "join", ready_check=True)
    for each in (north, south):
        each.command(room, "join", entropy=each.name)
    page = north.open(room)
    press(page, "Table menu")
    expect(page.get_by_role("dialog")).to_contain_text("This table has no host")
    expect(page.locator("dialog .seats button")).to_have_count(0)
    expect(page.locator(".menu-actions button")).to_have_text(["Copy link", "Leave seat", "Resign"])
    press(page, "Close")
    south.command(room, "resign")
    assert any("dropped" in entry for entry in north.api("GET", f"rooms/{room}/record")["entries"])
    assert "Drawing the seats again gives the same order" in check(page)["passed"]
    expect(page.get_by_role("button", name="Play another game")).to_be_hidden()
    press(page, "Rematch")
    expect(page.locator(".waiting-room")).to_contain_text("Waiting for South.")
    expect(page.locator(".invitation")).to_be_hidden()
