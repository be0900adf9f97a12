"""A dump of a small hall for each released schema. Each must open whole in every later release."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardhall import Hall
from cardhall.engine import plain
from cardhall.testing import ManualClock, replay_in_room

DUMPS = sorted((Path(__file__).parent / "released").glob("*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_tokens_rooms_request_ids_records_and_ratings_survive_an_upgrade(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "hall.db")) as db:
        db.executescript(dump.read_text())
    async with Hall(tmp_path / "hall.db", clock=ManualClock()) as hall:
        north = await hall.lobby.players.with_token("north's token")
        listed = plain(await hall.lobby.list_rooms(north.player, None))["rooms"]
        rematch, finished, running = [await hall.state(room["room"], north) for room in listed]

        assert (running["seq"], running["to_act"], running["clock"]["turn_s"]) == (8, [1], 30)
        take = {"type": "move", "id": "first", "move": {"type": "take", "gems": {"B": 1, "W": 1, "G": 1}}}
        resent = await hall.submit(running["room"], north, take)
        assert (resent["seq"], resent["duplicate"]) == (4, True)

        assert (finished["next_room"], rematch["rated"]) == (rematch["room"], True)
        replayed = await replay_in_room(await hall.record(finished["room"]))
        assert replayed.state["outcome"]["winners"] == [0]
        ratings = plain(await hall.lobby.leaderboard("duel", None))["ratings"]
        assert [(row["name"], row["games"]) for row in ratings] == [("North", 1), ("East", 1)]
