"""A relay that loses packets, made into links that either deliver everything in order or break.

Packets are numbered, and an idle trunk still sends empty ones, so any loss shows as a gap or as silence. A
break closes the sockets that the trunk served; their clients resync with `since`, and resend.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Protocol

import anyio
import msgspec

from cardhall.cluster.messages import Message, Packet
from cardhall.cluster.relay import Relay
from cardhall.rooms.clock import Clock

_BEAT_S = 0.5
_SILENCE_MS = 3000

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Packet).decode

log = logging.getLogger("cardhall")


class End(Protocol):
    def receive(self, message: Message) -> None: ...

    def broken(self) -> None: ...


class Trunk:
    """One node's end of the link between a front and an owner."""

    end: End

    def __init__(self, exchange: "Exchange", name: str, peer: str, to_owner: bool) -> None:
        self.name = name
        self.peer = peer
        self.to_owner = to_owner
        self.open = True
        self.outbox: list[Message] = []
        self.sent = 0
        self.received = 0
        self.heard_at = exchange.clock.steady_ms()
        self._exchange = exchange

    def send(self, message: Message) -> None:
        if self.open:
            self.outbox.append(message)
            self._exchange.flush_soon(self)


class Exchange:
    """All of one process's trunks. What they send in one turn of the event loop shares a packet."""

    def __init__(
        self, relay: Relay, hall: str, process: str, clock: Clock, accept: Callable[[Trunk], End]
    ) -> None:
        self.clock = clock
        self._relay = relay
        self._hall = hall
        self._process = process
        self._accept = accept
        self._names = (f"{process}/{number}" for number in count())
        self._trunks: dict[str, Trunk] = {}
        self._due: dict[Trunk, None] = {}
        self._farewells: list[tuple[str, bytes]] = []
        self._wanted = asyncio.Event()

    def address_of(self, process: str) -> str:
        # Redis channels ignore the database number, so the hall's id keeps two halls apart.
        return f"cardhall:{self._hall}:{process}"

    def dial(self, process: str) -> Trunk:
        trunk = Trunk(self, next(self._names), process, to_owner=True)
        self._trunks[trunk.name] = trunk
        return trunk

    def flush_soon(self, trunk: Trunk) -> None:
        self._due[trunk] = None
        self._wanted.set()

    def deliver(self, data: bytes) -> None:
        try:
            packet = _decode(data)
        except (msgspec.MsgspecError, ValueError):
            log.error("A packet from the relay cannot be read, and is dropped.")
            return
        trunk = self._trunks.get(packet.trunk)
        if trunk is None and packet.to_owner and packet.number == 0:
            trunk = self._trunks[packet.trunk] = Trunk(self, packet.trunk, packet.sender, to_owner=False)
            trunk.end = self._accept(trunk)
        if trunk is None:
            if packet.number is not None:
                self._say_broken(packet.sender, packet.trunk, not packet.to_owner)
        elif packet.number != trunk.received:
            self.cut(trunk)
        else:
            trunk.received, trunk.heard_at = trunk.received + 1, self.clock.steady_ms()
            with self._cutting_on_error(trunk):
                for message in packet.messages:
                    trunk.end.receive(message)

    def cut(self, trunk: Trunk) -> None:
        if trunk.open:
            trunk.open = False
            del self._trunks[trunk.name]
            self._say_broken(trunk.peer, trunk.name, trunk.to_owner)
            trunk.end.broken()

    async def send_forever(self) -> None:
        while True:
            await self._wanted.wait()
            await self._flush()

    async def beat_forever(self) -> None:
        while True:
            await anyio.sleep(_BEAT_S)
            for trunk in list(self._trunks.values()):
                if self.clock.steady_ms() - trunk.heard_at > _SILENCE_MS:
                    self.cut(trunk)
                else:
                    self.flush_soon(trunk)

    async def hang_up(self) -> None:
        for trunk in list(self._trunks.values()):
            self.cut(trunk)
        await self._flush()

    async def _flush(self) -> None:
        self._wanted.clear()
        due, farewells, self._due, self._farewells = self._due, self._farewells, {}, []
        packets = []
        for trunk in due:
            packet = Packet(self._process, trunk.name, trunk.to_owner, trunk.sent, trunk.outbox)
            trunk.sent, trunk.outbox = trunk.sent + 1, []
            if trunk.open:
                with self._cutting_on_error(trunk):
                    packets.append((self.address_of(trunk.peer), _encode(packet)))
        if packets or farewells:
            await self._relay.publish(packets + farewells)

    @contextmanager
    def _cutting_on_error(self, trunk: Trunk) -> Iterator[None]:
        """One message that cannot be handled must not end the node, and all its rooms."""
        try:
            yield
        except Exception:
            log.exception("The link to node %s failed, and will be made again.", trunk.peer)
            self.cut(trunk)

    def _say_broken(self, peer: str, trunk: str, to_owner: bool) -> None:
        self._farewells.append(
            (self.address_of(peer), _encode(Packet(self._process, trunk, to_owner, None, [])))
        )
        self._wanted.set()
