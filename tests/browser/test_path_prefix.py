"""The page inside someone else's app. The `visitor` fixture fails on any request outside the prefix."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import press


@pytest.mark.slow
def test_a_game_is_started_and_reloaded_under_a_path_prefix(visitor, site, mounted_hall):
    page = visitor().open()
    press(page.get_by_role("article", name="Gems", exact=True), "Play a bot")
    expect(page).to_have_url(re.compile(rf"^{site}/r/\w+$"))
    expect(page).to_have_title(re.compile("Your turn"))
    page.reload()
    expect(page.locator(".table-root [data-seat]")).to_have_count(2)
    page.get_by_role("link", name="cardhall home").click()
    expect(page).to_have_url(f"{site}/")
    expect(page.get_by_role("link", name="Return")).to_be_visible()
