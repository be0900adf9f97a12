import time

import anyio
import pytest

from tests.crash.crowd import busy_rooms


@pytest.mark.soak
async def test_sigterm_exits_cleanly_and_busy_rooms_resume_by_themselves(server, soak, record_property):
    rooms = soak(10, 100)
    async with busy_rooms(server, rooms) as crowd:
        await crowd.play_on(5 * rooms)
        asked = time.monotonic()
        assert await anyio.to_thread.run_sync(server.stop) == 0
        record_property("seconds_to_exit", time.monotonic() - asked)
        await anyio.to_thread.run_sync(server.start)
        await crowd.play_on(10 * rooms)
    assert '"level"' not in server.log()
