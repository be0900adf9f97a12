"""The page inside someone else's app. The `visitor` fixture fails on any request outside the prefix."""

import re
import socket
import threading
from contextlib import asynccontextmanager

import pytest
import uvicorn
from playwright.sync_api import expect
from starlette.applications import Starlette

from cardhall.app import Hall
from tests.browser.visitor import HOST, press

PREFIX = "/club/cards"


@pytest.fixture
def site(tmp_path):
    @asynccontextmanager
    async def lifespan(app):
        async with Hall(db=tmp_path / "hall.db") as hall:
            app.mount(PREFIX, hall.app)
            yield

    config = uvicorn.Config(Starlette(lifespan=lifespan), ws="websockets-sansio", log_config=None)
    server = uvicorn.Server(config)
    # Requests wait in the listening socket until the app has started.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://{HOST}:{listener.getsockname()[1]}{PREFIX}"
        server.should_exit = True
        thread.join()


def test_a_game_is_started_and_reloaded_under_a_path_prefix(visitor, site):
    page = visitor().open()
    press(page.get_by_role("article", name="Gems", exact=True), "Play a bot")
    expect(page).to_have_url(re.compile(rf"^{site}/r/\w+$"))
    expect(page).to_have_title(re.compile("Your turn"))
    page.reload()
    expect(page.locator(".table-root [data-seat]")).to_have_count(2)
    page.get_by_role("link", name="cardhall home").click()
    expect(page).to_have_url(f"{site}/")
    expect(page.get_by_role("link", name="Return")).to_be_visible()
