"""Everything around the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import against_the_easy_bot
from tests.browser.gem_table import GemTable
from tests.browser.visitor import PHONE, from_menu, press, say, scrolls_sideways, start_game

MARKUP = "<img src=x onerror=alert(1)><b>N</b>"


def test_a_result_is_shown_and_every_page_follows_the_rematch(visitor):
    north, south, watcher = visitor("North"), visitor("South"), visitor()
    room = start_game("gems", north, south)
    pages = [each.open(room) for each in (north, south, watcher)]
    from_menu(north.page, "Resign", "Resign")
    for page, verdict in zip(pages, ["South wins", "You win!", "South wins"], strict=True):
        expect(page.locator(".result h2")).to_have_text(verdict)
    expect(north.page.locator(".result li strong")).to_have_text(["South", "North"])

    press(north.page, "Rematch")
    expect(south.page).to_have_title(re.compile("Your turn"))
    for page in pages:
        expect(page).to_have_url(f"{north.site}/r/{north.state(room)['next_room']}")
    expect(watcher.page.locator(".standing")).to_have_text("You are watching")
    north.page.go_back()
    expect(north.page.get_by_role("button", name="Go to the rematch")).to_be_visible()


def test_a_pause_covers_every_table_until_someone_resumes(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("gems", north, south)
    from_menu(north.open(room), "Pause")
    expect(north.page.locator(".paused")).to_be_visible()
    press(south.open(room), "Resume")
    expect(north.page.locator(".paused")).to_be_hidden()
    expect(north.page.locator(".log li").last).to_have_text("South resumed the game.")
    from_menu(north.page, "End game", "End the game")
    expect(south.page.locator(".result")).to_contain_text("nobody wins")
    expect(south.page.locator(".result .rank")).to_have_count(0)


@pytest.mark.slow
def test_a_bot_minds_a_seat_until_its_player_or_a_latecomer_takes_it(visitor):
    north, south, late = visitor("North"), visitor("South"), visitor()
    room = start_game("gems", north, south)
    status = north.open(room).locator('[data-seat="1"] .seat-status')
    expect(status).to_have_text("away")
    from_menu(south.open(room), "Leave seat", "Leave")
    expect(status).to_have_text("bot playing")
    press(south.page, "Take my seat back")
    expect(status).to_have_text("")

    from_menu(north.page, "Remove South", "Remove")
    press(north.page, "Offer seat")
    expect(south.page.locator(".log li").last).to_contain_text("open to anyone")
    expect(south.page.locator(".standing")).to_have_text(
        "The host removed you from this table. You can still watch."
    )
    press(late.open(room), "Take over from Bot for South")
    late.page.get_by_label("Your name").fill("West")
    press(late.page, "Take the seat")
    expect(north.page.locator("dialog .seats strong")).to_have_text(["North", "West"])
    expect(north.page.locator("dialog .seats small").last).to_have_text("took over from South")
    expect(north.page.locator(".toast")).to_have_text("West took over the hand of South.")


def test_a_latecomer_takes_the_seat_of_a_bot_and_plays_on(visitor):
    north, late = visitor("North"), visitor("West", viewport=PHONE)
    room = against_the_easy_bot(north, "gems")
    north.command(room, "offer_seat", seat=1)
    late.open(room).get_by_role("button", name="Take over from").click()
    expect(late.page.locator('[data-seat="1"]')).to_contain_text("West")
    north.command(room, "move", move=north.state(room)["legal"][0])

    table = GemTable(late, room)
    table.play({"type": "take", "gems": {"R": 1, "G": 1, "Y": 1}})
    expect(table.log.locator("li").last).to_contain_text("took")
    assert table.gems() == {"R": 1, "G": 1, "Y": 1}


def test_a_table_carries_on_when_the_page_of_its_host_is_gone(visitor, mounted_hall):
    north, south = visitor("North"), visitor("South")
    room = start_game("gems", north, south)
    expect(north.open(room)).to_have_title(re.compile("Your turn"))
    page = south.open(room)
    north.page.close()
    expect(page.locator('[data-seat="0"] .seat-status')).to_have_text("away")

    mounted_hall.advance(59_000)
    say(page, "Hello?")
    expect(page.locator(".chat")).to_contain_text("Hello?")
    press(page, "Table menu")
    expect(page.get_by_role("button", name="take over")).to_be_hidden()
    mounted_hall.advance(1000)
    press(page, "The host is away: take over")
    press(page, "Remove North")
    press(page.get_by_role("dialog").last, "Remove")
    expect(page.locator('[data-seat="0"] .seat-status')).to_have_text("bot playing")
    mounted_hall.advance(1000)
    expect(page).to_have_title(re.compile("Your turn"))
    assert south.state(room)["host"] == south.player


def test_a_rated_table_says_so_and_offers_nothing_that_it_would_refuse(visitor):
    north = visitor("North")
    page = north.open(start_game("gems", north, visitor("South"), rated=True, clock={"turn_s": 600}))
    expect(page.locator(".top-bar .tag")).to_have_text("Rated")
    press(page, "Table menu")
    expect(page.locator(".menu-actions button")).to_have_text(["Copy link", "Resign"])
    press(page, "Resign")
    press(page.get_by_role("dialog").last, "Resign")
    for _ in range(2):
        expect(page.locator(".result")).to_contain_text(
            "not rated, as it ended before everyone had made a move"
        )
        expect(page.locator(".top-bar .tag")).to_have_count(0)
        page.reload()


def test_the_log_credits_old_moves_to_whoever_made_them(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("gems", north, south)
    north.command(room, "move", move=north.state(room)["legal"][0])
    north.command(room, "leave")
    expect(south.open(room).locator(".log li:not(.aside)")).to_have_text([re.compile("^North ")])


def test_a_refusal_is_explained(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("gems", north, south, visitor("East"))
    south.command(room, "leave")
    north.command(room, "cover", seat=2)
    for seat in (1, 2):
        north.command(room, "offer_seat", seat=seat)
    visitor("West").command(room, "join", seat=1)
    press(south.open(room), "Take over from Bot for East")
    expect(south.page.locator(".toast.refusal")).to_contain_text("You have seen another hand")


def test_a_toast_shows_above_a_dialog_and_outlives_it(visitor):
    north = visitor("North")
    north.page.clock.install(time=0)
    north.page.clock.pause_at(3600)
    page = north.open()
    page.locator("#toasts").evaluate("tray => tray.style.pointerEvents = 'auto'")
    page.get_by_role("button", name="How to play Gems").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate("import('./static/ui/messages.js').then(({toast}) => toast('Hello'))")
    # A hover waits until nothing covers its target.
    page.locator(".toast").hover()
    press(page, "Close")
    expect(page.locator("dialog")).to_have_count(0)
    page.locator(".toast").hover()


def test_markup_stays_text_and_nothing_scrolls_sideways_on_a_phone(visitor):
    north, south = visitor(MARKUP), visitor("W" * 40, viewport=PHONE)
    room = north.make_room("gems", 3, public=True)
    north.command(room, "join")

    def check(showing):
        expect(page.locator(showing).first).to_contain_text(MARKUP)
        assert not page.locator("img[src=x]").count()
        assert not scrolls_sideways(page)

    page = south.open()
    check(f'.room-list li:has(a[href*="{room}"])')
    page.locator(f'.room-list a[href*="{room}"]').click()
    check(".waiting-room .seats")
    say(page, MARKUP + "w" * 500)
    check(".chat")
    north.command(room, "start")
    check(".table-root")
    check(".log")
    south.command(room, "resign")
    check(".result h2")
