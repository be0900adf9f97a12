"""What every page owes everyone: access, room for a finger, a small download and a strict policy."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, scrolls_sideways, start_game

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FIRST_LOAD_BYTES = 150_000

SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))"""

SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
    .filter((control) => control.checkVisibility({visibilityProperty: true}))
    .map((control) => control.closest("label") ?? control)
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML.slice(0, 120))"""

TRANSFERS = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .map((entry) => entry.transferSize)"""


def audit(page):
    """Looks at a laptop by day and a phone by night."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install`")
    page.evaluate(AXE.read_text())
    for viewport, scheme in [(DESKTOP, "light"), (PHONE, "dark")]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(SERIOUS_FAULTS) == []
        assert not scrolls_sideways(page)
    assert page.evaluate(SMALL_TARGETS) == []


def test_the_home_page_and_the_waiting_room_pass_the_audit(visitor):
    north = visitor("North")
    room = north.make_room("gems", 3)
    north.command(room, "join")
    north.command(room, "add_bot")
    expect(north.open().locator(f'a[href*="{room}"]')).to_be_visible()
    audit(north.page)
    expect(north.open(room).locator(".waiting-room .seats")).to_be_visible()
    audit(north.page)


@pytest.mark.parametrize("game", ["gems", "gem-rush", "high-card", "duel", "crazy-eights"])
def test_a_table_passes_the_audit(visitor, game):
    north, south = visitor("North"), visitor("South")
    timed = game != "gem-rush"
    room = start_game(game, north, south, seed="audit", clock={"turn_s": 600} if timed else None)
    page = north.open(room)
    expect(page.locator(".table-root [data-seat]")).to_have_count(2)
    expect(page.locator(".seat-clock:visible")).to_have_count(2 if timed else 0)
    audit(page)


@pytest.mark.parametrize("place", ["home", "gems"])
def test_the_first_load_is_small(visitor, place):
    """The `visitor` fixture sees to it that no request goes to another origin."""
    north = visitor("North")
    page = north.open(start_game("gems", north, visitor("South")) if place == "gems" else None)
    expect(page.locator("[data-seat]" if place == "gems" else "article").first).to_be_visible()
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(TRANSFERS)
    print(f"{place}: {sum(sizes)} bytes in {len(sizes)} requests")
    assert 10_000 < sum(sizes) < FIRST_LOAD_BYTES


def test_the_policy_stops_inline_code_and_other_origins(visitor, server):
    north = visitor("North")
    north.expect_errors("Content Security Policy")
    for room in (None, north.make_room("gems")):
        # Our own server, under a name that makes it another origin.
        stopped = north.open(room).evaluate(
            """(elsewhere) => new Promise((resolve) => {
                const stopped = [];
                document.addEventListener("securitypolicyviolation", ({effectiveDirective}) => {
                    if (stopped.push(effectiveDirective) === 3) resolve(stopped.sort());
                });
                setTimeout(() => resolve(stopped), 30_000);
                const script = Object.assign(document.createElement("script"), {text: "window.ran = 1"});
                document.head.append(script);
                document.body.setAttribute("style", "color: red");
                fetch(elsewhere).catch(() => {});
            })""",
            f"{server.url}/healthz",
        )
        assert stopped == ["connect-src", "script-src-elem", "style-src-attr"]
        assert north.page.evaluate("window.ran") is None
