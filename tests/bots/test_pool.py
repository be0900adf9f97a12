"""The pool, with real worker processes."""

import asyncio
import os
import shutil
import signal
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import pytest

from cardhall import app
from cardhall.bots.pool import Patience, ThinkingPool
from cardhall.engine import Game, Refusal, find_rules
from cardhall.testing import LocalRoom
from tests.support.server import Server
from tests.web.wire import command, move, verdict, wire_to

pytestmark = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="Workers are watched in /proc.")

GOOFSPIEL = Path(__file__).parents[2] / "examples/goofspiel/goofspiel.py"


@pytest.fixture
def moody(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("moody.py"), tmp_path))


def thinkers(moody, mood):
    return {int(file.stem) for file in moody.parent.glob(f"*.{mood}")}


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


async def ask(pool, moody, mood):
    game = Game(moody, options={"mood": mood})
    game.start()
    return (await pool.move(find_rules(moody), "hard", game.view(1), seed=0))["by"]


async def test_many_thoughts_share_a_bounded_number_of_workers_which_end_with_the_pool(moody):
    pool = ThinkingPool(2, Patience(wait=60, thought=60))
    async with pool.running():
        thoughts = asyncio.gather(*(ask(pool, moody, "waits") for _ in range(6)))
        await until(lambda: len(thinkers(moody, "waits")) >= 2)
        moody.with_name("go").touch()
        assert len(set(await thoughts)) == 2
    assert not any(map(is_running, thinkers(moody, "waits")))


async def test_a_task_that_cannot_be_sent_is_refused_like_any_failure(moody):
    pool = ThinkingPool(1)
    async with pool.running():
        with pytest.raises(Refusal, match="failed to think"):
            await pool.move(find_rules(moody), "hard", {"game": "moody", "view": lambda: None}, seed=0)


@asynccontextmanager
async def local_room(moody, mood, patience, monkeypatch):
    monkeypatch.setattr(app, "ThinkingPool", partial(ThinkingPool, patience=patience))
    async with LocalRoom(moody, options={"mood": mood}, hall={"thinkers": 1}) as room:
        await room.send("North", "join")
        await room.send("North", "add_bot", level="hard")
        await room.start([])
        yield room


async def signer_in(room):
    watcher = await room.watch()
    await room.advance(2000)
    return (await until(lambda: watcher.state["view"]["signed"]))[0]


async def test_a_bot_that_hangs_is_ended_and_a_quick_move_is_made(moody, monkeypatch):
    async with local_room(moody, "hangs", Patience(wait=60, thought=1.5), monkeypatch) as room:
        assert await signer_in(room) == "medium"
        assert not any(map(is_running, thinkers(moody, "hangs")))


async def test_when_the_pool_is_busy_a_quick_move_is_made(moody, monkeypatch):
    async with local_room(moody, "calm", Patience(wait=0.05, thought=60), monkeypatch) as room:
        other = asyncio.create_task(ask(room.hall.lobby.rooms._services.pool, moody, "waits"))
        await until(lambda: thinkers(moody, "waits"))
        assert await signer_in(room) == "medium"
        moody.with_name("go").touch()
        assert (await other).startswith("hard")


async def seat_a_hard_bot(wire, game, **options):
    north = await wire.player()
    room = await wire.room(north, game, options=options)
    for step in (command("join"), command("add_bot", level="hard"), command("start")):
        assert verdict(await wire.ask(room, north, step)) == "ok"
    return room


async def signer(wire, room):
    socket = await wire.enter(room)
    while not socket.state["outcome"]:
        await socket.read("update")
    return socket.state["view"]["signed"][0]


async def test_a_server_plays_on_whatever_becomes_of_its_workers(moody):
    with Server(moody.parent / "server", "--game", str(moody), "--game", str(GOOFSPIEL)) as server:
        async with wire_to(server.url) as wire:

            async def play(mood):
                return await signer(wire, await seat_a_hard_bot(wire, "moody", mood=mood))

            first = await play("calm")
            (worker,) = thinkers(moody, "calm")
            assert first == f"hard in {worker}" and worker != server.pid
            assert await play("noisy") == first

            assert await play("raises") == "medium"
            assert "in no mood" in server.log()
            assert await play("calm") == first

            os.kill(worker, signal.SIGKILL)  # While it is idle.
            await until(lambda: not Path(f"/proc/{worker}").exists())
            assert (await play("calm")).startswith("hard")

            stuck = await seat_a_hard_bot(wire, "moody", mood="hangs")
            (worker,) = await until(lambda: thinkers(moody, "hangs"))
            other, (north, _) = await wire.game("high-card")
            assert verdict(await wire.ask(other, north, move("flip"))) == "ok"
            assert (await wire.state(stuck))["view"]["signed"] == []
            os.kill(worker, signal.SIGKILL)
            assert await signer(wire, stuck) == "medium"

            failures = server.log().count("A worker failed")
            general_search = await wire.enter(await seat_a_hard_bot(wire, "goofspiel"))
            while 1 in general_search.state["to_act"]:
                await general_search.read("update")
            assert server.log().count("A worker failed") == failures

            assert await play("exits") == "medium"


async def test_no_worker_outlives_its_server_and_hard_bots_carry_on_after_a_restart(moody):
    with Server(moody.parent / "server", "--game", str(moody)) as server:
        async with wire_to(server.url) as wire:
            room, earlier = await seat_a_hard_bot(wire, "moody", mood="waits"), set()
            for end in (server.kill, server.stop):
                (worker,) = await until(lambda: thinkers(moody, "waits") - earlier)
                earlier.add(worker)
                end()
                # Sooner than the worker's own watchdog would end it.
                await until(lambda: not is_running(worker), seconds=20)  # noqa: B023
                server.start()
                await wire.state(room)  # Bots play only in a room that someone attends.
            moody.with_name("go").touch()
            assert (await signer(wire, room)).startswith("hard")
