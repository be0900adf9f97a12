"""The JavaScript client as users get it: packed by npm, installed, and run by Node."""

import asyncio
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.web.wire import command, verdict, wire_to

ROOT = Path(__file__).parents[2]
HERE = Path(__file__).parent
BOT = ROOT / "examples/bots/player.mjs"
MANUAL = (ROOT / "docs/javascript.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(
    not (shutil.which("npm") and (ROOT / "node_modules/ws").exists()), reason="It needs `npm install`."
)


def run(*words, cwd):
    done = subprocess.run([str(word) for word in words], cwd=cwd, capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A folder with the tarball installed. `ws` comes from the checkout, so nothing is downloaded."""
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("project")
    for name in ("static/client", "scripts"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("package.json", "tsconfig.json"):
        shutil.copy(ROOT / name, source)
    (source / "node_modules").symlink_to(ROOT / "node_modules")
    tarball = run("npm", "pack", "--silent", "--pack-destination", folder, cwd=source).strip()
    (folder / "package.json").write_text('{"type": "module"}')
    shutil.copytree(ROOT / "node_modules/ws", folder / "node_modules/ws")
    flags = ["--offline", "--cache", source / "cache", "--no-audit", "--no-fund", "--no-package-lock"]
    run("npm", "install", *flags, tarball, cwd=folder)
    return folder


async def test_the_ten_line_bot_plays_through_a_kill(project, server):
    assert len(BOT.read_text().splitlines()) <= 10 and BOT.read_text() in MANUAL
    async with wire_to(server.url) as wire:
        north = await wire.player()
        room = await wire.room(north, "duel", options={"hand_size": 4})
        await wire.ask(room, north, command("join"))
        socket = await wire.enter(room, north)
        program = [shutil.copy(BOT, project), f"{server.url}/r/{room}"]
        bot = await asyncio.create_subprocess_exec("node", *program, stdout=subprocess.PIPE)
        try:
            await socket.reach(2)
            await socket.ask(command("start"))
            for turn in range(4):
                while not socket.state["legal"]:
                    await socket.read("update")
                assert verdict(await socket.ask(command("move", move=socket.state["legal"][0]))) == "ok"
                if turn == 1:  # The bot's answer may be unsent, in flight, or stored and unconfirmed.
                    server.restart()
                    socket = await wire.enter(room, north)
            printed, _ = await asyncio.wait_for(bot.communicate(), 60)
        finally:
            if bot.returncode is None:
                bot.kill()
        state = await wire.state(room)
        assert (bot.returncode, json.loads(printed), state["seq"]) == (0, state["outcome"], 3 + 8)


def test_the_clients_calls_do_what_the_manual_says(project, hall):
    assert Path(shutil.copy(BOT.with_name("entrant.mjs"), project)).read_text() in MANUAL
    run("node", shutil.copy(HERE / "client.test.mjs", project), hall.url, cwd=project)
    first_example = re.search(r"```js\n(.*?)```", MANUAL, re.DOTALL)[1]
    (project / "first.js").write_text(first_example.replace("http://127.0.0.1:8000", hall.url))
    assert "winners" in run("node", "first.js", cwd=project)


async def test_typescript_accepts_right_calls_and_real_data_and_no_wrong_call(project, wire, described):
    room, [north, _] = await wire.game("holdem", clock={"turn_s": 600})
    every_command = dict.fromkeys(described.frame_types("receive") - {"hello", "ping"}, 1)
    settings = described.openapi["components"]["schemas"]["NewRoom"]["properties"].keys() - {"game", "seats"}
    real = {
        "RoomState": await wire.state(room, north),
        "ListedRoom": (await wire.get("/api/me/rooms", north)).json()["rooms"][0],
        "GameDetails": (await wire.get("/api/games/holdem")).json(),
        "Identity": north,
        "Tournament": (await wire.post("/api/tournaments", {"game": "spades"}, north)).json(),
        "Result": await wire.ask(room, north, command("join")),
    }
    lines = [f"const real{kind}: cardhall.{kind} = {json.dumps(value)};" for kind, value in real.items()]
    lines.append(f"const commands: Record<keyof cardhall.Commands, 1> = {json.dumps(every_command)};")
    lines.append(
        f"const settings: Record<keyof cardhall.RoomSettings, 1> = {json.dumps(dict.fromkeys(settings, 1))};"
    )
    (project / "real.ts").write_text("\n".join(['import type * as cardhall from "cardhall";', *lines]))
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    consumer = shutil.copy(HERE / "consumer.ts", project)
    run(ROOT / "node_modules/.bin/tsc", *flags, consumer, "real.ts", cwd=project)


def test_the_package_has_the_servers_version(described):
    assert json.loads((ROOT / "package.json").read_text())["version"] == described.openapi["info"]["version"]
