"""Real Chromium, under a host name that browsers do not treat as a secure origin."""

import os
import shutil

import pytest

from tests.browser.mounted_hall import MountedHall
from tests.browser.visitor import DESKTOP, HOST, Visitor
from tests.support.server import Server

sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")

PATIENCE_MS = 30_000
# The headless shell is the same engine without the browser around it, and opens pages much sooner.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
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


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared-server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """Gives the test's visitors an empty server, for when other tests' public rooms would show."""
    with Server(tmp_path / "server") as running:
        yield running


@pytest.fixture
def server(request):
    """Tests share one process, as starting it takes longer than most of them. They may restart it."""
    chosen = request.getfixturevalue(
        "own_server" if "own_server" in request.fixturenames else "shared_server"
    )
    if not chosen.running:
        chosen.start()
    return chosen


@pytest.fixture
def mounted_hall(tmp_path):
    """Sends the test's visitors to a hall in this process, whose time passes only by `advance`."""
    with MountedHall(tmp_path / "hall.db") as hall:
        yield hall


@pytest.fixture
def site(request):
    """The address of the page, with no slash at the end."""
    if "mounted_hall" in request.fixturenames:
        return request.getfixturevalue("mounted_hall").site
    return f"http://{HOST}:{request.getfixturevalue('server').port}"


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
