"""Clocks on the page. Its time and the server's are both moved by hand, so nothing here waits."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gem_table import GemTable
from tests.browser.visitor import PHONE, from_menu, press, start_game


def clock(page, seat):
    return page.locator(f'[data-seat="{seat}"]').get_by_role("timer", include_hidden=True)


def move(player, room):
    player.command(room, "move", move=player.state(room)["legal"][0])


def test_only_the_clock_of_the_seat_to_act_runs_and_a_pause_stops_it(visitor, mounted_hall):
    def wait(seconds):
        mounted_hall.advance(seconds * 1000)
        page.clock.run_for(seconds * 1000)

    north, south = visitor("North"), visitor("South")
    room = start_game("gems", north, south, clock={"total_s": 3603, "increment_s": 2})
    north.page.clock.install(time=0)
    north.page.clock.pause_at(3600)
    page = north.open(room)
    expect(clock(page, 0)).to_have_text("1:00:03")
    wait(4)
    expect(clock(page, 0)).to_have_text("59:59")
    expect(clock(page, 1)).to_have_text("1:00:03")

    from_menu(page, "Pause")
    expect(page.locator(".paused")).to_be_visible()
    wait(5)
    expect(clock(page, 0)).to_have_text("59:59")
    press(page, "Resume")
    expect(page.locator(".paused")).to_be_hidden()
    move(north, room)
    expect(clock(page, 0)).to_have_text("1:00:01")
    wait(3)
    expect(clock(page, 1)).to_have_text("1:00:00")
    expect(clock(page, 0)).to_have_text("1:00:01")
    mounted_hall.advance(20_000)
    page.reload()
    expect(clock(page, 1)).to_have_text("59:40")


def test_a_low_clock_changes_its_sign_and_is_announced_once(visitor, mounted_hall):
    north, south = visitor("North"), visitor("South")
    room = start_game("duel", north, south, clock={"turn_s": 12})
    north.page.clock.install(time=0)
    north.page.clock.pause_at(3600)
    page = north.open(room)
    expect(clock(page, 0)).to_have_text("0:12")
    calm_sign = clock(page, 0).locator("path").get_attribute("d")
    page.clock.run_for(11_100)
    expect(clock(page, 0)).to_have_text("0:01")
    assert clock(page, 0).locator("path").get_attribute("d") != calm_sign
    expect(page.locator(".announcer p")).to_have_text(["You have 4 seconds left."])


def test_after_three_timeouts_a_bot_sits_in_until_the_player_is_back(visitor, mounted_hall):
    north, south = visitor("North", viewport=PHONE), visitor("South")
    room = start_game("gems", south, north, clock={"turn_s": 600})
    page = north.open(room)
    for count in (1, 2, 3):
        move(south, room)
        expect(page).to_have_title(re.compile("Your turn"))
        mounted_hall.advance(600_000)
        expect(page.locator(".log li", has_text="North ran out of time.")).to_have_count(count)
    expect(page.locator(".log li").last).to_contain_text("A bot plays until North is back.")
    expect(page.locator('[data-seat="1"] .seat-status')).to_have_text("bot playing")
    assert page.locator('[data-seat="1"] .gem-name').evaluate("(it) => it.clientWidth >= it.scrollWidth")

    press(page, "I\u2019m back")
    expect(clock(page, 1)).to_have_text("10:00")
    expect(page.locator(".standing")).to_be_hidden()
    expect(page.locator(".log li").last).to_have_text("North is back.")
    page.reload()
    expect(page.locator(".log li", has_text="North ran out of time.")).to_have_count(3)


def test_a_forfeit_is_told_and_the_others_play_on(visitor, mounted_hall):
    north = visitor("North")
    room = start_game(
        "gems", north, visitor("South"), visitor("East"), clock={"turn_s": 600, "on_timeout": "forfeit"}
    )
    page = north.open(room)
    expect(clock(page, 0)).to_be_visible()
    mounted_hall.advance(600_000)
    expect(page.locator(".log")).to_contain_text("North ran out of time and forfeited.")
    expect(page.locator(".standing")).to_have_text("You ran out of time, and are watching")
    expect(page.locator('[data-seat="0"] .seat-status')).to_have_text("out of time")


@pytest.mark.slow
def test_credited_downtime_is_shown_until_the_game_moves_on(visitor, server):
    north, south = visitor("North"), visitor("South")
    north.expect_errors("WebSocket")
    room = start_game("gems", north, south, clock={"turn_s": 600})
    page = north.open(room)
    expect(clock(page, 0)).to_be_visible()
    expect(page.locator(".standing")).to_be_hidden()
    server.restart()
    expect(page.locator(".standing")).to_contain_text(re.compile(r"clocks were given back \d+ second"))
    move(north, room)
    expect(page.locator(".standing")).to_be_hidden()


def test_nobody_is_seated_at_a_clocked_rematch_unasked(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("duel", north, south, clock={"turn_s": 600})
    south.command(room, "resign")
    expect(north.open(room).locator(".result")).to_be_visible()
    press(south.open(room), "Rematch")
    expect(south.page.get_by_text("Waiting for North.")).to_be_visible()
    expect(north.page.locator(".toast")).to_contain_text("The next game is ready")
    assert north.state(north.state(room)["next_room"])["status"] == "not_started"
    press(north.page, "Go to the rematch")
    expect(clock(south.page, 0)).to_be_visible()


def test_a_late_move_and_a_forfeit_are_put_down_to_the_clock(visitor, mounted_hall):
    north, south, east = visitor("North"), visitor("South"), visitor("East")
    room = start_game("gems", north, south, clock={"turn_s": 30})
    held = []

    def hold_moves(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda frame: held.append((server, frame)) if '"move"' in frame else server.send(frame)
        )

    north.page.route_web_socket("**/ws/*", hold_moves)
    GemTable(north, room).play({"type": "take", "gems": {"R": 2}})
    page = north.page
    mounted_hall.advance(30_000)
    expect(page.locator(".log li").last).to_contain_text("North ran out of time.")
    [(server, move)] = held
    server.send(move)
    expect(page.get_by_text("Your time ran out and a move was made for you").first).to_be_visible()

    room = start_game("gems", east, south, north, clock={"total_s": 30})
    mounted_hall.advance(30_000)
    expect(north.open(room).locator(".log li").last).to_contain_text("forfeited")
    south.command(room, "resign")
    expect(page.locator(".result li:has-text('East') small")).to_have_text("ran out of time")
    expect(page.locator(".result li:has-text('South') small")).to_have_text("resigned")
