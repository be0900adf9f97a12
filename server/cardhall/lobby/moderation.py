"""Carrying out what is stored as due: closing rooms, and taking names and chat out of them.

An operator's command only writes a row, which every server looks for. Each does the rooms that it has or can
take, and the row stays until all are done, so a crash or a failover only delays the work.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import anyio

from cardhall.lobby.ratings import Ratings
from cardhall.lobby.rooms import Rooms
from cardhall.protocol.errors import NoSuchRoom, Refusal, Unavailable, WrongStatus
from cardhall.protocol.messages import Player
from cardhall.rooms.redacting import names_in, redact_entries, redact_summary
from cardhall.rooms.services import Services
from cardhall.storage import StorageError
from cardhall.storage.closings import ClosingStore
from cardhall.storage.redactions import Redaction, RedactionStore
from cardhall.storage.tournaments import TournamentStore

ERASED_NAME = "Anonymous"

_LOOK_EVERY_MS = 1000
_SOCKETS_LEARN_MS = 1500
"""Until then a socket may still know its player by the old name, and could bring that into a room."""
_CLOCKS_DIFFER_MS = 300_000
_AT_A_TIME = 50
_NEWEST = 2**62

log = logging.getLogger("cardhall")


class Moderation:
    def __init__(self, services: Services, rooms: Rooms, ratings: Ratings) -> None:
        self._services = services
        self._rooms = rooms
        self._ratings = ratings
        self._closings = ClosingStore(services.journal)
        self._redactions = RedactionStore(services.journal)
        self._begun: set[Redaction] = set()
        """Those that have been to every room that was known to name their player."""
        self._unclosable: set[str] = set()

    async def erase(self, player: Player) -> Player:
        await self._redactions.add(player.player, ERASED_NAME, True, self._services.clock.wall_ms())
        return Player(player.player, ERASED_NAME, player.bot)

    async def run(self) -> None:
        """The jobs are apart, so that a long search holds up nothing that people are looking at."""
        if self._services.clock.runs_by_itself:
            async with anyio.create_task_group() as tasks:
                for job in (self._close_rooms, self._begin_redactions, self._finish_redactions):
                    tasks.start_soon(self._keep_doing, job)

    async def catch_up(self) -> None:
        """Does all that is due, once. It is for a clock that is moved by hand."""
        await self._close_rooms()
        await self._begin_redactions()
        await self._finish_redactions()

    async def _keep_doing(self, job: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self._rest(_LOOK_EVERY_MS)
            try:
                await job()
            except StorageError as error:  # Health reports a database that keeps failing.
                log.info("Closing or redacting will be tried again: %s", error)

    async def _rest(self, ms: int) -> None:
        timer = self._services.clock.call_later(ms, (due := anyio.Event()).set)
        try:
            await due.wait()
        finally:
            timer.cancel()

    async def _close_rooms(self) -> None:
        for room in sorted(set(await self._closings.waiting()) - self._unclosable):
            await self._closings.unlist(room)
            try:
                with suppress(WrongStatus, NoSuchRoom):
                    await self._order(room, {"type": "close_room"})
            except Unavailable:
                continue
            except Refusal as refusal:  # It keeps its row, for a server that can load it.
                log.warning("Room %s is unlisted, but not closed: %s", room, refusal, extra={"room": room})
                self._unclosable.add(room)
            else:
                await self._closings.remove(room)

    async def _begin_redactions(self) -> None:
        due = await self._redactions.due(_AT_A_TIME)
        self._begun &= set(due)
        new = [redaction for redaction in due if redaction not in self._begun]
        if new and self._services.clock.runs_by_itself:
            await self._rest(_SOCKETS_LEARN_MS)
        for redaction in new:
            await self._redactions.rename_in_ratings(redaction.player)
            if redaction.chat:
                await TournamentStore(self._services.journal).erase_titles(redaction.player)
            await self._redactions.mention_own_rooms(redaction.player)
            await self._redact_rooms(redaction)
            self._begun.add(redaction)

    async def _finish_redactions(self) -> None:
        """Finds the rooms that they have left. A rematch may copy a name, so the search comes last."""
        begun = sorted(self._begun)
        done = [each for each in begun if not await self._redact_rooms(each)]
        if done:
            await self._search_rooms()
        for redaction in done:
            if not await self._redactions.rooms_left(redaction, "", 1):
                await self._ratings.catch_up()  # A game that is yet to be counted has the old name.
                await self._redactions.rename_in_ratings(redaction.player)
                await self._redactions.finish(redaction)
                self._begun.discard(redaction)

    async def _search_rooms(self) -> None:
        """Reads each journal that has not been read for this since it last changed."""
        services, before = self._services, _NEWEST
        while rooms := await self._redactions.unsearched(before, _AT_A_TIME):
            before, settled = rooms[-1][0], services.clock.wall_ms() - _CLOCKS_DIFFER_MS
            mentions = {
                (player, code)
                for _, code in rooms
                async for entry in services.pacer.over(await services.journal.read(code))
                for player, _ in names_in(entry)
            }
            await self._redactions.note_search([code for _, code in rooms], sorted(mentions), settled)

    async def _redact_rooms(self, redaction: Redaction) -> bool:
        """Returns whether any is left for another server, or another try."""
        after, left = "", False
        while rooms := await self._redactions.rooms_left(redaction, after, _AT_A_TIME):
            after = rooms[-1]
            for room in rooms:
                try:
                    await self._redact(room, redaction)
                except Unavailable:
                    left = True
                else:
                    await self._redactions.note_done(redaction, room)
        return left

    async def _redact(self, room: str, redaction: Redaction) -> None:
        try:
            await self._order(room, {"type": "redact", "player": redaction.player})
        except Unavailable:
            raise
        except Refusal:  # It is damaged, or its game is not installed.
            try:
                await redact_summary(self._services, room, redaction)
                await redact_entries(self._services, room, redaction)
            except (ValueError, LookupError, TypeError) as error:
                log.error("Room %s is redacted only up to its damage: %r", room, error, extra={"room": room})

    async def _order(self, room: str, command: dict[str, str]) -> None:
        with anyio.move_on_after(self._services.limits.answer_s):
            return await self._rooms.wake(room, command)
        raise Unavailable(f"Room {room} gave no answer.")
