"""The rooms in this process. Each is loaded when something is sent to it, and unloaded when idle."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from cardhall.engine.entries import decode_entry
from cardhall.engine.record_files import Record
from cardhall.engine.records import make_record
from cardhall.engine.table import Table
from cardhall.protocol.errors import Unavailable
from cardhall.rooms import reads
from cardhall.rooms.audience import Gateway, Listener
from cardhall.rooms.requests import Request
from cardhall.rooms.room import Order, ReadRequest, Room, Unload
from cardhall.rooms.services import Services

T = TypeVar("T")

_EVICT_EVERY_MS = 1000
_ROOMS_A_PASS = 200
_BETWEEN_PASSES_MS = 10

log = logging.getLogger("cardhall")


class Directory:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.loaded: dict[str, Room] = {}
        self.open = True
        self._next_eviction = 0
        self._sweep_later()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            self.close()

    def close(self) -> None:
        self.open = False
        self._sweep.cancel()

    def load(self, code: str, after_downtime: bool) -> None:
        """`after_downtime` says that the room has been out of reach until now."""
        room = self._room(code)
        if after_downtime:  # Of several requests at once, the one that learns this may not be the first.
            room.time.note_downtime()

    def evict_all(self) -> None:
        for room in self.loaded.values():
            room.evict()

    async def send(self, code: str, request: Request) -> None:
        await self._room(code).mailbox.put(request)

    def send_without_waiting(self, code: str, request: Request) -> None:
        """For a sender whom another process holds back."""
        self._room(code).mailbox.line_up(request)

    def offer(self, code: str, request: Request) -> bool:
        room = self.loaded.get(code)
        return room is not None and room.mailbox.offer(request)

    async def subscribe(
        self, code: str, listener: Listener, since: int | None, via: Gateway | None = None
    ) -> None:
        ready = []
        if since is not None:
            since, missed, rules = await self._read(
                code, partial(reads.missed_events, listener.player_id, since)
            )
            ready = [
                reads.as_sent(event, listener, rules) async for event in self._services.pacer.over(missed)
            ]
        await self._read(code, partial(reads.subscribe, listener, since, ready, via))

    def unsubscribe(self, code: str, listener: Listener) -> None:
        if room := self.loaded.get(code):
            room.audience.remove(listener)

    async def state_json(self, code: str, player: str | None) -> bytes:
        return await self._read(code, partial(reads.state_json, player))

    async def record(self, code: str) -> Record:
        table = await self._read(code, reads.finished_table)
        stored = await self._services.journal.read(code)
        return make_record(table, [decode_entry(entry) async for entry in self._services.pacer.over(stored)])

    async def hint(self, code: str, player: str) -> Mapping[str, Any]:
        rules, seen = await self._read(code, partial(reads.position_for_hint, player))
        return {**await self._services.pool.hint(rules, seen), "seq": seen["seq"]}

    async def wake(self, code: str, command: dict[str, Any] | None = None) -> None:
        if command:
            await self._wait_for(code, Order(command))
        else:
            await self._wait_for(code, ReadRequest(lambda room, table: None, by_visitor=False))
        if room := self.loaded.get(code):
            _unload_if_idle(room, self._services.limits.idle_s * 1000)

    async def order(self, code: str, command: dict[str, Any]) -> None:
        await self.wake(code, command)

    def unload_idle(self, idle_ms: float = -1) -> None:
        self._unload_some(iter(list(self.loaded.values())), idle_ms)

    def _unload_some(self, rooms: Iterator[Room], idle_ms: float) -> None:
        some = list(islice(rooms, _ROOMS_A_PASS))
        for room in some:
            _unload_if_idle(room, idle_ms)
        if len(some) == _ROOMS_A_PASS:
            self._services.clock.call_later(_BETWEEN_PASSES_MS, partial(self._unload_some, rooms, idle_ms))

    async def _read(self, code: str, read: Callable[[Room, Table], T]) -> T:
        result: T = await self._wait_for(code, ReadRequest(read, by_visitor=True))
        return result

    async def _wait_for(self, code: str, request: ReadRequest[Any] | Order) -> Any:
        try:
            await self._room(code).mailbox.put(request)
            return await request.result
        finally:
            request.result.cancel()

    def _room(self, code: str) -> Room:
        # Not async: a room cannot unload between being found and being sent to.
        if code not in self.loaded:
            if not self.open:
                raise Unavailable("The server is shutting down.")
            if len(self.loaded) >= self._services.limits.rooms_loaded:
                self._make_space()
            room = self.loaded[code] = Room(code, self._services, self._forget)
            self._services.tasks.start_soon(room.run, name=f"room {code}")
        return self.loaded[code]

    def _make_space(self) -> None:
        """Asks idle rooms to leave. They need a moment, so a tenth more are let in meanwhile."""
        now = self._services.clock.steady_ms()
        if now >= self._next_eviction:
            self._next_eviction = now + _EVICT_EVERY_MS
            self.unload_idle()
            log.warning("%d rooms are loaded, and idle ones must make space.", len(self.loaded))
        if len(self.loaded) >= self._services.limits.rooms_loaded * 1.1:
            self._services.metrics.full_at = now
            raise Unavailable("This server has as many rooms in play as it can hold. Try again.")

    def _forget(self, room: Room) -> None:
        del self.loaded[room.code]

    def _sweep_later(self) -> None:
        idle_ms = self._services.limits.idle_s * 1000

        def sweep() -> None:
            self.unload_idle(idle_ms)
            self._sweep_later()

        self._sweep = self._services.clock.call_later(idle_ms / 4, sweep)


def _unload_if_idle(room: Room, idle_ms: float) -> None:
    if not (room.audience.listeners or room.mailbox.items) and room.audience.unattended_ms() > idle_ms:
        room.mailbox.put_own(Unload())
