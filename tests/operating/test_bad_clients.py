"""Clients that stall, flood or crowd a real server."""

import asyncio
import time

from tests.operating.tools import linux_only, memory_mib, metric, tuned_server, until_none
from tests.support.server import Server
from tests.web.test_faults import burst, stalled_reader
from tests.web.wire import chat, move, verdict, wire_to


@linux_only
async def test_20_spectators_who_stop_reading_are_cut_off_and_cost_under_60_mib(server, record_property):
    async with wire_to(server.url) as wire:
        room, host = await wire.lobby()
        talker, before = await wire.enter(room, host), memory_mib(server, "VmRSS")
        for _ in range(20):
            await stalled_reader(wire, room)
        # Up to 16 MB each, of which the kernel holds the first few.
        while await metric(wire, "cardhall_sockets") > 1 and talker.state["seq"] < 4000:
            await burst(talker, 100)
        assert await metric(wire, "cardhall_sockets") == 1
        await burst(talker, 100)
    cost = memory_mib(server, "VmHWM") - before
    record_property("mib", cost)
    assert cost < 60


async def test_a_flood_in_one_room_does_not_hold_up_another(tmp_path):
    size = 100_000  # Minutes of reading, at the pace allowed.
    with Server(tmp_path, "--rate-limits", "on") as server:
        async with wire_to(server.url) as wire:
            (noisy, flooder), (quiet, host) = await wire.lobby(), await wire.lobby()
            flood, calm = await wire.enter(noisy, flooder), await wire.enter(quiet, host)
            frames = [b'{"type":"pause","id":"%d"}' % number for number in range(size)]
            masked_with_zeros = (b"\x81%c\0\0\0\0%b" % (0x80 | len(frame), frame) for frame in frames)
            flood.connection.transport.write(b"".join(masked_with_zeros))
            await flood.read("result")
            assert {verdict(await calm.ask(chat())) for _ in range(20)} == {"ok"}
            assert 20 < await metric(wire, "cardhall_command_seconds_count") < size


async def test_legal_moves_past_the_rate_are_slowed_and_sockets_past_the_limit_are_refused(tmp_path):
    with tuned_server(tmp_path, "--rate-limits", "on", frames=[5, 100], sockets_an_address=3) as server:
        async with wire_to(server.url) as wire:
            room, (north, _) = await wire.shop()
            bot, gems = await wire.enter(room, north), {"B": 1, "G": 1, "R": 1}
            moves = [move(kind, gems=gems) for _ in range(50) for kind in ("take", "give_back")]
            began = time.monotonic()
            await bot.send(*moves)
            assert [verdict(await bot.read("result")) for _ in moves] == ["ok"] * 100
            assert time.monotonic() - began > 0.5  # A slow machine only makes it longer.

            _, leaver, extra = await wire.enter(room), await wire.enter(room), await wire.dial(room)
            assert await extra.close_code() == 1013
            assert extra.all("error")[0]["error"]["code"] == "rate_limited"
            await leaver.connection.close()
            while await metric(wire, "cardhall_sockets") > 2:
                await asyncio.sleep(0.02)
            await wire.enter(room)


async def test_a_dead_socket_is_found_by_pings_and_a_stuck_request_does_not_stop_a_shutdown(tmp_path):
    hurried = ["ws_ping_interval", "ws_ping_timeout", "timeout_graceful_shutdown"]
    with tuned_server(tmp_path, hurried=hurried, hello_s=600) as server:
        async with wire_to(server.url) as wire:
            dead = await wire.dial("K7QF2M", compression="deflate")
            dead.connection.transport.pause_reading()
            assert "Sec-WebSocket-Extensions" not in dead.connection.response.headers
            await until_none(wire, "cardhall_sockets")
            dead.connection.transport.resume_reading()
            assert await dead.close_code() == 1011
            await wire.get("/api/rooms/K7QF2M?after=hush")

            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            writer.write(b"POST /api/players HTTP/1.1\r\nHost: hall\r\n")
            writer.write(b"Expect: 100-continue\r\nContent-Length: 9\r\n\r\n")
            assert b"100 Continue" in await reader.readuntil(b"\r\n\r\n")
            assert await asyncio.to_thread(server.stop) == 0
            assert not (await reader.read()).startswith(b"HTTP/1.1 400")  # As it is if its time runs out.
            writer.close()
    assert "hush" not in server.log()
