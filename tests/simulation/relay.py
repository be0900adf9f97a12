"""Redis's part in a cluster: packets keep their order, but any of them can be late or lost."""

import asyncio
from contextlib import asynccontextmanager
from contextvars import copy_context

import msgspec

from cardhall.cluster.messages import Answer, Packet
from cardhall.cluster.relay import Relay

_read = msgspec.msgpack.Decoder(Packet).decode


class SimulatedRelay(Relay):
    """One node's connection. `listeners` is shared by all of them."""

    def __init__(self, weather, listeners):
        self.dark_until = 0
        self._weather = weather
        self._loop = weather.loop
        self._listeners = listeners
        self._last_due = 0

    @asynccontextmanager
    async def listening(self, address, deliver):
        self._deliver, self._context = deliver, copy_context()
        self._listeners[address] = self
        try:
            yield
        finally:
            del self._listeners[address]
            self.dark_until = float("inf")

    async def publish(self, packets):
        for _, packet in packets:
            answers = [each for each in _read(packet).messages if isinstance(each, Answer)]
            self._weather.relayed_results += [msgspec.to_builtins(answer.result) for answer in answers]
        for address, packet in packets if self._is_connected() else ():
            if (listener := self._listeners.get(address)) and not self._weather.strikes("packet lost"):
                listener._expect(packet)
        await asyncio.sleep(0)

    def _expect(self, packet):
        most_s = 4 if self._weather.strikes("slow packet") else 0.002
        self._last_due = max(self._last_due, self._loop.time() + self._weather.rng.uniform(0, most_s))
        self._loop.call_at(self._last_due, self._arrive, packet, context=self._context)

    def _arrive(self, packet):
        if self._is_connected():
            self._deliver(packet)

    def _is_connected(self):
        return self._loop.time() >= self.dark_until
