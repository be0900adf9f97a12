"""A short way through every dependency. `make test-lowest` takes it with the lowest versions allowed."""

import asyncio
import subprocess
import sys
from random import Random

import httpx
import pytest

from cardhall.client import Client
from cardhall.engine import Game
from cardhall.games.gems import Gems
from cardhall.testing import check_game
from tests.games.gems.positions import buy, match_point
from tests.support.server import Server
from tests.support.services import Postgres, Redis


async def play_a_game(server):
    async with Client(server.url) as north:
        await north.sign_up("North")
        async with north.connect((await north.create_room("gems", 2, options={"target": 1}))["room"]) as room:
            await room.join()
            await room.command("add_bot")
            await room.command("start")
            async for state in room.turns():
                await room.move(state["legal"][0])
            assert room.state["outcome"]["winners"]


def cardhall(*words):
    return subprocess.run([sys.executable, "-m", "cardhall", *words], capture_output=True, text=True)


async def test_a_game_is_played_on_sqlite(server):
    await play_a_game(server)
    load = await asyncio.to_thread(cardhall, "load", server.url, "--rooms", "1", "--seconds", "0.2")
    assert load.returncode == 0, load.stderr
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as web:
        for path in ("/", "/static/css/theme.css", "/metrics", "/api/openapi.json", "/api/asyncapi.json"):
            assert (await web.get(path)).status_code == 200
    assert server.stop() == 0
    assert "Traceback" not in server.log()


async def test_a_game_is_played_on_postgresql_and_redis(tmp_path):
    with (
        Postgres() as postgres,
        Redis() as redis,
        Server(tmp_path, "--db", postgres.new_database(), "--redis", redis.url) as server,
    ):
        await play_a_game(server)
        assert server.stop() == 0
        assert len(server.log().splitlines()) == 2, server.log()


def test_a_game_is_checked():
    assert check_game("duel", 1).moves


def test_the_expert_thinks():
    game = Game("gems", 2, match_point())
    game.start()
    assert Gems.bots["expert"](game.view(0), Random(0)) == buy("c55")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("--help", 0, "serve"),
        ("serve --help", 0, "cardhall.db"),
        ("serve --port x", 2, "--port"),
        ("export", 2, "Missing"),
    ],
)
def test_the_command_line_helps_and_refuses_with_no_traceback(words, status, said):
    done = cardhall(*words.split())
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    assert said in done.stdout + done.stderr
