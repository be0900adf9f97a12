"""The replay viewer."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.finished_games import RECORDS, choose_file, open_record, play_out
from tests.browser.test_audits import audit
from tests.browser.visitor import PHONE, press, scrolls_sideways, start_game

DUEL = RECORDS / "duel-2-seats.json"
HANDS = {"setup": {"hands": [["KS", "2H"], ["5D", "9C"]]}}


def test_a_replay_is_stepped_scrubbed_played_shared_and_downloaded(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("duel", north, south, options=HANDS)
    play_out(room, north, south)
    page = north.open(room)
    page.get_by_role("link", name="Watch the replay").click()
    position, line = page.locator(".position"), page.locator(".log [aria-current]")
    expect(line).to_have_text("The game began.")
    for key, move in [("End", 4), ("ArrowLeft", 3), ("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        expect(position).to_have_text(f"Move {move} of 4")
    expect(line).to_contain_text("North")
    press(page, "Step forward")
    expect(line).to_contain_text("South")
    page.get_by_label("Position", exact=True).fill("3")
    page.get_by_label("See the hand of").select_option("South")
    expect(page).to_have_url(f"{north.site}/r/{room}?replay&seat=1#6")

    friend = visitor().page
    friend.goto(page.url)
    expect(friend.locator(".position")).to_have_text("Move 3 of 4")
    expect(friend.get_by_label("See the hand of")).to_have_value("South")
    friend.keyboard.press("Space")
    expect(friend.locator(".log [aria-current]")).to_contain_text(re.compile("wins|share the win"))
    expect(friend.get_by_role("button", name="Play", exact=True)).to_be_visible()
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_bytes()) == north.api("GET", f"rooms/{room}/record")
    audit(friend)


@pytest.mark.slow
def test_every_game_replays_from_disk_on_a_phone(visitor):
    person = visitor(viewport=PHONE)
    records = sorted(RECORDS.glob("*.json"))
    assert len(records) >= 5
    page = person.page
    page.goto(f"{person.site}/?replay")
    for record in records:
        choose_file(page, record.read_bytes())
        page.get_by_label("See the hand of").select_option(index=1)
        page.get_by_label("Step forward").evaluate("(step) => { for (let n = 0; n < 12; n++) step.click(); }")
        press(page, "To the end")
        expect(page.locator(".log [aria-current]")).to_contain_text(
            re.compile(r" wins?\b|share the win|Game over")
        )
        expect(page.locator(".table-root [data-seat]").first).to_be_visible()
        assert not scrolls_sideways(page), record.name
        page.get_by_role("link", name="Open another record").click()


@pytest.mark.slow
def test_a_layout_is_fetched_for_each_seat_that_is_chosen(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("crazy-eights", north, south, seed="layouts")
    hands = [each.state(room)["private"]["hand"] for each in (north, south)]
    play_out(room, north, south)
    north.expect_errors("400", "503")
    page = north.page
    seats = page.get_by_label("See the hand of")

    def expect_hand(seat):
        for holder, hand in enumerate(hands):
            cards = ", ".join(f'[data-card="{card}"]' for card in hand)
            expect(page.locator(".table-root").locator(cards)).to_have_count(len(hand) * (holder == seat))

    page.goto(f"{north.site}/r/{room}?replay&seat=1")
    expect_hand(1)
    page.route("**/replay?layouts=0", lambda route: route.fulfill(status=503), times=1)
    seats.select_option("North")
    expect(seats).to_have_value("South")
    seats.select_option("North")
    expect_hand(0)
    frames = north.api("GET", f"rooms/{room}/replay?layouts=spectator")["frames"]
    line = next(filter(None, (frame["event"].get("log_line") for frame in frames)))
    expect(page.locator(".log")).to_contain_text(line.split()[1])

    page.goto(f"{north.site}/r/{room}?replay&seat=7")
    expect(seats).to_have_value("Nobody (as a spectator)")
    expect_hand(None)

    open_record(north, north.api("GET", f"rooms/{room}/record"))
    seats.select_option("South")
    expect_hand(1)


def test_the_generic_table_shows_the_chosen_seats_hand_and_markup_stays_text(visitor):
    person = visitor()
    person.hide_table_of("crazy-eights")
    text = (RECORDS / "crazy-eights-7-seats.json").read_text().replace('"North"', '"<img src=x>"')
    page = open_record(person, text.encode("utf-16"))
    expect(page.locator(".seat-box h3").first).to_contain_text("<img src=x>")
    expect(page.locator(".own")).to_have_count(0)
    page.get_by_label("See the hand of").select_option(index=1)
    first = page.locator(".own").text_content()
    page.get_by_label("See the hand of").select_option(index=2)
    expect(page.locator(".own")).not_to_have_text(first)
    assert page.locator("main img[src=x]").count() == 0


def test_a_bad_file_or_link_is_refused_with_the_reason(visitor):
    north = visitor("North")
    north.expect_errors("status of 4")
    record = json.loads(DUEL.read_bytes())
    page = north.open()
    page.get_by_role("link", name=re.compile("Open a.* record")).click()
    for content, reason in [
        (b"", "It is empty"),
        (DUEL.read_bytes()[:500], "not valid JSON"),
        (b"null", "not a cardhall record"),
        (b" " * (4 * 2**20 + 1), "larger than 4 MiB"),
        ({**record, "version": 2}, "version 2"),
        ({**record, "entries": record["entries"][:-1]}, "still open"),
    ]:
        choose_file(page, content, "<i>x.json")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(f"<i>x.json can.t be opened.*{reason}"))

    page.goto(f"{north.site}/r/{north.make_room('duel')}?replay")
    expect(page.locator("h1")).to_have_text("No replay to show")
    expect(page.get_by_role("link", name="Go to the room")).to_be_visible()


def test_playing_on_starts_a_new_room_at_the_position_on_show(visitor):
    north, south, west = visitor("North"), visitor("South"), visitor("West")
    room = start_game("duel", north, south, options=HANDS)
    north.command(room, "move", move={"type": "play", "card": "KS"})
    view = north.state(room)["view"]
    play_out(room, north, south)
    page = west.page
    page.goto(f"{west.site}/r/{room}?replay#4")
    press(page, "Play on from here")
    press(page, "Make the room")
    expect(page).to_have_title(re.compile("Your turn"))
    continued = page.url.rsplit("/", 1)[1]
    state = west.state(continued)
    assert (state["seat"], state["view"], state["continued"]) == (1, view, True)

    west.command(continued, "resign")
    press(page, "Check the deal")
    expect(page.locator(".deal-verdict")).to_have_text("The deal is not fully proven")
    expect(page.locator(".deal-findings li")).to_contain_text(["played on from another game"])


def test_a_replay_shows_a_take_back_and_a_timeout(visitor, mounted_hall):
    north, south = visitor("North"), visitor("South")
    room = start_game("gems", north, south, clock={"turn_s": 600})
    north.command(room, "move", move={"type": "take", "gems": {"R": 2}})
    north.command(room, "take_back")
    south.command(room, "answer_take_back", agree=True)
    page = north.open(room)
    mounted_hall.advance(600_000)
    expect(page.locator(".log")).to_contain_text("North ran out of time.")
    south.command(room, "resign")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".replay .log s")).to_have_text(["North took 2 red."])
    for line, held in [
        ("North took 2 red", 2),
        ("asked to take back", 2),
        ("was taken back", 0),
        ("North ran out of time", 3),
    ]:
        press(page, "Step forward")
        expect(page.locator(".log [aria-current]")).to_contain_text(line)
        expect(page.locator('[data-seat="0"] .gem-total')).to_contain_text(f"{held}/10")
    page.locator(".log s").click()
    expect(page.locator('[data-seat="0"] .gem-total')).to_contain_text("2/10")
    press(page, "Check the deal")
    expect(page.locator(".deal-findings")).to_contain_text("gives the same order")
