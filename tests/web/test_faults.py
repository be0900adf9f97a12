"""A journal that stalls or fails, and readers that stall, with the hall in this process."""

import asyncio
import socket as sockets

import pytest

from cardhall import Hall
from cardhall.protocol.limits import Limits
from tests.support.journals import FaultyJournal
from tests.web.hosts import LINKS, serving
from tests.web.wire import chat, failure, move, verdict, white_gems, wire_to


@pytest.fixture
async def journal(tmp_path):
    return FaultyJournal(tmp_path / "cardhall.db")


@pytest.fixture(params=LINKS)
async def hosted(request, journal, caplog):
    hall = Hall(journal, rate_limits=False, limits=Limits(backlog_bytes=100_000, answer_s=60))
    async with serving(hall.app, request.param) as url, wire_to(url) as wire:
        wire.hall = hall
        yield wire
        journal.release()
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


async def queued(wire, room, count):
    """Waits until so many requests are in the room's queue."""
    while len(wire.hall.lobby.rooms.loaded[room].mailbox.items) < count:
        await asyncio.sleep(0.01)


async def stalled_reader(wire, room, player=None):
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 32 * 1024)
    narrow.connect(("127.0.0.1", int(wire.url.rpartition(":")[2])))
    socket = await wire.enter(room, player, sock=narrow)
    socket.connection.transport.pause_reading()
    return socket


async def burst(socket, size):
    """So many updates of 4 KB each, sent without waiting."""
    await socket.send(*(chat("🂡" * 1000) for _ in range(size)))
    assert {verdict(await socket.read("result")) for _ in range(size)} == {"ok"}


async def test_nobody_learns_of_a_command_until_it_is_stored(hosted, journal):
    room, (north, _) = await hosted.shop()
    buyer, other_tab = await hosted.enter(room, north), await hosted.enter(room, north, binary=True)
    watcher, newcomer, buy = await hosted.enter(room), await hosted.dial(room), move("buy", card="a0")
    journal.stall()
    await buyer.send(buy)
    await journal.stalled()
    await other_tab.send(buy)
    await newcomer.send({"type": "hello"})
    reading = asyncio.create_task(hosted.state(room))
    await queued(hosted, room, 3)
    for socket in (buyer, other_tab, watcher):
        await socket.drain()
        assert socket.all("update", "result") == []
    assert not reading.done()
    journal.release()
    first = await buyer.read("result")
    assert await other_tab.read("result") == first | {"duplicate": True}
    assert (await newcomer.read("welcome"))["state"] == await watcher.reach(3) == await reading
    assert white_gems(watcher.state) == [3, 5]


@pytest.mark.parametrize("stored", [False, True], ids=["lost", "stored"])
async def test_after_a_failed_write_everyone_sees_just_what_the_journal_holds(hosted, journal, stored):
    room, (north, _) = await hosted.shop()
    buyer, watcher = await hosted.enter(room, north), await hosted.enter(room)
    buys = [move("buy", card="a0"), move("buy", card="a1")]
    journal.stall()
    await buyer.send(*buys)
    await journal.stalled()
    reading = asyncio.create_task(hosted.state(room))
    await queued(hosted, room, 2)
    journal.fail_next(after_commit=stored)
    journal.release()
    assert await buyer.close_code() == 1013
    assert [verdict(result) for result in buyer.all("result")] == ["unavailable"]
    state = await reading
    await watcher.drain()
    assert watcher.state == state == await hosted.state(room)
    assert white_gems(state) == [3 if stored else 5, 5]

    buyer = await hosted.enter(room, north)
    results = [await buyer.ask(buy) for buy in buys]
    assert [(result["seq"], result["duplicate"]) for result in results] == [(3, stored), (4, False)]
    assert white_gems(await watcher.reach(4)) == [1, 5]


async def test_over_http_a_failed_write_is_unavailable_and_a_resend_settles_it(hosted, journal):
    room, host = await hosted.lobby()
    hello, settings = chat(), {"game": "gems", "seats": 2, "id": "friday", "public": True}
    journal.fail_next(after_commit=True)
    assert verdict(await hosted.ask(room, host, hello)) == "unavailable"
    assert (await hosted.ask(room, host, hello))["duplicate"]
    journal.fail_next(after_commit=True)
    assert failure(await hosted.post("/api/rooms", settings, host)) == (503, "unavailable")
    assert (await hosted.post("/api/rooms", settings, host)).status_code == 201
    assert len((await hosted.get("/api/rooms")).json()["rooms"]) == 1


async def test_a_burst_closes_a_stalled_reader_and_no_healthy_one(hosted):
    room, host = await hosted.lobby()
    talker, healthy = await hosted.enter(room, host), await hosted.enter(room)
    stalled = await stalled_reader(hosted, room)
    await burst(talker, 150)
    assert (await healthy.reach(150))["seq"] == 150
    stalled.connection.transport.resume_reading()
    assert await stalled.close_code() == 1013
    back = await hosted.enter(room, since=stalled.state["seq"])
    assert len(stalled.all("update")) + len(back.frames[0]["events"]) == 150
    await back.drain()


async def test_a_stalled_reader_neither_stays_present_after_goodbye_nor_spoils_a_shutdown(tmp_path, caplog):
    hall = Hall(tmp_path / "cardhall.db", rate_limits=False)
    async with wire_to("") as wire, serving(hall.app) as wire.url:
        room, (north, east) = await wire.game()
        leaving, _staying = await stalled_reader(wire, room, east), await stalled_reader(wire, room)
        talker = await wire.enter(room, north)
        await burst(talker, 100)
        leaving.connection.transport.write(b"\x88\x80mask")  # A close frame.
        while (await talker.read("presence"))["players"] != [north["player"]]:
            pass
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_socket_that_says_no_hello_is_closed(tmp_path):
    hall = Hall(tmp_path / "cardhall.db", limits=Limits(hello_s=0.01))
    async with serving(hall.app) as url, wire_to(url) as wire:
        assert await (await wire.dial("K7QF2M")).close_code() == 1008
