"""The example app in examples/club, played through as its members would."""

import importlib
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect

from cardhall.web.serving import UVICORN_SETTINGS
from tests.browser.layout_table import expect_prompt
from tests.browser.visitor import HOST, PHONE, press


@pytest.fixture
def heard():
    return threading.Event()


@pytest.fixture
def site(tmp_path, monkeypatch, heard):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples/club")

    class Club(importlib.import_module("club").Club):
        def on_finished(self, room, record, result):
            for _ in range(2):  # As after a crash.
                super().on_finished(room, record, result)
            heard.set()

    club = Club(tmp_path)
    server = uvicorn.Server(uvicorn.Config(club.app, log_config=None, **UVICORN_SETTINGS))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://{HOST}:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def log_in(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Log in")


def test_a_challenge_is_played_and_reported_and_the_page_follows_the_login(visitor, site, heard):
    north, south = visitor(), visitor(viewport=PHONE)
    for name in ("<b>South", "North"):
        north.context.clear_cookies()
        log_in(north.open(), name)
    north.page.get_by_label("Game").select_option("High Card")
    press(north.page, "Challenge")
    expect(north.page.locator(".waiting-room")).to_contain_text("Waiting for <b>South.")
    expect(north.page).to_have_title("High Card · The Card Club")
    expect(north.page.locator(".top-bar")).to_have_css("background-color", "rgb(70, 22, 43)")
    room = north.page.url

    south.page.goto(room)
    expect(south.page.locator("main")).to_contain_text("Sign in to see this game.")
    south.page.get_by_role("link", name="Sign in").click()
    log_in(south.page, "<b>South")
    expect_prompt(south.page, "Flip your top card")
    assert south.page.url == room

    # Another tab changes the login, and the first finds out as it comes to the front.
    table, other = south.page, south.context.new_page()
    other.goto(f"{site}/login")
    log_in(other, "West")
    expect(other.get_by_role("heading", name="Hello, West")).to_be_visible()
    table.evaluate("dispatchEvent(new Event('focus'))")
    expect(table.locator(".standing")).to_contain_text("You are watching")
    expect(table.get_by_role("button", name="Flip", exact=True)).to_have_count(0)
    other.goto(f"{site}/login?next=/cards/")
    log_in(other, "<b>South")
    expect(other.locator(".who")).to_have_text("<b>South")
    expect(other.get_by_role("link", name="Return")).to_be_visible()
    expect(other.locator(".no-games")).to_contain_text("This site sets up your games")
    for refused in ("Keep your games safe", "Play a bot", "Hold a tournament"):
        expect(other.get_by_role("button", name=refused)).to_have_count(0)
    other.close()

    for _ in range(3):
        for page in (north.page, table):
            press(page, "Flip")
    result = north.page.locator(".result h2")
    winner = {"You win!": "North", "<b>South wins": "<b>South"}.get(result.inner_text(), "A draw")
    expect(north.page.get_by_role("button", name="Rematch")).to_have_count(0)
    assert heard.wait(30)
    north.page.get_by_role("link", name="Back to The Card Club").click()
    expect(north.page.get_by_role("cell")).to_have_text(
        ["", "High Card", "North and <b>South", winner, "Replay"]
    )
    north.page.get_by_role("link", name="Replay").click()
    expect(north.page.locator(".replay-actions").get_by_role("button")).to_have_text(["Check the deal"])

    # Playwright turns off the cache from which Back takes a page, so these events stand in for it.
    table.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    assert table.inner_text("body") == ""
    table.evaluate("fetch('/logout', {method: 'POST'}).then(() => {})")
    table.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(table.locator("main")).to_contain_text("Sign in to see this game.")
