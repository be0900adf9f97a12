"""The page's own check of a deal."""

import copy
import hashlib
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.finished_games import RECORDS, choose_file, open_record
from tests.browser.visitor import press, start_game

MANUAL = Path(__file__).parents[2] / "docs" / "fair-deal.md"
VECTOR = re.compile(r"^\| `(\w+)` \| `(\[.*\])` \| (\d) \| `(\w{64})` \| `([A-L]{12})` \|$", re.MULTILINE)

DEAL = """async ([seed, entropy, number, cards]) => {
    const { keyFor, shuffled } = await import("./static/replay/shuffle.js");
    const { hex } = await import("./static/replay/sha256.js");
    const key = keyFor(seed, entropy);
    return [hex(key), shuffled(cards, key, number).join("")];
}"""


def check(page):
    """The dialog's verdict, and its findings by status."""
    press(page, "Check the deal")
    verdict = page.locator(".deal-verdict").inner_text()
    found = {
        status: " ".join(page.locator(f"dialog li.{status}").all_inner_texts())
        for status in ("passed", "failed", "unchecked")
    }
    press(page, "Close")
    expect(page.locator("dialog")).to_have_count(0)
    return {"verdict": verdict, **found}


def test_the_page_agrees_with_the_manuals_vectors_and_with_hashlib(visitor):
    page = visitor().open()
    assert page.evaluate("crypto.subtle") is None
    vectors = VECTOR.findall(MANUAL.read_text(encoding="utf-8"))
    assert len(vectors) == 4
    for seed, entropy, number, key, order in vectors:
        assert page.evaluate(DEAL, [seed, json.loads(entropy), int(number), list("LKJIHGFEDCBA")]) == [
            key,
            order,
        ]

    # The last two sort the other way round by UTF-16 unit.
    cards = [*"ABCDEFGHIJ", "\uffee", "\U0001f0a1"]
    expected = "EKALBCIDHJGF".replace("K", cards[10]).replace("L", cards[11])
    assert page.evaluate(DEAL, ["abc", [], 0, cards])[1] == expected

    texts = ["x" * length for length in range(200)] + ["süd" * 1000]
    hashes = "async (texts) => texts.map((await import('./static/replay/shuffle.js')).commitmentTo)"
    assert page.evaluate(hashes, texts) == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_an_honest_deal_passes_and_each_kind_of_tampering_fails(visitor):
    north, south = visitor("North"), visitor("South")
    room = north.make_room("gems", 4, draw_seats=True)
    north.expect_errors("status of 422")
    page = north.open()
    page.evaluate("async (room) => (await import('./static/room/arrival.js')).goAndSit(room)", room)
    expect(page.locator(".log")).to_contain_text("North sat down")
    south.command(room, "join", entropy="south")
    for command, fields in [
        ("add_bot", {}),
        ("add_bot", {}),
        ("kick", {"seat": 2}),
        ("change_seat", {"seat": 1}),
        ("start", {}),
        ("abort", {}),
    ]:
        north.command(room, command, **fields)
    found = check(page)
    assert (found["verdict"], found["failed"], found["unchecked"]) == ("The deal checks out", "", "")
    assert "entropy that this browser sent went into" in found["passed"]
    assert "Drawing the seats again gives the same order" in found["passed"]

    honest = north.api("GET", f"rooms/{room}/record")
    stacked, reseeded, rewritten, remade, won = (copy.deepcopy(honest) for _ in range(5))
    remade["entries"][0]["command"]["seed"] = "another"
    won["outcome"]["winners"] = [0]
    stacked["shuffles"][-1].reverse()
    reseeded["seed"] = "another"
    rewritten["entries"][1]["command"]["entropy"] = "not North's"
    # These two agree with themselves, so only what the page kept can expose them.
    entropy = [entry["command"]["entropy"] for entry in honest["entries"][1:3]]
    recommitted = {**honest, "seed": "z", "commitment": hashlib.sha256(b"z").hexdigest()}
    for forged, used in [(rewritten, ["not North's", "south"]), (recommitted, entropy)]:
        forged["shuffles"] = page.evaluate(
            """async ([{seed, shuffles}, entropy]) => {
                const { keyFor, shuffled } = await import("./static/replay/shuffle.js");
                return shuffles.map((cards, number) => shuffled(cards, keyFor(seed, entropy), number));
            }""",
            [forged, used],
        )
    last = len(honest["shuffles"])
    for record, fault, consistent in [
        (stacked, f"Shuffle {last} of {last} does not follow", False),
        (reseeded, "seed does not match", False),
        (remade, "“seed” is not the one that its room was made with", True),
        (won, "The server refuses the record. The outcome differs", True),
        (
            {**honest, "seats": honest["seats"][1:] + honest["seats"][:1]},
            "does not follow from the draw",
            True,
        ),
        (rewritten, "did not go into the shuffle", True),
        (recommitted, "not the one that this browser saw", True),
        ({**honest, "commitment": None}, "not the one that this browser saw", False),
        ({**honest, "shuffles": 7}, "malformed", False),
    ]:
        page.route("**/record", lambda route, _, record=record: route.fulfill(json=record), times=1)
        found = check(page)
        assert found["verdict"] == "This deal fails the check"
        assert fault in found["failed"]
        assert ("card for card" in found["passed"]) == consistent

    north.expect_errors("ERR_FAILED")
    page.route("**/api/replays", lambda route: route.abort())
    found = check(page)
    assert found["verdict"] == "The deal is not fully proven"
    assert "The moves, the result and the dealing from the shuffles were not checked" in found["unchecked"]


def test_what_cannot_be_checked_is_said_and_a_tampered_file_is_exposed(visitor):
    north = visitor("North")
    north.expect_errors("status of 422")
    room = start_game("duel", north, visitor("South"), seed="chosen")
    north.command(room, "resign")
    found = check(north.open(room))
    assert found["verdict"] == "The deal is not fully proven"
    assert "host chose the seed" in found["unchecked"]

    record = json.loads((RECORDS / "duel-2-seats.json").read_bytes())
    page = open_record(north, record)
    found = check(page)
    assert found["verdict"] == "The deal is not fully proven"
    assert "kept no commitment or entropy" in found["unchecked"]
    assert "card for card" in found["passed"]

    record["shuffles"][0].reverse()
    page.get_by_role("link", name="Open another record").click()
    choose_file(page, record)
    expect(page.get_by_role("alert")).to_contain_text("is not what the seed and entropy give")
    assert "Shuffle 1 of 1 does not follow" in check(page)["failed"]


@pytest.mark.slow
def test_a_bad_byte_is_named_and_never_makes_a_fair_deal_read_as_rigged(visitor):
    north, south = visitor("North"), visitor("South")
    north.expect_errors("status of 4")
    room = north.make_room("duel")
    north.command(room, "join", entropy="süd")
    south.command(room, "join")
    north.command(room, "start")
    south.command(room, "resign")
    text = json.dumps(north.api("GET", f"rooms/{room}/record"), ensure_ascii=False)

    for encoding in ("utf-8-sig", "utf-16"):
        page = open_record(north, text.encode(encoding))
        found = check(page)
        assert (found["failed"], "card for card" in found["passed"]) == ("", True)

    page.get_by_role("link", name="Open another record").click()
    choose_file(page, text.encode().replace(b"South", b"S\xf6uth"))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("utf-8", re.IGNORECASE))
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(page.get_by_role("button", name="Check the deal")).to_have_count(0)
