"""`kill -9` while rooms are busy, again and again, then an audit of all that the clients were told."""

import random

import anyio
import pytest

from tests.crash.crowd import busy_rooms


@pytest.mark.soak
async def test_nothing_that_a_client_saw_is_lost_and_nothing_applies_twice(server, soak, record_property):
    rng = random.Random(9)
    async with busy_rooms(server, 8) as crowd:
        for _ in range(soak(2, 100)):
            await crowd.play_on(rng.randrange(100, 500))
            await anyio.to_thread.run_sync(server.restart)
    record_property("commands", crowd.commands)
    record_property("stored_but_unanswered", sum(r.duplicate for g in crowd.games for _, _, r in g.accepted))
