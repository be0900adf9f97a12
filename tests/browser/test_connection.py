"""A command applies once, whatever happens to the socket, the page or the server."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import press, say, start_game


class Wire:
    """Stands between a page and the real server. `tamper` may change a frame, or lose it with None."""

    def __init__(self, page):
        self.sent, self.received = [], []
        self.tamper = lambda frame: frame
        page.route_web_socket("**/ws/*", self._connect)

    def ids_sent(self, kind):
        return [frame["id"] for frame in self.sent if frame["type"] == kind]

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()

        def up(text):
            self.sent.append(json.loads(text))
            server_end.send(text)

        def down(text):
            self.received.append(json.loads(text))
            if frame := self.tamper(json.loads(text)):
                page_end.send(json.dumps(frame))

        page_end.on_message(up)
        server_end.on_message(down)


@pytest.fixture
def north(visitor):
    north = visitor("North")
    north.expect_errors("WebSocket")
    return north


@pytest.fixture
def south(visitor):
    south = visitor("South")
    south.expect_errors("WebSocket")
    return south


@pytest.fixture
def room(north, south):
    return start_game("gems", north, south)


def chat(page):
    return page.locator(".chat li")


def test_an_unanswered_move_outlives_a_restart_and_a_reload_and_applies_once(server, north, south, room):
    wire = Wire(north.page)
    north.hide_table_of("gems")
    page, witness = north.open(room), south.open(room)
    expect(page.get_by_label("Message")).to_be_enabled()
    wire.tamper = lambda frame: None
    for label in ("Take…", "Gems B: 1", "Take B 1, W 1, G 1"):
        press(page, label)
    expect(witness.locator(".log li:not(.aside)")).to_have_count(1)

    server.restart()
    # By way of a blank page, so that only the reloaded one can hear the answer.
    page.goto("about:blank")
    wire.tamper = lambda frame: frame
    say(north.open(room), "back")
    for each in (page, witness):
        expect(chat(each)).to_have_text(["North back"])
        expect(each.locator(".log li:not(.aside)")).to_have_count(1)
    first, *resends = wire.ids_sent("move")
    assert set(resends) == {first}
    assert any(frame.get("id") == first and frame["ok"] and frame["duplicate"] for frame in wire.received)


@pytest.mark.slow
def test_each_tab_shows_the_outage_and_then_sends_its_own_commands_in_order(server, north, room):
    first, second = north.open(room), north.context.new_page()
    second.goto(first.url)
    say(first, "before")
    expect(chat(second)).to_have_count(1)
    server.stop()
    expect(first.locator(".reconnecting")).to_be_visible()
    say(first, "one")
    say(second, "other")
    say(first, "two")

    server.start()
    expect(first.locator(".reconnecting")).to_be_hidden()
    expect(chat(first)).to_have_count(4)
    lines = chat(first).all_inner_texts()
    assert [line for line in lines if line != "North other"] == ["North before", "North one", "North two"]
    second.reload()
    expect(chat(second)).to_have_text(lines)


def test_a_command_answered_unavailable_is_resent_under_its_id(north, room):
    def unavailable_at_first(frame):
        if frame["type"] == "result" and len(wire.ids_sent("chat")) == 1:
            return {**frame, "ok": False, "error": {"code": "unavailable", "message": "Try again."}}
        return frame

    wire = Wire(north.page)
    wire.tamper = unavailable_at_first
    page = north.open(room)
    say(page, "once")
    expect(chat(page)).to_have_count(1)
    page.wait_for_function("() => sessionStorage.length === 0")
    first, *resends = wire.ids_sent("chat")
    assert set(resends) == {first}
    expect(chat(page)).to_have_text(["North once"])
    expect(page.locator(".toast")).to_have_count(0)


def test_a_gap_in_the_updates_is_caught_up(north, south, room):
    wire = Wire(north.page)
    wire.tamper = lambda frame: None if frame.get("event", {}).get("text") == "lost" else frame
    page = north.open(room)
    expect(page.get_by_label("Message")).to_be_enabled()
    south.command(room, "chat", text="lost")
    south.command(room, "chat", text="found")
    expect(chat(page)).to_have_text(["South lost", "South found"])


@pytest.mark.parametrize(("slept_s", "wait_ms"), [(600, 0), (0, 500)], ids=["a sleep", "a glance away"])
def test_a_socket_that_only_looks_open_is_replaced_on_waking(north, south, room, slept_s, wait_ms):
    def dead_until_replaced(frame):
        return frame if sum(sent["type"] == "hello" for sent in wire.sent) > hellos else None

    wire = Wire(north.page)
    north.page.clock.install()
    page = north.open(room)
    expect(page.get_by_label("Message")).to_be_enabled()
    # With the page's timers stopped, neither a heartbeat nor a planned retry can be what mends it.
    now = page.evaluate("Date.now()") / 1000 + 10
    page.clock.pause_at(now)
    south.command(room, "chat", text="awake")
    expect(chat(page)).to_have_count(1)
    hellos = sum(sent["type"] == "hello" for sent in wire.sent)
    wire.tamper = dead_until_replaced
    south.command(room, "chat", text="asleep")

    page.clock.set_system_time(now + slept_s)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(wait_ms)
    expect(chat(page)).to_have_text(["South awake", "South asleep"])
