"""A tournament on a real server, across `kill -9` and a clean stop."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from cardhall.client import Client
from tests.support.server import Server
from tests.tournaments.killing import play_through_a_kill


@pytest.mark.soak
async def test_bots_play_a_swiss_through_a_kill(tmp_path, soak):
    bots, rounds = soak(4, 64), soak(2, 6)
    with Server(tmp_path, "--rate-limits", "on") as server:
        print(await play_through_a_kill([server.url], server.restart, tmp_path, bots, rounds))

        async with Client(server.url, patience_s=0) as client:
            await client.sign_up("Organiser")
            code = (await client.create_tournament("gems"))["tournament"]
            waiting = asyncio.create_task(client.tournament(code, after=0))
            for _ in range(3):
                await client.tournament(code)
            await asyncio.to_thread(server.stop)
            assert (await waiting)["version"] == 0, "A server that stops answers those who wait."
    assert "Traceback" not in server.log()
    with closing(sqlite3.connect(server.db)) as db:
        assert db.execute("SELECT count(*) FROM rooms").fetchone() == (rounds * bots // 2,)
