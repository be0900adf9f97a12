"""The way to any room: it is loaded when something is sent to it, and unloaded when idle."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from cardhall.engine.entries import decode_entry
from cardhall.engine.records import Record, make_record
from cardhall.protocol.errors import Refusal
from cardhall.protocol.messages import Result
from cardhall.rooms import looks
from cardhall.rooms.audience import Listener
from cardhall.rooms.requests import Request
from cardhall.rooms.room import Look, Room, Unload
from cardhall.rooms.services import CODE_LENGTH, Services

T = TypeVar("T")

_EVICT_EVERY_MS = 200


def room_code(text: str) -> str:
    """The code as it is stored, from one in any letter case."""
    if len(text) != CODE_LENGTH or not (text.isascii() and text.isalnum()):
        raise Refusal("no_such_room", f"There is no such room: a code is {CODE_LENGTH} letters and digits.")
    return text.upper()


class OneAnswer:
    """The sender of a single command, as over HTTP."""

    def __init__(self) -> None:
        self.halted = False
        self.result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()

    def answer(self, result: Result) -> None:
        if not self.result.done():
            self.result.set_result(result)


class Directory:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.loaded: dict[str, Room] = {}
        self._open = True
        self._next_eviction = 0
        self._sweep_later()

    async def wake_rooms(self) -> None:
        """Loads the rooms in which a bot or a deadline was waiting when the server stopped."""
        for code in await self._services.journal.rooms_to_wake():
            with suppress(Refusal):  # Past the limit, the rest wake when they are visited.
                self._room(code)

    def close(self) -> None:
        self._open = False
        self._sweep.cancel()

    async def send(self, code: str, request: Request) -> None:
        """Waits only for space in the room's queue. The answer goes to the request's sender."""
        await self._room(code).mailbox.put(request)

    def offer(self, code: str, request: Request) -> bool:
        """Sends it if that needs no waiting."""
        room = self.loaded.get(code)
        return room is not None and room.mailbox.offer(request)

    async def subscribe(self, code: str, listener: Listener, since: int | None) -> None:
        await self._look(code, partial(looks.subscribe, listener, since))

    def unsubscribe(self, code: str, listener: Listener) -> None:
        if room := self.loaded.get(code):
            room.audience.remove(listener)

    async def state_json(self, code: str, player: str | None) -> bytes:
        return await self._look(code, partial(looks.state_json, player))

    async def record(self, code: str) -> Record:
        table = await self._look(code, looks.finished_table)
        return make_record(table, [decode_entry(entry) for entry in await self._services.journal.read(code)])

    async def hint(self, code: str, player: str) -> Mapping[str, Any]:
        rules, seen = await self._look(code, partial(looks.position_for_hint, player))
        return {**await self._services.pool.hint(rules, seen), "seq": seen["seq"]}

    async def awaits_opponent(self, code: str, seeker: str) -> bool:
        return await self._look(code, partial(looks.awaits_opponent, seeker))

    def is_in_use(self, code: str) -> bool:
        return code in self.loaded

    def unload_idle(self, idle_ms: float = 0) -> None:
        now = self._services.clock.steady_ms()
        for room in self.loaded.values():
            if now - room.busy_at >= idle_ms and not (room.audience or room.mailbox):
                room.mailbox.put_own(Unload())

    async def _look(self, code: str, read: Callable[[Room], T]) -> T:
        look = Look(read)
        try:
            await self._room(code).mailbox.put(look)
            return await look.result
        finally:
            look.result.cancel()

    def _room(self, code: str) -> Room:
        # Not async: a room cannot unload between being found and being sent to.
        if code not in self.loaded:
            if not self._open:
                raise Refusal("unavailable", "The server is shutting down.")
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
        if len(self.loaded) >= self._services.limits.rooms_loaded * 1.1:
            raise Refusal("unavailable", "This server has as many rooms in play as it can hold. Try again.")

    def _forget(self, room: Room) -> None:
        del self.loaded[room.code]

    def _sweep_later(self) -> None:
        idle_ms = self._services.limits.idle_s * 1000

        def sweep() -> None:
            self.unload_idle(idle_ms)
            self._sweep_later()

        self._sweep = self._services.clock.call_later(idle_ms / 4, sweep)
