"""Looking after the journal: whether it works, and deleting rooms that have expired."""

import logging

import anyio

from cardhall.lobby.outages import Outages
from cardhall.lobby.rooms import Rooms
from cardhall.protocol.errors import Unavailable
from cardhall.protocol.limits import ABANDONED_DAYS, DAY_MS
from cardhall.protocol.status import COMPLETED, NOT_STARTED, Status
from cardhall.rooms.services import Services
from cardhall.storage import StorageError
from cardhall.storage.rooms import RoomStore
from cardhall.storage.tournaments import TournamentStore
from cardhall.storage.unreported import UnreportedStore
from cardhall.tournaments.tables import tournament_in

_SWEEP_EVERY_MS = 600_000
_ROOMS_AT_A_TIME = 50
_HEALTH_TIMEOUT_S = 3
_PROBE_LASTS_MS = 1000
_FAILURE_LASTS_MS = 2000

log = logging.getLogger("cardhall")


class Upkeep:
    def __init__(self, services: Services, rooms: Rooms, outages: Outages) -> None:
        self._services = services
        self._rooms = rooms
        self._outages = outages
        self._probed_at: int | None = None

    async def check_health(self) -> None:
        """Raises `unavailable` unless the hall can load a room and store its commands."""
        now, metrics = self._services.clock.steady_ms(), self._services.metrics
        if metrics.append_failed_at is not None and now - metrics.append_failed_at < _FAILURE_LASTS_MS:
            raise self._unwell("The journal has just failed to store a command.")
        if metrics.full_at is not None:
            still_full = len(self._rooms.loaded) >= self._services.limits.rooms_loaded * 1.1
            if still_full or now - metrics.full_at < _FAILURE_LASTS_MS:
                raise self._unwell("The server has no space to load another room.")
        if self._probed_at is not None and now - self._probed_at < _PROBE_LASTS_MS:
            return
        try:
            with anyio.fail_after(_HEALTH_TIMEOUT_S):
                await self._services.journal.probe()
        except TimeoutError:
            raise self._unwell(f"The database did not answer in {_HEALTH_TIMEOUT_S} s.") from None
        except StorageError as error:
            raise self._unwell("The database is failing. The log has the cause.", error) from None
        if self._services.may_answer and not self._services.may_answer():
            raise self._unwell("This node has no lease, so it can hold no rooms.")
        self._probed_at = now

    def _unwell(self, message: str, cause: StorageError | None = None) -> Unavailable:
        """The cause may name files and tables, so it goes only to the log."""
        self._outages.note(str(cause or message))
        return Unavailable(message)

    async def run(self) -> None:
        while True:
            due = anyio.Event()
            timer = self._services.clock.call_later(_SWEEP_EVERY_MS, due.set)
            try:
                await due.wait()
                await self.delete_expired()
            except StorageError as error:
                log.error("Expired rooms could not be deleted: %s", error)
            finally:
                timer.cancel()

    async def delete_expired(self) -> None:
        limits, now = self._services.limits, self._services.clock.wall_ms()
        if await RoomStore(self._services.journal).make_left_games_due(now - ABANDONED_DAYS * DAY_MS):
            self._services.on_sleep(now)
        await self._delete(NOT_STARTED, limits.unstarted_days)
        if limits.finished_days is not None:
            await self._delete(COMPLETED, limits.finished_days)
            await TournamentStore(self._services.journal).delete(
                "over", now - int(limits.finished_days * DAY_MS)
            )

    async def _delete(self, status: Status, days: float) -> None:
        journal, stored = self._services.journal, RoomStore(self._services.journal)
        before = self._services.clock.wall_ms() - int(days * DAY_MS)
        spared: list[str] = []
        while found := await stored.unchanged_since(status, before, len(spared), _ROOMS_AT_A_TIME):
            for code in found:
                needed = await UnreportedStore(journal).awaits_listener(code) or code in self._rooms.loaded
                needed = needed or await self._is_of_a_running_tournament(code)
                if needed or not await journal.delete_room(code, unchanged_since=before):
                    spared.append(code)
                else:
                    log.info("Room %s has expired.", code, extra={"room": code})

    async def _is_of_a_running_tournament(self, code: str) -> bool:
        summary = await RoomStore(self._services.journal).summary(code)
        tournament = tournament_in(summary) if summary else None
        return tournament is not None and await TournamentStore(self._services.journal).is_running(tournament)
