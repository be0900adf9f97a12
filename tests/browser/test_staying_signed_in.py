"""The cookie, the recovery code, and signing other devices out."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.mounted_hall import MountedHall
from tests.browser.visitor import PHONE, Visitor, press, scrolls_sideways, start_game

RELEASE = Path(__file__).parents[1] / "storage/released/0.1.0"


def who(page):
    return page.locator(".top-bar .who")


def pick_name(page, name):
    press(page, "Pick a name")
    page.get_by_label("Your name").fill(name)
    press(page, "Save")
    expect(who(page)).to_have_text(name)


def erase_storage(page):
    page.evaluate("localStorage.clear(); sessionStorage.clear(); localStorage.seeded = true")


def test_a_player_of_the_last_release_gets_the_cookie_and_outlives_the_storage(browser, tmp_path):
    with closing(sqlite3.connect(tmp_path / "hall.db")) as db:
        db.executescript((RELEASE / "sqlite.sql").read_text())
    stored = json.loads((RELEASE / "answers.json").read_text())["known"]["players"]["N"]
    with MountedHall(tmp_path / "hall.db") as hall, browser.new_context() as context:
        north = Visitor(context, hall.site)
        north.remember(stored)
        with north.page.expect_response("**/browser/session"):
            page = north.open()
        erase_storage(page)
        page.reload()
        expect(who(page)).to_have_text(stored["name"])
        expect(page.get_by_role("region", name="Your games")).to_be_visible()
        [cookie] = context.cookies()
        assert (cookie["httpOnly"], cookie["path"]) == (True, "/club/cards/api/browser")
        assert not north.faults()


@pytest.mark.slow
def test_halls_on_other_ports_and_under_other_prefixes_keep_their_own_players(browser, tmp_path):
    with (
        MountedHall(tmp_path / "a.db", beside={"/club/cards/more": tmp_path / "b.db"}) as first,
        MountedHall(tmp_path / "c.db") as second,
        browser.new_context() as context,
    ):
        page = context.new_page()
        names = {first.site: "North", f"{first.site}/more": "East", second.site: "South"}
        for site, name in names.items():
            page.goto(f"{site}/")
            pick_name(page, name)
        for site, name in names.items():
            page.goto(f"{site}/")
            erase_storage(page)
            page.reload()
            expect(who(page)).to_have_text(name)


def test_a_cookie_that_could_not_be_asked_is_not_lost_to_a_new_player(visitor):
    north = visitor()
    north.expect_errors("ERR_FAILED")
    page = north.open()
    pick_name(page, "North")
    erase_storage(page)
    page.route("**/browser/session", lambda route: route.abort(), times=1)
    page.reload()
    press(page, "Pick a name")
    page.get_by_label("Your name").fill("Somebody")
    press(page, "Save")
    expect(who(page)).to_have_text("North")


def test_a_recovery_code_brings_a_player_back(visitor):
    north, phone = visitor("North"), visitor(viewport=PHONE)
    start_game("gems", north, visitor("South"))
    press(north.open(), "Keep your games safe")
    press(north.page, "Make a code")
    code = north.page.get_by_role("dialog", name="Your recovery code").locator("code").inner_text()

    phone.expect_errors("401")
    page = phone.open()
    press(page, "Played here before?")
    page.get_by_role("textbox", name="Recovery code").fill("A" * 24)
    press(page, "Sign in")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("That code is wrong")
    assert not scrolls_sideways(page)
    page.get_by_role("textbox", name="Recovery code").fill(code.lower().replace("-", " "))
    press(page, "Sign in")
    expect(who(page)).to_have_text("North")
    expect(page.get_by_role("region", name="Your games")).to_be_visible()


def test_signing_out_ends_a_device_with_the_same_token_and_spares_this_browsers_tabs(visitor, site):
    north, copy = visitor("North"), visitor()
    copy.remember({"player": north.player, "name": "North", "token": north.token})
    room = start_game("gems", north, visitor("South"))
    tab = north.context.new_page()
    tab.goto(f"{site}/r/{room}")
    for page in (tab, copy.open(room)):
        expect(page).to_have_title("▶ Your turn · Gems · cardhall")
    north.expect_errors("401")
    press(north.open(), "North")
    press(north.page, "Sign out other devices")
    press(north.page, "Sign them out")
    expect(north.page.locator(".toast")).to_contain_text("signed out")

    press(copy.page, "Carry on")
    expect(copy.page.locator(".standing")).to_have_text("You are watching")
    expect(who(copy.open())).to_have_text("Pick a name")
    expect(tab).to_have_title("▶ Your turn · Gems · cardhall")
    erase_storage(north.page)
    expect(who(north.open())).to_have_text("North")
