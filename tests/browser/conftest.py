"""Real Chromium, under a host name that browsers do not treat as a secure origin."""

import os
import shutil

import pytest

from tests.browser.visitor import DESKTOP, HOST, Visitor

sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")

PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    sync_api.expect.set_options(timeout=PATIENCE_MS)
    with sync_api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program,
            args=[
                f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
                "--disable-background-networking",
                "--no-proxy-server",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def site(server):
    """The address of the page, with no slash at the end."""
    return f"http://{HOST}:{server.port}"


@pytest.fixture
def visitor(browser, site):
    """Makes a `Visitor`: one person's browser. With a name, they are already signed in."""
    visitors = []

    def arrive(name=None, *, viewport=DESKTOP, **settings):
        context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **settings})
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(context, site, name))
        return visitors[-1]

    yield arrive
    faults = [fault for each in visitors for fault in each.faults()]
    for each in visitors:
        each.context.close()
    assert not faults
