"""The home page's ways to a table: bots, opponents, the room form, lists and guides."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_getting_seated import seated, tile
from tests.browser.visitor import PHONE, press, scrolls_sideways, start_game


def room_of(page):
    page.wait_for_url(re.compile("/r/"))
    return page.url.rsplit("/", 1)[1]


def opened(page, title):
    """A game's row on a phone, with all its ways to a table showing."""
    press(page, f"More about {title}")
    return tile(page, title)


def test_games_are_narrowed_by_players_and_length_and_bots_fill_the_table(visitor):
    north = visitor("North", viewport=PHONE)
    page, games = north.open(), north.api("GET", "games")["games"]
    titles = page.get_by_role("article").get_by_role("heading")
    expect(tile(page, "Hearts")).to_contain_text("4 players · 30 min")
    expect(tile(page, "Hearts").locator(".cover [data-card=QS]")).to_be_visible()
    expect(titles.nth(5)).to_be_in_viewport()

    press(tile(page, "Crazy Eights"), "Play bots")
    expect(page.locator(".log")).to_contain_text("The game began.")
    assert len(north.state(room_of(page))["seats"]) == 4

    go_home(page)
    page.get_by_label("Players", exact=True).select_option("3 players")
    page.get_by_label("Length").select_option("Up to 5 min")
    fitting = [g["title"] for g in games if g["min_seats"] <= 3 <= g["max_seats"] and g["minutes"] <= 5]
    assert not {"Duel", "Gems"} & set(fitting)
    expect(titles).to_have_text(fitting)
    press(tile(page, "Crazy Eights"), "Play bots")
    expect(page.locator(".log")).to_contain_text("The game began.")
    assert len(north.state(room_of(page))["seats"]) == 3
    page.go_back()
    expect(titles).to_have_text(fitting)


def go_home(page):
    page.get_by_role("link", name="cardhall home").click()


def test_two_who_look_for_an_opponent_meet_only_when_both_are_there(own_server, visitor):
    north, south, east, west = visitor(), visitor("South"), visitor("East"), visitor("West")
    press(tile(north.open(), "Duel"), "Find an opponent")
    north.page.get_by_label("Your name").fill("North")
    north.page.keyboard.press("Enter")
    expect(north.page.get_by_role("heading", name="Looking for an opponent")).to_be_visible()
    expect(seated(north.page)).to_have_text(["North"])
    north.page.go_back()
    expect(tile(north.page, "Duel")).to_be_visible()

    full = start_game("duel", east, west)
    page = south.open()
    page.route("**/api/match", lambda route: route.fulfill(json=south.state(full)), times=1)
    press(tile(page, "Duel"), "Find an opponent")
    expect(seated(page)).to_have_text(["South"])
    page.reload()
    expect(page.get_by_role("heading", name="Looking for an opponent")).to_be_visible()
    assert south.api("GET", "rooms")["rooms"] == south.api("GET", "me/rooms")["rooms"] == []

    north.page.go_forward()
    expect(north.page.locator(".table-root [data-seat]")).to_have_count(2)
    expect(page).to_have_url(north.page.url)
    expect(page.locator(".log li")).to_have_text(["The game began."])
    assert sorted(seat["name"] for seat in south.state(room_of(page))["seats"]) == ["North", "South"]


@pytest.mark.slow
def test_the_search_is_given_up_or_traded_for_a_bot_of_a_chosen_level(own_server, visitor):
    north = visitor("North", viewport=PHONE)
    page = north.open()
    press(opened(page, "Duel"), "Find an opponent")
    expect(seated(page)).to_have_text(["North"])
    room = room_of(page)
    press(page, "Stop looking")
    expect(tile(page, "Duel")).to_be_visible()
    south = visitor("South")
    south.command(room, "join")
    south.command(room, "leave")
    assert north.state(room)["status"] == "not_started"

    press(opened(page, "Duel"), "Find an opponent")
    expect(seated(page)).to_have_text(["North"])
    page.get_by_label("Bot level").select_option("Medium")
    press(page, "Play a bot instead")
    expect(page.locator(".log")).to_contain_text("Medium bot joined")
    south.command(room, "join")
    south.command(room, "leave")
    assert north.state(room)["status"] == "not_started"

    go_home(page)
    expect(opened(page, "Duel").get_by_label("Bot level")).to_have_value("medium")
    tile(page, "Duel").get_by_label("Bot level").select_option("Hard")
    press(tile(page, "Duel"), "Play a bot")
    expect(page.locator(".log")).to_contain_text("Hard bot joined")


@pytest.mark.slow
def test_the_room_form_sets_the_clock_and_the_options_of_every_game(visitor):
    north = visitor("North")
    north.expect_errors("422", "400")
    page = north.open()

    def field(label):
        return page.get_by_role("dialog").get_by_label(re.compile(f"^{label}"))

    def set_up(title):
        go_home(page)
        press(tile(page, title), "Play with friends")

    def made():
        press(page, "Make the room")
        expect(seated(page)).to_have_text(["North"])
        return north.state(room_of(page))

    set_up("Gems")
    field("Points to win").fill("9")
    field("Clock").select_option("3 min each, plus 2 s a move")
    state = made()
    assert (state["options"]["target"], state["clock"]["total_s"], state["clock"]["increment_s"]) == (
        9,
        180,
        2,
    )
    expect(page.get_by_role("list", name="Settings")).to_contain_text("Clock: 3 min each")

    assert state["draw_seats"]

    set_up("Gem Rush")
    field("Time limit").fill("0")
    assert field("Time limit").evaluate("input => input.validationMessage") == "It must be more than 0."
    expect(field("Clock")).to_have_count(0)
    field("Time limit").fill("90.5")
    field("Wait between takes").fill("0")
    assert made()["options"].items() >= {"time_limit_s": 90.5, "take_cooldown_ms": 0}.items()

    set_up("Crazy Eights")
    page.get_by_role("radio", name="7").check()
    field("Clock").select_option("30 s a move")
    field("Draw seats by lot").uncheck()
    state = made()
    assert (len(state["seats"]), state["clock"]["turn_s"], state["draw_seats"]) == (7, 30, False)

    set_up("High Card")
    field("Seats").fill("9")
    field("On a tie").select_option("Playoff")
    field("Score").select_option("Rounds")
    field("Out of cards").select_option("Refuse")
    press(page, "Make the room")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The deal is uneven")
    field("Seats").fill("13")
    assert (
        made()["options"].items() >= {"tie": "playoff", "rank_by": "rounds", "exhaustion": "refuse"}.items()
    )

    set_up("Duel")
    field("Hints").check()
    field("Cards each").fill("5")
    state = made()
    assert (state["options"]["hints"], state["options"]["hand_size"], state["clock"]) == (True, 5, None)
    page.get_by_label("Bot level").select_option("Hard")
    press(page, "Add a bot")
    expect(seated(page)).to_have_text(["North", "Hard bot"])


def test_games_are_listed_to_return_to_replay_or_watch(own_server, visitor):
    north, south, east = visitor("North"), visitor("South"), visitor("East")
    finished, going = start_game("duel", north, south), start_game("duel", north, south)
    south.command(finished, "resign")
    start_game("gems", south, east, public=True, clock={"turn_s": 900}, options={"target": 9})
    east.make_room("gems", public=True, players=[north.player])
    page = north.open()

    def link(region):
        return page.get_by_role("region", name=region).get_by_role("link")

    expect(link("Your games")).to_have_attribute("href", f"{north.site}/r/{going}")
    expect(link("Finished games")).to_have_attribute("href", f"{north.site}/r/{finished}?replay")
    expect(link("Finished games")).to_contain_text("You won")
    expect(link("Open tables")).to_contain_text(["Watch"])
    expect(link("Open tables").locator(".terms")).to_have_text("Clock: 15 min a move · Points to win: 9")
    expect(link("Invitations")).to_contain_text("From East")
    link("Open tables").click()
    expect(page.locator(".standing")).to_have_text("You are watching")


def test_a_continued_game_needs_every_seat_filled(visitor):
    north, south, east = visitor("North"), visitor("South"), visitor("East")
    old = start_game("gems", north, south, east)
    seq = north.command(old, "move", move=north.state(old)["legal"][0])["seq"]
    north.command(old, "abort")
    record = north.api("GET", f"rooms/{old}/record")
    room = north.api("POST", "replays/play-on", {"record": record, "seq": seq})["room"]
    north.command(room, "join")
    north.command(room, "add_bot")
    page = north.open(room)
    expect(page.get_by_role("heading", name="Play on from here")).to_be_visible()
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    press(page, "Add a bot")
    press(page, "Start the game")
    expect(page.locator(".table-root [data-seat]")).to_have_count(3)


@pytest.mark.slow
def test_each_game_has_a_guide_that_is_fetched_when_asked_for(visitor):
    north = visitor("North", viewport=PHONE)
    fetched = []
    north.page.on("request", lambda request: fetched.append(request.url))
    page = north.open()
    games = north.api("GET", "games")["games"]
    expect(page.get_by_role("article")).to_have_count(len(games))
    assert not [url for url in fetched if "guide" in url]
    assert not scrolls_sideways(page)
    dialog = page.get_by_role("dialog")
    for game in games:
        press(opened(page, game["title"]), f"How to play {game['title']}")
        expect(dialog.locator(".picture :is(.playing-card, .gem-face)").first).to_be_visible()
        expect(dialog.locator("details")).to_contain_text(
            north.api("GET", f"games/{game['id']}")["rules"][:30]
        )
        assert dialog.evaluate(
            "box => [box, ...box.querySelectorAll('.picture')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        page.keyboard.press("Escape")

    press(page, "How to play Hearts")
    expect(dialog.locator(".picture").nth(2).locator("figcaption")).to_have_text(["1 each", "13"])
    page.keyboard.press("Escape")

    unguided = {**north.api("GET", "games/duel"), "guide": []}
    page.route("**/api/games/duel", lambda route: route.fulfill(json=unguided))
    press(page, "How to play Duel")
    expect(dialog.get_by_text("Both hands lie face up, so")).to_be_visible()
    expect(dialog.locator(".picture")).to_have_count(0)

    press(north.open(north.make_room("gems")), "Learn the game")
    expect(dialog.get_by_role("heading", name="Take gems")).to_be_visible()


@pytest.mark.slow
def test_a_rated_game_reaches_the_leaderboard_which_marks_bots_and_oneself(own_server, visitor):
    north = visitor("North", viewport=PHONE)
    page = north.open()
    press(opened(page, "Duel"), "Play with friends")
    page.get_by_label("Cards each").fill("3")
    page.get_by_role("checkbox", name="Rated").check()
    press(page, "Make the room")
    expect(seated(page)).to_have_text(["North"])
    room = room_of(page)
    assert (north.state(room)["rated"], north.state(room)["options"]["hand_size"]) == (True, 7)
    for command in ("add_bot", "start"):
        north.command(room, command)
    moves = 0
    while moves < 2:  # The bot has then moved too.
        if legal := north.state(room)["legal"]:
            moves += north.command(room, "move", move=legal[0])["ok"]
    north.command(room, "resign")

    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator(".leaderboard .mine")).to_contain_text("North")
    press(north.open(), "Leaderboard")
    expect(page.locator(".leaderboard .mine")).to_contain_text("North")
    page.get_by_role("combobox", name="Game").select_option("Gems")
    expect(page.get_by_text("No rated games yet")).to_be_visible()
    page.get_by_role("combobox", name="Game").select_option("Duel")
    expect(page.get_by_role("rowheader")).to_have_text(
        [re.compile(r"Easy bot #\w{4} bot"), re.compile(r"North #\w{4} you")]
    )
    expect(page.get_by_text("is provisional")).to_be_visible()
    page.reload()
    expect(page.locator(".leaderboard .mine")).to_contain_text("North")
    assert not scrolls_sideways(page)


def test_the_theme_follows_the_system_until_one_is_chosen(visitor):
    day, night = "rgb(244, 238, 225)", "rgb(18, 26, 27)"
    page = visitor(color_scheme="dark").open()
    body = page.locator("body")
    expect(body).to_have_css("background-color", night)
    press(page, "Switch between light and dark")
    expect(body).to_have_css("background-color", day)
    press(page, "Switch between light and dark")
    page.emulate_media(color_scheme="light")
    page.reload()
    expect(body).to_have_css("background-color", night)
