"""The review of a finished game."""

import json

from playwright.sync_api import expect

from tests.browser.card_table import hands
from tests.browser.finished_games import RECORDS, open_record
from tests.browser.test_audits import audit
from tests.browser.visitor import PHONE, press, start_game


def test_a_blunder_is_found_drawn_shared_and_tried_again(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("duel", north, south, options={"setup": hands("KS 5H", "9C 2D")})
    for player, card in [(north, "KS"), (south, "9C"), (north, "5H"), (south, "2D")]:
        player.command(room, "move", move={"type": "play", "card": card})
    page = north.open(room)
    page.get_by_role("link", name="Review").click()
    press(page, "Next mistake")
    note = page.locator(".review-words")
    expect(note).to_contain_text("Blunder by South")
    expect(note).to_contain_text("9♣ 0%")
    expect(note).to_contain_text("2♦ 50%")
    expect(page.locator(".felt-held:has(.felt-star) [data-card]")).to_have_attribute("data-card", "2D")
    expect(page.locator(".log li:has(.blunder)")).to_contain_text("South")
    expect(page).to_have_url(f"{north.site}/r/{room}?review&seat=1#4")
    audit(page)

    press(page, "Try again from here")
    expect(page.locator(".felt-bar.acting")).to_be_visible()
    again = north.state(page.url.rsplit("/", 1)[1])
    assert (again["seat"], again["seats"][0]["level"], len(again["legal"])) == (1, "hard", 2)

    page.go_back()
    expect(note).to_contain_text("Blunder by South")
    chart = page.get_by_role("slider", name="Chance of winning")
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"])
    page.mouse.up()
    expect(chart).to_have_attribute("aria-valuetext", "Move 4 of 4: North 100%, South 0%")
    expect(page.locator(".felt-star")).to_have_count(0)


def test_a_file_is_reviewed_after_a_failure_and_gems_marks_the_better_move(visitor):
    """A real review of Gems takes too long for here, so the stream is written by hand."""
    record = json.loads((RECORDS / "gems-2-seats.json").read_bytes())
    seq = next(entry["seq"] for entry in record["entries"] if entry["command"]["type"] == "move")
    better = {"move": {"type": "reserve", "tier": 2}, "words": "Reserve blind", "picks": [], "chance": 0.5}
    played = better | {"words": "Take gems", "chance": 0.4}
    review = {
        "points": [{"seq": seq - 1, "chances": [0.5, 0.5]}, {"seq": seq, "chances": [0.4, 0.6]}],
        "mistakes": [
            {"seq": seq, "before": seq - 1, "seat": 0, "cost": 0.1, "played": played, "better": better}
        ],
        "luck": [{"seq": seq, "change": [-0.07, 0.07]}],
        "seats": [{"moves": 9, "mistakes": 1, "lost": 0.1, "luck": luck} for luck in (-0.07, 0.07)],
    }
    events = [("error", {"error": {"code": "unavailable", "message": "It is busy."}}), ("review", review)]
    streams = (f"event: waiting\ndata: {{}}\n\nevent: {n}\ndata: {json.dumps(d)}\n\n" for n, d in events)
    page = open_record(visitor(viewport=PHONE), record)
    page.route("**/api/reviews", lambda route: route.fulfill(body=next(streams)))

    press(page, "Review")
    expect(page.locator(".review-dock")).to_contain_text("No review. It is busy.")
    press(page, "Try again")
    page.get_by_role("button", name="East Luck").click()
    expect(page.locator(".review-words")).to_contain_text("added 7 points")
    page.keyboard.press("p")
    expect(page.locator(".review-words")).to_contain_text("Mistake by North")
    for part in ['[data-spot="deck:2"][aria-pressed="true"]', ".chance-plot", ".review-words"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    page.go_back()
    expect(page.get_by_role("button", name="Review")).to_be_visible()
