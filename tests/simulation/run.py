"""One seed from start to verdict."""

import asyncio
import gc
import logging
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

import anyio

from cardhall.storage.players import PlayerStore
from tests.simulation.checks import Evidence
from tests.simulation.cluster import ThreeNodes
from tests.simulation.loop import VirtualLoop
from tests.simulation.servers import OneServer
from tests.simulation.weather import Weather
from tests.simulation.workload import HOST, Tab, look, plan_from
from tests.simulation.world import World

_TIME_TO_FINISH_S = 900
_TIME_TO_SETTLE_S = 15
_TIME_TO_REPORT_S = 120


@dataclass
class Verdict:
    seed: int
    violations: list[str]
    happened: Counter
    """Faults, entries and results, by kind."""
    trace: list[str]


def servers_for(seed):
    return ThreeNodes if seed % 3 == 2 else OneServer


def simulate(seed, traced=False, make_servers=None, make_night=None):
    loop = VirtualLoop()
    weather = Weather(seed, loop)
    world = World(weather, make_servers or servers_for(seed))
    night = (make_night or GameNight)(world)
    violations = []
    try:
        with _collecting_once(), _noting_exceptions(violations):
            loop.run_until_complete(night.run(violations))
        for code in world.disk.stored:
            evidence = Evidence(code, world, night.tabs, night.records.get(code))
            weather.happened += _kinds_in(evidence)
            # Unless the night ended well, only the checks that need no ending can be made.
            violations += evidence.violations(ended=code in night.records)
    except Exception:
        violations.append(f"exception: {traceback.format_exc()}")
    finally:
        world.disk.file.close()
    violations += world.servers.violations
    violations += [f"exception: {error}" for error in loop.errors]
    return Verdict(seed, violations, weather.happened, list(weather.trace()) if traced else [])


async def check_reported(disk, violations):
    with anyio.move_on_after(_TIME_TO_REPORT_S):
        while disk.stored.keys() - disk.reported:
            await asyncio.sleep(1)
    if unheard := sorted(disk.stored.keys() - disk.reported):
        violations.append(f"at least once: `on_finished` never heard of {unheard}.")


async def sign_up(people, hall):
    # A player's id serves as their token: the server's own would differ from run to run.
    for player in people:
        await PlayerStore(hall.lobby.services.journal).add(player, sha256(player.player.encode()).digest())
    return True


class GameNight:
    def __init__(self, world):
        rng = world.weather.rng
        self.records = {}
        self._world = world
        self._plan = plan = plan_from(rng)
        numbers = {player: [1, 2] if rng.random() < 0.35 else [1] for player in plan.people}
        numbers[None] = [1] if rng.random() < 0.6 else []
        self.tabs = [Tab(world, plan, player, number) for player in numbers for number in numbers[player]]

    async def run(self, violations):
        world, leave = self._world, asyncio.Event()
        world.weather.note("plan", repr(self._plan))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(world.servers.run)
            await world.request(partial(sign_up, self._plan.people))
            storm_s = world.weather.rng.uniform(5, 40)
            async with anyio.create_task_group() as visits:
                with anyio.move_on_after(storm_s + _TIME_TO_FINISH_S) as patience:
                    await self._play(visits, storm_s, leave)
                    await asyncio.sleep(_TIME_TO_SETTLE_S)
                    for code in list(world.disk.stored):
                        self.records[code] = await world.request(partial(_record_of, code))
                    await check_reported(world.disk, violations)
                if patience.cancelled_caught:
                    waiting = [tab.name for tab in self.tabs if not tab.finished.is_set()]
                    violations.append(
                        f"liveness: {waiting} still wait {_TIME_TO_FINISH_S} s after the faults."
                    )
                    visits.cancel_scope.cancel()
                elif len(self.records) != 1 + self._plan.rematch:
                    violations.append(f"once: the rooms {list(self.records)} were made.")
                leave.set()
            world.servers.stop()

    async def _play(self, visits, storm_s, leave):
        async with anyio.create_task_group() as storm:
            storm.start_soon(self._world.storm, storm_s)
            code = (await self._world.request(self._make_room))["room"]
            storm.start_soon(self._poll, code)
            for tab in self.tabs:
                visits.start_soon(tab.visit, code, leave)
            for tab in self.tabs:
                await tab.finished.wait()
            storm.cancel_scope.cancel()

    async def _poll(self, code):
        """Someone with no socket, who can reach a node that all the others have left."""
        world = self._world
        while world.weather.stormy:
            await world.request(partial(look, world.witness, "poller", code, None))
            await asyncio.sleep(world.weather.rng.uniform(0, 3))

    def _make_room(self, hall):
        plan = self._plan
        return hall.create_room(HOST, plan.game, len(plan.people) + len(plan.bots), id="1", **plan.settings)


def _record_of(code, hall):
    return hall.record(code)


def _kinds_in(evidence):
    kinds = Counter(f"entry {entry['command']['type']}" for entry in evidence.entries)
    kinds[f"game {evidence.entries[0]['command']['game']}"] += 1
    kinds["bot move"] = sum(e["player"] is None and e["command"]["type"] == "move" for e in evidence.entries)
    if evidence.tabs:
        kinds["taken back"] = sum("undone" in e for e in evidence.tabs[0].connections[evidence.code].log)
    for _, result, _ in evidence.results:
        kind = result["error"]["code"] if not result["ok"] else "duplicate" if result["duplicate"] else "ok"
        kinds[f"result {kind}"] += 1
    return kinds


@contextmanager
def _collecting_once():
    """Left to itself, the collector takes a sixth of the time, and at moments that no seed decides."""
    gc.collect(1)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect(0)


@contextmanager
def _noting_exceptions(violations):
    """Keeps the log quiet. A room survives a bug in the server by logging it, so that fails the run too."""

    def note(record):
        if record.exc_info:
            violations.append(f"exception: {logging.Formatter().format(record)}")
        return False

    log = logging.getLogger("cardhall")
    log.addFilter(note)
    try:
        yield
    finally:
        log.removeFilter(note)
