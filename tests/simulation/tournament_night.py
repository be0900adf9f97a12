"""A seed's tournament: who enters, comes late, stays away or leaves, and what its organiser does."""

import asyncio
from contextlib import suppress
from functools import partial

import anyio

from cardhall.engine import Refusal
from cardhall.protocol.messages import Player
from tests.simulation.run import check_reported, sign_up
from tests.simulation.tournament_checks import TournamentEvidence
from tests.simulation.workload import Tab

ORGANISER = Player("p_organiser", "Organiser")
PEOPLE = [Player(f"p_{name.lower()}", name) for name in ("North", "East", "South", "West", "Centre")]

_TIME_TO_FINISH_S = 900
_MEDDLING = {"pace": 4, "add_bot": 1, "remove": 1, "end_round": 1, "finish": 0.3, "cancel": 0.3}


def settings_from(rng):
    game = rng.choice(["high-card", "duel"])
    swiss = rng.random() < 0.6
    return {
        "game": game,
        "seats": 2 if game == "duel" else rng.choice([2, 3]),
        "options": {"hand_size": 2} if game == "duel" else {"max_rounds": 2},
        **({"rounds": rng.randint(2, 3)} if swiss else {"format": "round_robin"}),
        "duplicate": rng.random() < 0.4,
        "clock": {"turn_s": rng.choice([2, 30])},
        "pace_s": rng.choice([0, 0.3, 1]),
        "pause_s": rng.choice([0, 2]),
        "arrive_s": rng.choice([2, 10]),
    }


class TournamentNight:
    def __init__(self, world):
        self._world, self._rng = world, world.weather.fork()
        self._settings = settings_from(self._rng)
        # With built-in bots alone nobody asks for anything, so the servers must find their own work.
        people = [] if self._rng.random() < 0.25 else PEOPLE[: self._rng.randint(3, 5)]
        self._people = people
        self._asked = 0
        self.tabs = [Entrant(world, self, player) for player in people]
        self.records = {}
        self.code = ""
        self.evidence = TournamentEvidence(world.disk)

    async def run(self, violations):
        world = self._world
        world.weather.note("plan", repr(self._settings))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(world.servers.run)
            await world.request(partial(sign_up, [ORGANISER, *self._people]))
            with anyio.move_on_after(_TIME_TO_FINISH_S) as patience:
                await self._play(patience)
                final = await self.look(None)
                await check_reported(world.disk, violations)
            if patience.cancelled_caught:
                violations.append(f"liveness: the tournament is not over after {_TIME_TO_FINISH_S} s.")
            world.servers.stop()
        violations += self.evidence.violations(None if patience.cancelled_caught else final)
        world.weather.happened += self.evidence.kinds()

    async def command(self, player, type, **fields):
        self._asked += 1
        command = {"type": type, "id": str(self._asked), **fields}
        return await self._ask(lambda hall: hall.command_tournament(self.code, player, command))

    async def look(self, player, after=None):
        async def poll(hall):
            if after is not None:
                await hall.lobby.tournaments.changed_from(self.code, after, 5000)
            return await hall.tournament(self.code, player)

        return await self._ask(poll)

    async def _ask(self, handle):
        """False if it is refused."""

        async def answer(hall):
            try:
                return await handle(hall)
            except Refusal as refusal:
                if refusal.code not in ("wrong_status", "forbidden", "bad_request"):
                    raise
                return False

        if state := await self._world.request(answer):
            self.evidence.shown.append(state)
        return state

    async def _play(self, patience):
        world, rng = self._world, self._rng
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(world.storm, rng.uniform(10, 40))
            made = await self._ask(
                lambda hall: hall.create_tournament(ORGANISER, id="made", **self._settings)
            )
            self.code = made["tournament"]
            for tab in self.tabs:
                tasks.start_soon(tab.take_part)
            for _ in range(rng.randint(0, 1) if self.tabs else rng.randint(3, 5)):
                await self.command(ORGANISER, "add_bot")
            while not await self.command(ORGANISER, "start"):
                await self.command(ORGANISER, "add_bot")
            if self.tabs:
                tasks.start_soon(self._meddle)
                tasks.start_soon(self._snoop)
            while world.disk.file.query("SELECT 1 FROM tournaments WHERE stage <> 'over'"):
                await asyncio.sleep(1)
                if any(self.evidence.numbered_once()):  # Such a tournament may never end.
                    patience.cancel()
            tasks.cancel_scope.cancel()

    async def _meddle(self):
        rng = self._rng
        while self._world.weather.stormy:
            await asyncio.sleep(rng.uniform(0, 12))
            [kind] = rng.choices(list(_MEDDLING), list(_MEDDLING.values()))
            fields = {
                "pace": {"pace_s": rng.choice([0, 0.5])},
                "remove": {"entrant": rng.randint(1, 4)},
                "end_round": {"round": self.evidence.shown[-1]["round"]},
            }
            await self.command(ORGANISER, "change" if kind == "pace" else kind, **fields.get(kind, {}))

    async def _snoop(self):
        """Asks for the records and the tables of others."""

        async def peek(room, hall):
            with suppress(Refusal):
                await self._rng.choice([hall.record, hall.state])(room)
                self.evidence.note_seen(room)
            return True

        while self._settings["duplicate"]:
            await asyncio.sleep(self._rng.uniform(0, 1))
            if rooms := list(self._world.disk.stored)[-3:]:
                await self._world.request(partial(peek, self._rng.choice(rooms)))


class Entrant(Tab):
    def __init__(self, world, night, player):
        super().__init__(world, None, player, 1)
        self._night = night

    async def take_part(self):
        night, rng, played = self._night, self._rng, set()
        await asyncio.sleep(rng.choice([0, 0, 0, 8]) * rng.random())
        await night.command(self._who, "join")
        state = await night.look(self._who)
        while True:
            room, standing = state["me"]["room"], state["me"]["standing"]
            if standing and standing["status"] in ("withdrawn", "absent") and rng.random() < 0.3:
                await night.command(self._who, "join")
            elif room and room not in played:
                played.add(room)
                if rng.random() < 0.9:
                    await self._play(room)
            state = await night.look(self._who, state["version"])

    async def _play(self, code):
        async with self._connect(code) as room:
            self.connections[code] = room
            await self._send(room, self._join())
            if self._rng.random() < 0.08:
                await self._night.command(self._who, "withdraw")
            await room.wait_for(lambda state: state["status"] != "not_started")
            while not room.completed:
                await self._act(room)
