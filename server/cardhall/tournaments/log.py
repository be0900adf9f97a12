"""One server's copy of a tournament's log. The database is the truth, and any server may add to it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from cardhall.clock import Clock
from cardhall.pacer import Pacer
from cardhall.protocol.errors import DamagedRoom, NoSuchTournament
from cardhall.protocol.messages import Player
from cardhall.rooms.services import Services
from cardhall.storage.shared import SharedJournal
from cardhall.storage.tournaments import People, TournamentStore
from cardhall.tournaments.entries import Entry, Fact, encode_entry
from cardhall.tournaments.grouping import Steps
from cardhall.tournaments.names import players_of
from cardhall.tournaments.plan import Plan
from cardhall.tournaments.tournament import Tournament

T = TypeVar("T")

LOOK_FOR_OTHERS_MS = 500
"""How soon a server sees what another has added."""
_KEPT = 50


def no_such_tournament(code: str) -> NoSuchTournament:
    return NoSuchTournament(f"There is no tournament {code}.")


def _damaged(code: str) -> DamagedRoom:
    return DamagedRoom(f"Tournament {code} is damaged, and cannot be opened.")


def _decoded(code: str, data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError):
        raise _damaged(code) from None


async def paced(steps: Steps[T], pacer: Pacer) -> T:
    results: list[T] = []

    def keeping() -> Steps[None]:
        results.append((yield from steps))

    async for _ in pacer.over(keeping()):
        pass
    return results[0]


async def rest(clock: Clock, ms: float, unless: asyncio.Event) -> None:
    """Waits for so long, or until the event is set."""
    due = asyncio.Event()
    timer, waits = (
        clock.call_later(ms, due.set),
        [asyncio.ensure_future(each.wait()) for each in (due, unless)],
    )
    try:
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    finally:
        timer.cancel()
        for wait in waits:
            wait.cancel()


class Log:
    def __init__(self, services: Services, tournament: Tournament) -> None:
        self.tournament = tournament
        self.lock = asyncio.Lock()
        """While it is held, `tournament` stays as it is. Between servers, each entry's `seq` decides."""
        self._services = services
        self._store = TournamentStore(services.journal)
        self._changed = asyncio.Event()
        self._read_at = 0

    async def catch_up(self) -> None:
        async with self.lock:
            await self._read()

    async def people(self) -> People:
        if not (people := await self._store.people(self.tournament.code)):
            raise no_such_tournament(self.tournament.code)
        return people

    async def players(self) -> dict[str, Player]:
        """The entrants' and the organiser, by id, under their present names."""
        async with self.lock:
            accounts, organiser = (await self.people()).accounts, self.tournament.plan.organiser
            entered = await paced(players_of(self.tournament, accounts), self._services.pacer)
        return {organiser: accounts[organiser].player, **entered}

    async def add(
        self, decide: Callable[[], Awaitable[Fact | None]], request: tuple[bytes, bytes] | None = None
    ) -> bool:
        """Stores what `decide` makes of the latest tournament, asking again if another entry comes first."""
        tournament = self.tournament
        async with self.lock:
            while True:
                await self._read()
                if (fact := await decide()) is None:
                    return False
                entry = Entry(self._services.clock.wall_ms(), fact, request)
                if await self._store.append(tournament.code, tournament.version + 1, encode_entry(entry)):
                    self._apply(entry)
                    return True

    async def add_at(self, version: int, fact: Fact) -> None:
        """Stores what was decided of that version, unless there is a later one."""

        async def if_unchanged() -> Fact | None:
            return fact if self.tournament.version == version else None

        await self.add(if_unchanged)

    async def changed_from(self, version: int, within_ms: int) -> None:
        clock, shared = self._services.clock, isinstance(self._services.journal, SharedJournal)
        until = clock.steady_ms() + within_ms
        while self.tournament.version == version and (left := until - clock.steady_ms()) > 0:
            await rest(clock, min(left, LOOK_FOR_OTHERS_MS) if shared else left, self._changed)
            if shared and not self.lock.locked() and clock.steady_ms() - self._read_at >= LOOK_FOR_OTHERS_MS:
                await self.catch_up()

    async def _read(self) -> None:
        self._read_at = self._services.clock.steady_ms()
        if stored := await self._store.entries_after(self.tournament.code, self.tournament.version):
            async for seq, data in self._services.pacer.over(stored):
                if seq != self.tournament.version + 1:
                    raise _damaged(self.tournament.code)
                self._apply(_decoded(self.tournament.code, data, Entry))

    def _apply(self, entry: Entry) -> None:
        self.tournament.apply(entry)
        self._changed.set()
        self._changed = asyncio.Event()


class Logs:
    """Those in use, and the latest that were."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._in_use: WeakValueDictionary[str, Log] = WeakValueDictionary()
        self._latest: OrderedDict[str, Log] = OrderedDict()

    async def current(self, code: str) -> Log:
        if not (log := self._in_use.get(code)):
            if not (plan := await TournamentStore(self._services.journal).plan(code)):
                raise no_such_tournament(code)
            tournament = Tournament(code, _decoded(code, plan, Plan))
            log = self._in_use.setdefault(code, Log(self._services, tournament))
        self._latest[code] = log
        self._latest.move_to_end(code)
        if len(self._latest) > _KEPT:
            self._latest.popitem(last=False)
        await log.catch_up()
        return log
