"""Links and codes as people paste them, and addresses that lead nowhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import press

PASTED = {
    "k7qf2m": "K7QF2M",
    "K7QF2M.": "K7QF2M",
    "Room K7QF2M": "K7QF2M",
    "the code is “K7Q-F2M”, see you": "K7QF2M",
    "K 7 Q F 2 M": "K7QF2M",
    "_K7Q\u200bF2M_": "K7QF2M",
    "\uff2b\uff17\uff31\uff26\uff12\uff2d\u3002": "K7QF2M",
    "Join me at 223344 (https://bcdfgh.example/cards/r/K7QF2M?replay), 100% fun!": "K7QF2M",
    "https://cards.example/r/%EF%BC%AB7QF2M%29": "K7QF2M",
    "Room K7QFOM.": "K7QFOM",
    "come and play with us": None,
    "https://cards.example/": None,
    "/r/": None,
    "": None,
}


@pytest.mark.slow
def test_a_code_is_found_in_whatever_is_pasted(visitor):
    north = visitor("North")
    room, page = north.make_room("gems"), north.open()
    read = "async (texts) => texts.map((await import('./static/lib/urls.js')).roomInText)"
    assert dict(zip(PASTED, page.evaluate(read, list(PASTED)), strict=True)) == PASTED

    page.get_by_label("Invited to a game?").fill(f"Room {room}.")
    press(page, "Join")
    expect(page.locator(".room-code")).to_have_text(room)
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room)
    for pasted in (f"{room}).", f"Room {wide}"):
        expect(north.open(pasted).locator(".room-code")).to_have_text(room)
        expect(page).to_have_url(f"{north.site}/r/{room}")

    north.expect_errors("status of 404")
    page.goto(f"{north.site}/no/such/place")
    expect(page.locator("h1")).to_have_text("No such page")
    page.get_by_role("link", name="Back to the games").click()
    expect(page).to_have_url(f"{north.site}/")
