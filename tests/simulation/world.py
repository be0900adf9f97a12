"""Servers, a disk and a network, and the scheduler that harms them."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from cardhall.client.errors import LinkLost
from tests.simulation.disk import Disk
from tests.simulation.network import Wire, Witness
from tests.simulation.servers import Servers


class World:
    def __init__(self, weather, make_servers):
        self.weather = weather
        self.disk = Disk(weather)
        self.witness = Witness(weather, self.disk)
        self.servers: Servers = make_servers(weather, self.disk)
        self._wires = []
        self._dark_until = 0

    @asynccontextmanager
    async def open_link(self, name, player, room, encoding):
        await asyncio.sleep(self.weather.rng.uniform(0, 0.02))
        if not (process := self._reach()):
            raise LinkLost("the connection was refused")
        wire = Wire(self.weather, self.witness, self.witness.begin(name, room, player), encoding)
        process.accept(wire)
        self._wires.append(wire)
        try:
            yield wire
        finally:
            self._wires.remove(wire)
            wire.up.close()
            wire.down.close()

    async def request(self, handle):
        """Repeats a request until it is answered, as an HTTP client does."""
        while True:
            await asyncio.sleep(self.weather.rng.uniform(0, 0.3))
            if (process := self._reach()) and (reply := await process.request(handle)) is not None:
                return reply

    async def storm(self, seconds):
        """Faults strike for so long: these at moments of their own, and others wherever the weather asks."""
        weather, rng, loop = self.weather, self.weather.rng, self.weather.loop
        faults = {
            "link cut": self._cut_a_link,
            "blackout": self._black_out,
            "journal down": self._fail_the_disk,
            **self.servers.faults,
        }
        names = rng.sample(sorted(faults), rng.randint(1, len(faults)))
        mean_gap_s, end = rng.choice([1, 3, 8]), loop.time() + seconds

        def strike(name):
            if weather.stormy:
                weather.note_fault(name)
                faults[name]()

        weather.stormy = True
        try:
            while (gap := rng.expovariate(1 / mean_gap_s)) < end - loop.time():
                await asyncio.sleep(gap)
                # Counting steps lands a fault in the midst of work; a time alone would find the loop idle.
                loop.after_steps(rng.randrange(40), partial(strike, rng.choice(names)))
            await asyncio.sleep(end - loop.time())
        finally:
            weather.stormy = False
            weather.note("weather", "is calm")

    def _reach(self):
        if self.weather.loop.time() < self._dark_until or self.weather.strikes("link refused"):
            return None
        return self.servers.reachable()

    def _cut_a_link(self):
        if self._wires:
            self.weather.rng.choice(self._wires).cut()

    def _black_out(self):
        """No one can connect for a while, which is when a room can unload, even as they return."""
        rng, loop = self.weather.rng, self.weather.loop
        dark_s = rng.uniform(0.1, 4)
        self._dark_until = loop.time() + dark_s
        for wire in self._wires:
            wire.cut()
        loop.call_later(dark_s * rng.uniform(0.8, 1.1), self.servers.faults["unload"])

    def _fail_the_disk(self):
        self.disk.failing_until = self.weather.loop.time() + self.weather.rng.uniform(0.1, 3)
