"""Decide, store, publish: the one way in which a room changes. Only the room's task calls it."""

import asyncio
import logging
from collections.abc import Callable
from time import perf_counter

from msgspec import Struct
from msgspec.structs import replace

from cardhall.engine import Event
from cardhall.engine.checksums import as_stored, checked
from cardhall.engine.commands.base import PLAYING, Command
from cardhall.engine.entries import Entry
from cardhall.engine.fold import apply
from cardhall.engine.guard import FAULTS
from cardhall.engine.standings import standings_of
from cardhall.engine.table import Table
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import DamagedRoom, NoSuchGame, NoSuchRoom, Refusal, Unavailable
from cardhall.protocol.messages import Result
from cardhall.protocol.status import IN_PROGRESS
from cardhall.rooms.audience import Audience, Deliveries
from cardhall.rooms.game_time import GameTime
from cardhall.rooms.history import History
from cardhall.rooms.listing import listing_of
from cardhall.rooms.redacting import redact_entries
from cardhall.rooms.requests import Answered, Request
from cardhall.rooms.services import Services
from cardhall.rooms.updates import Updates
from cardhall.storage import NotOwner, StorageError, Write
from cardhall.storage.redactions import RedactionStore
from cardhall.storage.rooms import RoomStore

_FIRST_RETRY_S = 0.05
_LONGEST_RETRY_S = 2
_SLOW_APPEND_MS = 250
_CROWD = 100
_LARGE_CREATION_BYTES = 4096
_MANY_SEATS = 8

log = logging.getLogger("cardhall")


def room_has_left() -> Refusal:
    return Unavailable("The room has left this server. Try again.")


class Decision(Struct):
    """An entry that the table has applied, with all that will be stored and said of it."""

    entry: Entry
    write: Write
    checksum: int
    event: Event
    event_json: bytes
    deliveries: Deliveries
    time_starts: bool
    turn_starts: bool
    """It is worked out only at a tournament's table."""


class Ledger:
    """Between deciding and storing, the table is ahead of the journal, so it is had only from `table`."""

    history: History
    large: bool
    """Even a move of this room may take long."""

    __slots__ = (
        "_audience",
        "_code",
        "_in_doubt",
        "_listed_to_wake",
        "_on_change",
        "_services",
        "_table",
        "_time",
        "_updates",
        "answered",
        "history",
        "large",
    )

    def __init__(
        self,
        code: str,
        services: Services,
        audience: Audience,
        time: GameTime,
        on_change: Callable[[Table], None],
    ) -> None:
        self.answered = Answered()
        self._code = code
        self._services = services
        self._audience = audience
        self._time = time
        self._on_change = on_change
        self._in_doubt = False

    async def load(self) -> None:
        asked_at, runs_from = self._services.clock.wall_ms(), 0
        try:
            if not (stored := await self._services.journal.take(self._code)):
                raise NoSuchRoom(f"There is no room {self._code}.")
            await self._fold(stored)
            if self._table.needs_server:
                runs_from = await RoomStore(self._services.journal).runs_from(self._code)
        except (NoSuchRoom, NoSuchGame):
            raise
        except NotOwner:
            raise room_has_left() from None
        except StorageError as error:
            log.error("Room %s could not be read: %s", self._code, error, extra={"room": self._code})
            raise Unavailable("The server could not read that room. Try again.") from None
        except FAULTS as error:
            log.error("Room %s has a damaged journal: %r", self._code, error, extra={"room": self._code})
            raise DamagedRoom(f"Room {self._code} is damaged, and cannot be opened.") from None
        pace_ms = round(1000 * self._table.fixture.pace_s) if self._table.fixture else 0
        self._time.run_on(self._table, max(self.history.last_at + pace_ms, runs_from), asked_at)
        if pace_ms and (left_ms := self.history.last_at + pace_ms - asked_at) > 0:
            self._time.stand_still(self._table, min(left_ms, pace_ms))
        self.large = len(stored[0]) > _LARGE_CREATION_BYTES or len(self._table.seating.seats) > _MANY_SEATS
        self._listed_to_wake: bool | None = None if self._table.status in PLAYING else False
        self._audience.set_players(self._table.seating)
        self._on_change(self._table)

    async def close(self) -> None:
        if hasattr(self, "history"):
            for items in (self.answered.accepted, self.history.events, self._table.play.script):
                await self._services.pacer.empty(items)

    def list_again(self) -> None:
        """The next entry will list the room, which also marks it as awake."""
        self._listed_to_wake = None

    async def table(self) -> Table:
        """The table as the journal has it. It holds until the next `commit`."""
        if self._in_doubt:
            await self._reread()
        return self._table

    async def redact(self, player: str) -> None:
        """Does what is due for that player, and tells the room if it changes anything."""
        services, store = self._services, RedactionStore(self._services.journal)
        now, began = self._time.now(self._table), services.clock.steady_ms()
        try:
            if not (due := await store.due_for(player)):
                return
            self._in_doubt = True
            self._in_doubt = changed = await redact_entries(services, self._code, due)
            listed = await store.summary_of(self._code)
        except StorageError:
            raise Unavailable("The server's database failed.") from None
        finally:
            if services.clock.steady_ms() - began > _SLOW_APPEND_MS:
                self._time.run_from(now)
        table = await self.table()
        self._on_change(table)
        # After a crash, the entries may be done and the listing not.
        if changed or listed != listing_of(table, 0, False).summary:
            command = {"type": "redact", "player": player, "chat": due.chat}
            await self.commit(self.next_entry(table, None, None, command))

    def next_entry(
        self, table: Table, player: str | None, request_id: str | None, content: dict[str, object]
    ) -> Entry:
        return Entry(
            table.seq + 1, self._services.clock.wall_ms(), self._time.now(table), player, request_id, content
        )

    async def commit(
        self, entry: Entry, command: Command | None = None, request: Request | None = None, *also: Write
    ) -> Result | None:
        """Raises `Refusal` if the entry is turned down, or if it is unknown whether it was stored."""
        t_before, decision = self._table.t, self._decide(entry, command)
        metrics, began = self._services.metrics, perf_counter()
        try:
            await self._services.journal.append(decision.write, *also)
        except StorageError as error:
            metrics.append_failed_at = self._services.clock.steady_ms()
            # A player who was not heard in time may have been kept out by the same failure.
            held_at = t_before if entry.command["type"] == "timeout" else entry.t
            self._time.hold(entry.seq, held_at, 1000 * (perf_counter() - began))
            log.error(
                "Room %s could not store entry %d: %s", self._code, entry.seq, error, extra=self._about()
            )
            raise Unavailable("The server could not store that. Send it again.") from None
        metrics.append_failed_at = None
        metrics.commits.add(perf_counter() - began)
        # No one is told or heard during an append, so a slow one is charged to no one.
        if self._table.needs_server and self._time.now(self._table) - self._table.t > _SLOW_APPEND_MS:
            self._time.run_from(self._table.t)
        if len(decision.deliveries) > _CROWD:
            crowd, decision.deliveries = decision.deliveries, ()
            async for listener, frame in self._services.pacer.over(crowd):
                listener.send(frame)
        return self._publish(decision, request)

    async def _reread(self) -> None:
        """Rebuilds the table from the journal, and publishes whatever turns out to be stored there."""
        delay, clock, published = _FIRST_RETRY_S, self._services.clock, len(self.history.events)
        while True:
            began = clock.steady_ms()
            try:
                stored = await self._services.journal.take(self._code)
                break
            except NotOwner:
                raise room_has_left() from None
            except StorageError:
                await asyncio.sleep(delay)
                self._time.hold(published + 1, self._time.now(self._table), clock.steady_ms() - began)
                delay = min(delay * 2, _LONGEST_RETRY_S)
        if len(stored) <= published:
            raise Unavailable("The room has expired, or its journal has lost entries.")
        began = clock.steady_ms()
        await self._fold(stored[: published + 1])
        self._time.run_from(self._time.now(self._table) - (clock.steady_ms() - began))
        for entry, checksum in checked(stored[published + 1 :], self.history.checksum):
            self._publish(replace(self._decide(entry, None), checksum=checksum), None)

    async def _fold(self, stored: list[bytes]) -> None:
        self.history, self._table = await History.fold(
            self._services.games, stored, self.answered, self._services.pacer
        )
        self._updates = Updates(self._table)
        self._in_doubt = False

    def _decide(self, entry: Entry, command: Command | None) -> Decision:
        table, was_running = self._table, self._table.status == IN_PROGRESS
        acted = table.to_act
        try:
            applied = apply(table, entry, command)
            self._in_doubt = True
            if table.yet_to_move and table.rated and table.completed_at_seq == entry.seq:
                # Only now is it known that this entry ends the game.
                entry.unrated = True
                table.unrate()
            deliveries = self._audience.address(self._updates.after(applied, self._audience.drawn_for))
            data, checksum = as_stored(entry, self.history.checksum)
            write, event_json = Write(self._code, entry.seq, data), JSON.encode(applied.event)
            if applied.change == "room" or table.needs_server != self._listed_to_wake:
                write.listed = listing_of(table, entry.at, table.needs_server)
            if table.rated and table.completed_at_seq == entry.seq:
                write.to_rate = (table.rules.id, JSON.encode(standings_of(table)))
        except FAULTS as error:
            if isinstance(error, Refusal) and table.seq < entry.seq:
                raise
            self._in_doubt = True
            raise table.guard(entry.seq).blame(error) from None
        time_starts = not was_running and table.status == IN_PROGRESS
        turn_starts = table.fixture is not None and any(
            seat not in acted or table.moved_at.get(seat) == entry.seq for seat in table.to_act
        )
        return Decision(
            entry, write, checksum, applied.event, event_json, deliveries, time_starts, turn_starts
        )

    def _publish(self, decision: Decision, request: Request | None) -> Result | None:
        table, entry, sender = self._table, decision.entry, request and request.sender
        result = self.history.note(
            entry,
            len(decision.write.entry),
            decision.checksum,
            decision.event,
            decision.event_json,
            request.fingerprint if request else b"",
        )
        self._in_doubt = False
        for listener, frame in decision.deliveries:
            listener.send(frame, listener is sender)  # type: ignore[comparison-overlap]
        if decision.time_starts:
            self._time.run_from(table.t)
        if decision.turn_starts and table.fixture and table.fixture.pace_s:
            self._time.stand_still(table, 1000 * table.fixture.pace_s)
        self._on_change(table)
        if listed := decision.write.listed:
            self._listed_to_wake = listed.wake
            self._audience.set_players(table.seating)
        if table.completed_at_seq == entry.seq:
            log.info("Room %s has finished.", self._code, extra=self._about())
            if not (table.fixture and table.fixture.sealed):
                self._services.on_finished(self._code, table.rated)
        if table.fixture:
            if decision.time_starts or table.completed_at_seq == entry.seq:
                self._services.on_fixture(table.fixture.terms.tournament)
            elif entry.command["type"] == "unseal" and table.outcome:
                self._services.on_finished(self._code, table.rated)
        return result

    def _about(self) -> dict[str, object]:
        return {"room": self._code, "seq": self._table.seq, "game": self._table.rules.id}
