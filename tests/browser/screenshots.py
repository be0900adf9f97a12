"""Remakes the pictures in docs/images/. Run `python -m tests.browser.screenshots` in the checkout."""

import shutil
import tempfile
from itertools import count
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from cardhall.engine import find_rules
from tests.browser.gem_table import GemTable, greedy_move, presses
from tests.browser.visitor import DESKTOP, HOST, PHONE, Visitor, press, start_game
from tests.support.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
NAMES = ["North", "East", "South", "West"]
ROUNDS = 19


def play_on(room, visitors, turns):
    """Plays a game of `gems` forward over HTTP, with a few cards reserved along the way."""
    cards = {each["id"]: each for each in visitors[0].api("GET", "games/gems")["cards"]}
    for turn in range(turns):
        player = visitors[turn % len(visitors)]
        while (state := player.state(room))["legal"]:
            reserves = [move for move in state["legal"] if move["type"] == "reserve"]
            reserving = reserves and turn % 7 == 4
            move = reserves[turn % len(reserves)] if reserving else greedy_move(state, cards)
            player.command(room, "move", move=move)


def picture_the_table(players):
    room = start_game("gems", *players, seed="evening")
    play_on(room, players, (ROUNDS - 1) * len(players))
    north, *_ = [GemTable(player, room) for player in players]
    play_on(room, players, len(players))
    players[1].command(room, "chat", text="I had my eye on that one.")
    north.page.get_by_text("I had my eye on that one.").first.wait_for()

    take = next(move for move in north.state()["legal"] if move["type"] == "take")
    north.click(*presses(take)[:-1])
    north.page.mouse.move(0, 0)
    north.page.screenshot(path=IMAGES / "gems-desktop.png")
    north.click(("cancel", ""))
    north.page.set_viewport_size(PHONE)
    north.page.screenshot(path=IMAGES / "gems-phone.png")
    north.page.set_viewport_size(DESKTOP)


def picture_a_replay(players):
    north = players[0]
    room = start_game("gems", *players, seed="evening")
    while not north.state(room)["outcome"]:
        play_on(room, players, len(players))
    north.page.goto(f"{north.site}/r/{room}?replay&seat=0#62")
    north.page.locator(".plot").wait_for()
    north.page.screenshot(path=IMAGES / "replay.png")
    press(north.page, "Review")
    north.page.get_by_role("button", name="Next mistake").click(timeout=120_000)
    north.page.mouse.move(0, 0)
    north.page.screenshot(path=IMAGES / "review.png")


def picture_a_card_game(players, game, seats, moves, size):
    """`medium` chooses everyone's moves, up to the first turn of North's after so many."""
    north, rules, rng = players[0], find_rules(game), Random(1)
    room = start_game(game, *players[:seats], seed="evening")
    pages = [player.open(room) for player in players[:seats]]
    north.page.set_viewport_size(size)
    for made in count():
        to_act = north.state(room)["to_act"]
        if made >= moves and 0 in to_act:
            break
        mover = players[to_act[0]]
        mover.command(room, "move", move=rules.bots["medium"](mover.state(room), rng))
    pages[0].reload()
    pages[0].locator(".felt-bar.acting").wait_for()
    pages[0].screenshot(path=IMAGES / f"{game}.png")
    north.page.set_viewport_size(DESKTOP)


def picture_the_home_page(north, host):
    host.command(host.make_room("crazy-eights", 4, public=True), "join")
    page = north.open()
    page.get_by_text("Finished games").wait_for()
    page.wait_for_load_state("networkidle")
    page.screenshot(path=IMAGES / "home.png")


def picture_a_tournament(north):
    settings = {"game": "duel", "title": "The autumn bot cup", "pace_s": 0, "pause_s": 3, "rounds": 5}
    code = north.api("POST", "tournaments", settings)["tournament"]
    commands = f"tournaments/{code}/commands"
    for number in range(16):
        north.api("POST", commands, {"type": "add_bot", "level": ["easy", "medium", "hard"][number % 3]})
    north.api("POST", commands, {"type": "start"})
    page = north.page
    page.set_viewport_size({"width": 1600, "height": 900})
    page.goto(f"{north.site}/t/{code}?projector")
    page.get_by_text("Round 3 of 5 is over").wait_for(timeout=120_000)
    north.api("POST", commands, {"type": "change", "pace_s": 1})
    page.get_by_text("Round 4, table 1").wait_for()
    page.wait_for_timeout(3500)
    page.screenshot(path=IMAGES / "tournament.png")
    north.api("POST", commands, {"type": "cancel"})


def take_pictures(browser, site):
    players = [
        Visitor(browser.new_context(viewport=DESKTOP, reduced_motion="reduce"), site, n) for n in NAMES
    ]
    picture_a_card_game(players, "hearts", 4, 26, DESKTOP)
    for game, seats, moves in [("spades", 4, 18), ("oh-hell", 4, 10), ("gin-rummy", 2, 16), ("holdem", 4, 5)]:
        picture_a_card_game(players, game, seats, moves, PHONE)
    picture_the_table(players)
    picture_a_replay(players[:3])
    picture_the_home_page(players[0], players[3])
    picture_a_tournament(players[1])


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        sync_playwright() as tools,
    ):
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
        program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        chromium = tools.chromium.launch(executable_path=program, args=flags)
        take_pictures(chromium, f"http://{HOST}:{server.port}")
