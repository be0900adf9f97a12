"""Telling `on_finished` of every finished game, at least once.

The room's owner calls it at once. The row that was stored with the last entry is removed when a call ends
well, and until then any node with a listener takes it up when it comes due.
"""

import inspect
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import anyio

from cardhall.engine import plain
from cardhall.engine.record_files import Record
from cardhall.lobby.results import GameResult, result_of
from cardhall.protocol.errors import Refusal, Sealed
from cardhall.protocol.limits import DAY_MS
from cardhall.rooms.services import Services
from cardhall.storage import StorageError
from cardhall.storage.shared import SharedJournal
from cardhall.storage.unreported import UnreportedStore

Listener = Callable[[str, dict[str, Any]], Awaitable[None] | None]
ListenerWithResult = Callable[[str, dict[str, Any], GameResult], Awaitable[None] | None]
OnFinished = Listener | ListenerWithResult
"""Given a room's code, its record and, if it needs a third argument, its result, once the end is stored."""

_ROOMS_AT_A_TIME = 20
_BETWEEN_BATCHES_MS = 100
_CALL_LASTS_MS = 30_000
"""After this, another node takes the caller for dead. The trigger allows the first call as long."""
_FIRST_RETRY_MS = 1000
_LONGEST_RETRY_MS = 3_600_000
_LISTENER_LASTS_MS = 7 * DAY_MS
"""Among several nodes, one that has no listener cannot know that the others have none."""

log = logging.getLogger("cardhall")


class Reporter:
    def __init__(
        self,
        services: Services,
        listener: OnFinished | None,
        record_of: Callable[[str], Awaitable[Record]],
    ) -> None:
        self._services = services
        self._listener = listener
        self._wants_result = listener is not None and _needs_three_arguments(listener)
        self._record_of = record_of
        self._store = UnreportedStore(services.journal)
        self._calling: set[str] = set()
        self._wanted = anyio.Event()
        self._enrolled_at = 0

    async def begin(self) -> None:
        """Must come before any room can finish."""
        await self._enrol()
        if self._listener and not isinstance(self._services.journal, SharedJournal):
            await self._store.make_all_due()

    def report(self, room: str, failures: int = 0) -> None:
        if self._listener and room not in self._calling:
            self._calling.add(room)
            self._services.tasks.start_soon(self._call, self._listener, room, failures)

    async def run(self) -> None:
        while True:
            self._wanted = anyio.Event()
            try:
                if self._services.clock.wall_ms() - self._enrolled_at >= DAY_MS:
                    await self._enrol()
                rest_ms = await self._report_those_due() if self._listener else DAY_MS
            except StorageError as error:
                log.error("Results that `on_finished` has yet to hear of could not be read: %s", error)
                rest_ms = _FIRST_RETRY_MS
            timer = self._services.clock.call_later(rest_ms, self._wanted.set)
            try:
                await self._wanted.wait()
            finally:
                timer.cancel()

    async def _enrol(self) -> None:
        now = self._services.clock.wall_ms()
        if self._listener:
            await self._store.listen(now)
        elif isinstance(self._services.journal, SharedJournal):
            await self._store.forget_listener(now - _LISTENER_LASTS_MS)
        else:
            await self._store.forget_listener(2**62)
        self._enrolled_at = now

    async def _report_those_due(self) -> int:
        """Returns how long to rest."""
        due_at, now = await self._store.next_due(), self._services.clock.wall_ms()
        if due_at is None or due_at > now:
            return _CALL_LASTS_MS if due_at is None else min(due_at - now, _CALL_LASTS_MS)
        for room, failures in await self._store.take_due(now, now + _CALL_LASTS_MS, _ROOMS_AT_A_TIME):
            self.report(room, failures)
        return _BETWEEN_BATCHES_MS

    async def _call(self, listener: Callable[..., object], room: str, failures: int) -> None:
        try:
            if await self._heard(listener, room):
                await self._store.remove(room)
            else:
                wait_ms = min(_FIRST_RETRY_MS << min(failures, 20), _LONGEST_RETRY_MS)
                await self._store.postpone(room, self._services.clock.wall_ms() + wait_ms)
                self._wanted.set()
        except StorageError as error:
            log.error("Room %s will be given to `on_finished` again: %s", room, error, extra={"room": room})
        finally:
            self._calling.remove(room)

    async def _heard(self, listener: Callable[..., object], room: str) -> bool:
        try:
            record = await self._record_of(room)
            result = [await result_of(self._services, record)] if self._wants_result else []
        except Refusal as refusal:
            level = logging.INFO if isinstance(refusal, Sealed) else logging.ERROR
            log.log(
                level, "Room %s has no record for `on_finished` yet: %s", room, refusal, extra={"room": room}
            )
            return False
        try:
            if inspect.isawaitable(waiting := listener(room, plain(record), *result)):
                await waiting
        except Exception:
            log.exception(
                "`on_finished` failed for room %s, and will be called again.", room, extra={"room": room}
            )
            return False
        return True


def _needs_three_arguments(listener: OnFinished) -> bool:
    try:
        inspect.signature(listener).bind("room", "record")
    except TypeError:
        return True
    except ValueError:  # Some built-in functions have no signature.
        pass
    return False
