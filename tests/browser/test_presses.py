"""A press acts only on what it was aimed at, whoever drew the control."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import hands
from tests.browser.layout_table import expect_prompt
from tests.browser.presses import centre, let_time_pass, stop_time
from tests.browser.visitor import PHONE, start_game

LIST = """async () => {
    const { el, fill } = await import("./static/lib/dom.js");
    const list = el("div", { style: { display: "grid", "grid-auto-rows": "50px" } });
    document.body.replaceChildren(list);
    window.heard = [];
    const row = (name, at) => el("button", {
        "aria-keyshortcuts": at + 1, "data-key": at, "data-repeats": name === "More",
        onclick: () => heard.push(name) && name === "Next" && draw("Confirm", "Stay"),
    }, name);
    window.draw = (...names) => fill(list, names.map(row));
    (await import("./static/lib/keyboard.js")).listenForKeys(list, new AbortController().signal);
}"""


def test_a_control_ignores_a_press_meant_for_another_by_mouse_touch_and_key(visitor):
    page = visitor(has_touch=True).open()
    page.wait_for_load_state("networkidle")
    page.evaluate(LIST)
    stop_time(page)

    def focus_and_enter(row):
        page.get_by_role("button").nth(row).press("Enter")

    def heard():
        return page.evaluate("heard.splice(0)")

    def show(*names):
        page.evaluate("names => draw(...names)", names)
        let_time_pass(page)

    def click(row):
        page.mouse.click(100, 25 + 50 * row)

    def tap(row):
        page.touchscreen.tap(100, 25 + 50 * row)

    for press in [click, tap, focus_and_enter, lambda row: page.keyboard.press(str(row + 1))]:
        show("Buy", "Stay")
        page.get_by_role("button", name="Buy").focus()
        page.keyboard.press("Shift")
        page.evaluate("draw('Sell', 'Stay', 'New')")
        press(0)
        assert heard() == []
        page.keyboard.press("Shift")
        for row in (1, 2):
            press(row)
        let_time_pass(page)
        press(0)
        press(0)
        assert heard() == ["Stay", "New", "Sell"]

        show("More")
        press(0)
        press(0)
        assert heard() == ["More", "More"]

    for press in [click, tap]:
        show("Next", "Back")
        for row in (0, 0, 1):
            press(row)
        assert heard() == ["Next", "Stay"]


def test_a_double_tap_draws_one_card_and_leaves_a_dialog_open(visitor):
    north = visitor("North", viewport=PHONE, has_touch=True)
    options = {"deck": ["2C", "3C", "4C", "6C"] + ["KH"] * 4, "setup": hands("2C 3C", "4C 6C")}
    room = start_game("crazy-eights", north, visitor("South"), options=options)
    page = north.open(room)
    expect_prompt(page, "Nothing matches")
    stop_time(page)
    stock = centre(page.locator("button[data-value=Stock]"))
    page.touchscreen.tap(*stock)
    expect_prompt(page, "You drew")
    page.touchscreen.tap(*stock)
    expect_prompt(page, "You drew")
    assert north.state(room)["view"]["drawn"] == 1

    menu = centre(page.get_by_role("button", name="Table menu"))
    for _ in range(2):
        page.touchscreen.tap(*menu)
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.slow
def test_the_result_ignores_taps_that_were_aimed_at_the_table(visitor):
    north, south = visitor("North", viewport=PHONE, has_touch=True), visitor("South")
    room = start_game("gem-rush", north, south)
    page = north.open(room)
    expect(page.locator(".gem-card")).to_have_count(12)
    places = [centre(each) for each in page.locator(".gem-table button").all()]
    stop_time(page)
    south.command(room, "resign")
    expect(page.locator(".result")).to_contain_text("Rematch")
    boxes = [each.bounding_box() for each in page.locator(".result :is(button, a)").all()]
    covered = [
        (x, y)
        for x, y in places
        if any(0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] for box in boxes)
    ]
    assert covered
    page.evaluate("onclick = (e) => void clicked.push(e.target.closest('a, button')); clicked = []")
    for place in covered:
        page.touchscreen.tap(*place)
    assert not any(page.evaluate("clicked"))
