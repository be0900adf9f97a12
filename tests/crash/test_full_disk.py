"""A disk that fills under a real server. A limit on the size of its files stands in, and needs no root."""

import asyncio
import resource
from contextlib import contextmanager
from pathlib import Path

from tests.crash.crowd import busy_rooms
from tests.operating.tools import linux_only, metric
from tests.web.wire import failure, move, verdict, white_gems, wire_to

pytestmark = linux_only


@contextmanager
def full_disk(server, spare_bytes):
    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    # At 4 MB the log starts again from its beginning, so it would never meet a limit beyond that.
    used = min(Path(f"{server.db}-wal").stat().st_size, 3_000_000)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (used + spare_bytes, before[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


async def health_becomes(wire, status):
    while (await wire.get("/healthz")).status_code != status:
        await asyncio.sleep(0.05)


async def test_a_full_disk_makes_commands_unavailable_and_play_resumes_with_space(server):
    async with wire_to(server.url) as wire:
        room, (north, _) = await wire.shop()
        watcher, basket = await wire.enter(room), move("buy_all", cards=["a0", "a1"])
        before = await wire.state(room)
        with full_disk(server, spare_bytes=1000):  # Less than a page, so each write is torn.
            assert verdict(await wire.ask(room, north, basket)) == "unavailable"
            new_room = await wire.post("/api/rooms", {"game": "gems", "seats": 2}, north)
            new_player = await wire.post("/api/players", {"name": "West"})
            assert failure(new_room) == failure(new_player) == (503, "unavailable")
            await health_becomes(wire, 503)
            await watcher.drain()
            assert watcher.all("update") == []
            assert (await wire.state(room))["view"] == before["view"]
        await health_becomes(wire, 200)
        result = await wire.ask(room, north, basket)
        assert (result["seq"], result["duplicate"]) == (3, False)
        assert white_gems(await watcher.reach(3)) == [1, 5]
        assert len((await wire.get("/api/me/rooms", north)).json()["rooms"]) == 1

        async with busy_rooms(server, 3) as crowd:
            refused = await metric(wire, "cardhall_commands_total", result="unavailable")
            with full_disk(server, spare_bytes=10_000):
                while await metric(wire, "cardhall_commands_total", result="unavailable") == refused:
                    await asyncio.sleep(0.05)
            await crowd.play_on(50)
