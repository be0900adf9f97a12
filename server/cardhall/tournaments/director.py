"""Moving tournaments on: pairing each round, seating it, and taking its results.

No server owns a tournament. Each step is worked out from the database and can be repeated, and an entry is
stored only as the very next, so any number of directors may be at work, and any may die at any point.
"""

import asyncio
import logging

import anyio

from cardhall.protocol import limits
from cardhall.protocol.errors import DamagedRoom, NoSuchGame, NoSuchTournament
from cardhall.protocol.tournaments import Bye
from cardhall.rooms.services import Services
from cardhall.storage import StorageError
from cardhall.storage.tournaments import People, TournamentStore
from cardhall.tournaments import entries
from cardhall.tournaments.log import Log, Logs, paced, rest
from cardhall.tournaments.pairing import Pairing, swiss
from cardhall.tournaments.standings import standings_of
from cardhall.tournaments.tables import Order, Tables, arrive_by
from cardhall.tournaments.tournament import Round, Tournament

_LOOK_AGAIN_MS = 5000
"""For a ban, and for whatever another server has begun and left."""
_AFTER_A_FAILURE_MS = 1000
_STEP_S = 60

log = logging.getLogger("cardhall")


class Director:
    def __init__(self, services: Services, logs: Logs, order: Order) -> None:
        self._nodes_changed_at = services.started_at
        self._failed_at: dict[str, int] = {}
        self._services = services
        self._logs = logs
        self._order = order
        self._store = TournamentStore(services.journal)
        self._nudges: dict[str, asyncio.Event] = {}
        """For each tournament that this server is directing."""
        self._new: list[str] = []
        self._sweep_due = True
        self._wanted = asyncio.Event()

    def reachable_since(self, code: str) -> int:
        """Wall time. Before it, a player may have been unable to come to their table."""
        return max(self._nodes_changed_at, self._failed_at.get(code, 0))

    def nudge(self, code: str) -> None:
        self.take_up(code)
        self._nudges[code].set()

    def take_up(self, code: str) -> None:
        if code not in self._nudges:
            self._nudges[code] = asyncio.Event()
            self._new.append(code)
            self._wanted.set()

    def sweep(self) -> None:
        """Another server has come or gone, and may have left tournaments behind."""
        self._nodes_changed_at, self._sweep_due = self._services.clock.wall_ms(), True
        self._wanted.set()

    async def run(self) -> None:
        async with anyio.create_task_group() as tasks:
            while True:
                self._wanted.clear()
                failed = self._sweep_due and not await self._take_up_all()
                while self._new:
                    tasks.start_soon(self._direct, self._new.pop(0))
                if failed:
                    await rest(self._services.clock, _AFTER_A_FAILURE_MS, self._wanted)
                else:
                    await self._wanted.wait()

    async def _take_up_all(self) -> bool:
        self._sweep_due = False
        try:
            with anyio.fail_after(_STEP_S):
                for code in await self._store.running():
                    self.take_up(code)
        except (StorageError, TimeoutError) as error:
            log.info("Tournaments will be looked for again: %s", error)
            self._sweep_due = True
            return False
        return True

    async def _direct(self, code: str) -> None:
        nudged, clock = self._nudges[code], self._services.clock
        try:
            while True:
                nudged.clear()
                try:
                    with anyio.fail_after(_STEP_S):
                        rest_ms = await self._step(await self._logs.current(code))
                except (StorageError, TimeoutError) as error:  # Health reports a database that keeps failing.
                    log.info("Tournament %s will be tried again: %s", code, error)
                    rest_ms = self._after_a_failure(code)
                if rest_ms is None and not nudged.is_set():
                    return
                if rest_ms:
                    await rest(clock, min(rest_ms, _LOOK_AGAIN_MS), nudged)
        except (DamagedRoom, NoSuchGame, NoSuchTournament) as refusal:
            log.warning("Tournament %s cannot go on here: %s", code, refusal)
        except Exception:
            log.exception("Tournament %s failed, and goes on when it is next asked for.", code)
        finally:
            del self._nudges[code]
            self._failed_at.pop(code, None)

    def _after_a_failure(self, code: str) -> int:
        self._failed_at[code] = self._services.clock.wall_ms()
        return _AFTER_A_FAILURE_MS

    async def _step(self, current: Log) -> int | None:
        """Does the next thing that is due. Returns how long to rest, or None if nothing more will be."""
        tournament, clock = current.tournament, self._services.clock
        if tournament.is_over:
            await self._store.set_stage(tournament.code, "over", clock.wall_ms())
        if tournament.is_over or not tournament.started:
            return None
        self._services.games.get(tournament.settings.game, tournament.plan.rules_version)
        async with current.lock:
            version, people = tournament.version, await current.people()
        if left := _next_to_go(tournament, people):
            await current.add_at(version, left)
        elif round_ := tournament.round_in_play:
            return await self._attend(current, round_)
        elif not tournament.rounds_left():
            await current.add_at(version, entries.Stopped())
        elif (wait_ms := (tournament.next_round_at or 0) - clock.wall_ms()) > 0:
            return wait_ms
        else:
            await current.add(lambda: self._next_round(tournament, version))
        return 0

    async def _attend(self, current: Log, round_: Round) -> int:
        tournament, version = current.tournament, current.tournament.version
        tables = Tables(self._services, self._order, current, round_)
        if all(game.result for game in round_.games):
            if tournament.settings.duplicate:
                await tables.unseal()
            if tables.failed:
                return self._after_a_failure(tournament.code)
            await current.add_at(version, entries.RoundClosed(round_.number))
            return 0
        await tables.attend(since := self.reachable_since(tournament.code))
        if has_news := tables.news != entries.Progressed(round_.number):
            await current.add_at(version, tables.news)
        if tables.failed:
            return self._after_a_failure(tournament.code)
        if has_news or tables.acted:
            return 0
        due = [arrive_by(tournament, game, since) for game in round_.games if game.status == "waiting"]
        return max(1, min(due) - self._services.clock.wall_ms()) if due else _LOOK_AGAIN_MS

    async def _next_round(self, tournament: Tournament, version: int) -> entries.Paired | None:
        if tournament.version != version:
            return None
        services, settings, active = self._services, tournament.settings, set(tournament.active)
        pairing, common_seed = await self._pairing(tournament), services.new_seed()
        tables = []
        for entrants in pairing.tables:
            deal = entries.Deal(
                services.new_code(), common_seed if settings.duplicate else services.new_seed()
            )
            tables.append(entries.PairedTable(entrants, deal if active.issuperset(entrants) else None))
        # Where everyone plays everyone once, a rest is worth nothing. Elsewhere it stands for a game.
        worth = 0.5 if tournament.plan.shape.full > 2 else 1.0 if settings.format == "swiss" else 0.0
        return entries.Paired(len(tournament.rounds) + 1, tables, [Bye(each, worth) for each in pairing.byes])

    async def _pairing(self, tournament: Tournament) -> Pairing:
        pacer = self._services.pacer
        if tournament.settings.format == "round_robin":
            return await paced(tournament.round_robin().pair(), pacer)
        tallies = {tally.entrant: tally for tally in await paced(standings_of(tournament), pacer)}
        ranked = sorted(
            tournament.active, key=lambda each: (tallies[each].rank, tournament.entrants[each].lot)
        )
        points = {entrant: tally.points for entrant, tally in tallies.items()}
        return await paced(swiss(tournament.plan.shape, ranked, points, tournament.meetings), pacer)


def _next_to_go(tournament: Tournament, people: People) -> entries.Left | None:
    """One who is banned, or who keeps not coming."""
    for entrant in tournament.entrants.values():
        accounts = [people.accounts[member.player] for member in entrant.members if not member.level]
        if entrant.status == "active" and any(account.banned for account in accounts):
            return entries.Left(entrant.number, "withdrawn")
        if entrant.status == "active" and entrant.missed >= limits.NO_SHOWS_IN_A_ROW:
            return entries.Left(entrant.number, "absent")
    return None
