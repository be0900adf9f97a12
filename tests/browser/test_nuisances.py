"""Muting, erasing, and what the page says of the operator's commands."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, press, say, start_game
from tests.operating.tools import cardhall

FLAG = "\U0001f1f3\U0001f1f4"


def test_a_mute_hides_a_players_chat_in_every_room_until_it_is_lifted(visitor):
    north, pest = visitor("North", viewport=PHONE), visitor(f"{FLAG} Pest")
    room, other = start_game("duel", north, pest), north.make_room("duel")
    pest.command(room, "chat", text="Before")
    page = north.open(room)
    lines = page.locator(".chat li:visible")
    press(page, "Mute")
    press(page.get_by_role("dialog"), f"Mute {pest.name}")
    press(page.get_by_role("dialog"), "Close")
    page.evaluate("scrollTo(0, 0)")
    pest.command(room, "chat", text="After")
    north.command(room, "chat", text="Mine")
    expect(lines).to_have_text(["North Mine"])
    assert page.locator(".unread").count() == 0
    assert "After" not in " ".join(page.locator("[aria-live], .toast").all_text_contents())

    # North then takes the seat from which Pest spoke.
    for kind, fields in [("join", {}), ("chat", {"text": "Elsewhere"}), ("leave", {})]:
        pest.command(other, kind, **fields)
    for each in (north, pest):
        each.command(other, "join")
    north.open(other)
    expect(page.locator(".seats .avatar").last).to_have_text(FLAG)
    expect(lines).to_have_count(0)
    press(page, "1 muted")
    press(page.get_by_role("dialog"), f"Unmute {pest.name}")
    expect(lines).to_have_text([f"{pest.name} Elsewhere"])
    expect(page.locator(".chat .mine")).to_have_count(0)


@pytest.mark.slow
def test_an_erasure_a_ban_and_a_closing_show_on_open_pages(visitor, server):
    north, zelda = visitor("North"), visitor("Zelda")
    room = start_game("duel", north, zelda)
    zelda.command(room, "chat", text="Secret")
    table = north.open(room)
    say(table, "Hello")
    expect(table.locator(".chat li")).to_have_text(["Zelda Secret", "North Hello"])
    page = zelda.open()
    page.get_by_role("button", name="Zelda").click()
    press(page, "Erase my name and chat")
    press(page.get_by_role("dialog"), "Erase them")
    expect(table.locator(".chat li")).to_have_text(["North Hello"])
    expect(table.locator(".log")).to_contain_text("Anonymous sat down.")
    expect(table.locator("main")).not_to_contain_text("Zelda")

    zelda.expect_errors("403")
    zelda.open(room)
    for words in (["ban", zelda.player], ["close", room]):
        assert cardhall(*words, "--db", server.db).returncode == 0
    expect(page.get_by_role("heading", name="You are banned")).to_be_visible()
    expect(zelda.open().get_by_role("heading", name="You are banned")).to_be_visible()
    expect(table.get_by_text("The operator of this server closed the room, so nobody wins.")).to_be_visible()
