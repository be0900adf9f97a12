"""The renderer of layouts, given states with no game behind them."""

import pytest
from playwright.sync_api import expect

from cardhall.layout import Ahead, Column, Gesture, Hand, Layout, Line, Seat, Summary, Trick, at_seat
from tests.browser.layout_shapes import SHAPES, cards, show, state, update
from tests.browser.layout_table import assert_in_view, expect_prompt, held
from tests.browser.presses import centre, let_time_pass
from tests.browser.test_audits import AXE, SERIOUS_FAULTS
from tests.browser.visitor import DESKTOP, PHONE, press, start_game


@pytest.fixture
def page(visitor):
    north = visitor("North", viewport=PHONE, has_touch=True)
    north.page.clock.install(time=0)
    page = north.open(start_game("high-card", north, visitor("South")))
    expect_prompt(page, "Flip")
    page.clock.pause_at(3600)
    return page


def sent(page):
    """The places in `legal` of the moves that the table has sent since this was last asked."""
    return page.evaluate("sent.splice(0).map((move) => move.number)")


def shown(page, selector):
    return " ".join(
        page.locator(f"{selector} [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")
    )


def drag(page, start, end):
    touch = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )


@pytest.mark.slow
def test_crowded_tables_fit_a_laptop_and_a_phone(page):
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        for shape in SHAPES.values():
            show(page, shape)
            assert_in_view(page)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install`")
def test_buttons_a_slider_and_a_summary_pass_the_audit(page):
    page.clock.resume()
    page.evaluate(AXE.read_text())
    for name, scheme in [("fourteen bids", "light"), ("six at poker", "dark"), ("rummy's showdown", "dark")]:
        page.emulate_media(color_scheme=scheme)
        show(page, SHAPES[name])
        assert page.evaluate(SERIOUS_FAULTS) == []


def test_a_hand_is_arranged_by_touch_and_keys_and_played_by_a_drag(page):
    def holding(text):
        hand = Hand(cards(text), reasons={"KH": "@1 led 2S, so follow suit."})
        return state(Layout([Trick([])], [Seat(), Seat()], hand), [Gesture(cards("9S"), "Play")])

    show(page, holding("KH 9S 2C 5D"))
    assert shown(page, ".felt-hand") == "2C 5D 9S KH"
    held(page, "king").tap()
    expect_prompt(page, "Medium bot led 2♠, so follow suit.")

    let_time_pass(page)
    x, y = centre(held(page, "two"))
    drag(page, centre(held(page, "king")), (x - 10, y))
    held(page, "five").press("Shift+ArrowRight")
    assert shown(page, ".felt-hand") == "KH 2C 9S 5D"

    press(page, "Settings")
    press(page, "Sort or group my hand")
    for name in ("nine", "five"):
        held(page, name).click()
    press(page, "Group")
    press(page, "Done")
    show(page, holding("3C KH 9S 5D"))
    assert shown(page, ".felt-hand") == "9S 5D KH 3C"
    assert shown(page, '.felt-held:has-text("starts a group")') == "9S KH"
    assert sent(page) == []

    let_time_pass(page)
    drag(page, centre(held(page, "nine")), centre(page.locator(".felt-cloth")))
    page.wait_for_function("sent.length")
    assert sent(page) == [0]


def test_a_card_goes_to_a_column_or_a_seat(page):
    [card], columns = cards("9S"), Line([Column("Left", cards("TH")), Column("Right", [])])
    gestures = [Gesture([card, place], "Put") for place in ("Left", "Right", at_seat(1))]
    for number, place in enumerate(["ten of hearts", "Right, empty place", "Medium bot"]):
        show(page, state(Layout([columns], [Seat(), Seat()], Hand([card])), gestures))
        let_time_pass(page)
        held(page, "nine").click()
        assert sent(page) == []
        press(page, place)
        assert sent(page) == [number]


def test_tricks_that_come_at_once_are_each_held_and_the_last_comes_before_the_summary(page):
    def after(number, last, plays="", hand="9S", summary=None):
        trick = Trick([*enumerate(cards(plays))], [*enumerate(cards(last))], 1, number)
        return state(Layout([trick], [Seat(), Seat()], Hand(cards(hand)), summary=summary))

    show(page, after(0, "", "2C"))
    for each in (after(1, "2C 3C"), after(1, "2C 3C", "4D"), after(2, "4D 5D"), after(2, "4D 5D", "6H")):
        update(page, each)
    for trick in ("2C 3C", "4D 5D"):
        assert shown(page, ".felt-trick") == trick
        page.clock.run_for(1300)
    assert shown(page, ".felt-trick") == "6H"

    update(page, after(3, "9S TS", hand="AC AD", summary=Summary(1, "Deal 1")))
    assert (shown(page, ".felt-trick"), shown(page, ".felt-hand")) == ("9S TS", "")
    expect(page.locator(".felt-summary")).to_have_count(0)
    page.clock.run_for(1300)
    expect(page.locator(".felt-summary")).to_contain_text("Deal 1")
    assert (shown(page, ".felt-trick"), shown(page, ".felt-hand")) == ("", "AC AD")
    page.clock.run_for(6000)
    expect(page.locator(".felt-summary")).to_have_count(0)


def test_a_choice_made_ahead_is_dropped_when_its_terms_change(page):
    def offered(price, *gestures):
        ahead = Ahead("Call", [{"type": "move", "number": 0}], until=str(price))
        return state(Layout(seats=[Seat(), Seat()], hand=Hand([]), ahead=[ahead]), gestures)

    for price, moves in [(200, []), (20, [0])]:
        show(page, offered(20))
        press(page, "Call")
        update(page, offered(price, Gesture([], "Call"), Gesture([], "Fold")))
        assert sent(page) == moves


def test_a_game_that_fails_to_make_its_layout_has_the_plain_table(page):
    drawn = state(Layout(seats=[Seat()]), [Gesture([], "Go")], view={"round": 1}, private=None)
    show(page, drawn)
    update(page, {**drawn, "layout": None})
    expect(page.locator(".generic-table")).to_be_visible()
    update(page, drawn)
    expect(page.locator(".surface")).to_have_class("surface felt-table")
