"""One room's latency while hard bots think in other rooms, and while they don't, in alternating spells."""

import asyncio
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import Server
from tests.web.wire import chat, command, verdict, wire_to

GOOFSPIEL = Path(__file__).parents[2] / "examples/goofspiel/goofspiel.py"
SPELLS = 3
COMMANDS_A_SPELL = 200


async def latencies_ms(socket):
    for _ in range(COMMANDS_A_SPELL):
        started = time.perf_counter()
        assert verdict(await socket.ask(chat())) == "ok"
        yield (time.perf_counter() - started) * 1000
        await asyncio.sleep(0.01)


async def tell(wire, rooms, host, kind):
    for room in rooms:
        assert verdict(await wire.ask(room, host, command(kind))) == "ok"


async def measure(url):
    async with wire_to(url) as wire:
        quiet, (host, _) = await wire.game("duel")
        socket, samples = await wire.enter(quiet, host), {"idle": [], "thinking": []}
        for _ in range(SPELLS):
            samples["idle"] += [ms async for ms in latencies_ms(socket)]
            rooms = [await wire.room(host, "goofspiel") for _ in range(2)]
            for room in rooms * 2:
                assert verdict(await wire.ask(room, host, command("add_bot", level="hard"))) == "ok"
            await tell(wire, rooms, host, "start")
            samples["thinking"] += [ms async for ms in latencies_ms(socket)]
            await tell(wire, rooms, host, "abort")
            await asyncio.sleep(2)  # The last thoughts run out.
    print("| Hard bots | Median | 99th percentile |\n|---|---|---|")
    for name, ms in samples.items():
        print(f"| {name} | {statistics.median(ms):.1f} ms | {statistics.quantiles(ms, n=100)[98]:.1f} ms |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder), "--game", str(GOOFSPIEL)) as server:
        asyncio.run(measure(server.url))
