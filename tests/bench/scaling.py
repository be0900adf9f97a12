"""The scenarios that set cardhall beside itself: more sockets, more viewers, a longer room."""

import random
import time
from functools import partial

import anyio

from cardhall.client import Client
from cardhall.client.load import Workload, generate_load
from tests.bench.playing import POLL_S, cpu_us, gems, run, run_cardhall
from tests.bench.report import Report

NOISE = 1.2  # Identical runs differ by this much, so "the same" allows it.


def sockets(plan):
    """The full 20 seconds take in one round of the server's pings. A lost socket fails the scenario."""
    many, few = plan.scaled(2500), plan.scaled(250)
    rate, crowded, small = many / 2, f"{many:,} rooms", f"{few:,} rooms"
    runners = {
        crowded: partial(run_cardhall, plan, gems(many, moves_per_s=rate)),
        # These rooms move ten times as often, and would finish their games in the full time.
        small: partial(run_cardhall, plan.lasting(plan.seconds / 2), gems(few, moves_per_s=rate)),
    }
    report = Report(f"{4 * many:,} sockets, each room moving every 2 s", plan.interleave(runners))
    held = report.median(crowded, "moves_per_s") / rate
    report.check(f"{crowded}: share of the {rate:,g} moves a second that was held", held, at_least=0.97)
    report.compare("cpu_us_per_move", crowded, small, at_most=1.5)
    return report


def spectators(plan):
    crowds = {f"{size:,} spectators": size for size in map(plan.scaled, [0, 100, 500, 1000])}
    runs = plan.interleave(
        {name: partial(run_cardhall, plan, gems(1, spectators=size)) for name, size in crowds.items()}
    )
    unwatched, *watched = crowds
    for name in watched:
        for figures, alone in zip(runs[name], runs[unwatched], strict=True):
            extra = figures["cpu_us_per_move"] - alone["cpu_us_per_move"]
            figures["cpu_us_per_viewer"] = extra / crowds[name]
    report = Report("One room of 4 with spectators; a viewer's cost is what it adds to a move", runs)
    report.compare("cpu_us_per_viewer", watched[-1], watched[0], at_most=NOISE)
    return report


def long(plan):
    """A game of gems stops at 200 rounds, but one of gem-rush in which no one buys goes on."""
    length = plan.scaled(1000)
    early, late = f"{length:,} moves", f"{10 * length:,} moves"
    endless = Workload(
        "gem-rush",
        rooms=1,
        options={"take_cooldown_ms": 0, "time_limit_s": 86_400},
        choose=lambda legal: random.choice([move for move in legal if move["type"] != "buy"]),
    )

    async def play_room(server, moves):
        """The room's code, and the cost of each of its last `length` moves."""
        read = cpu_us(server.pid)
        async with generate_load(server.url, endless) as tally:
            marks = []
            for goal in (moves - length, moves):
                while tally.moves < goal or (marks and tally.moves == marks[0][0]):
                    await anyio.sleep(POLL_S)
                marks.append((tally.moves, read()))
        (first, cpu_before), (last, cpu_after) = marks
        return tally.first_rooms[0], (cpu_after - cpu_before) / (last - first)

    async def measure(server):
        rooms = {
            name: await play_room(server, moves)
            for name, moves in {"warm-up": length, early: length, late: 10 * length}.items()
        }
        server.restart()
        figures = {}
        async with Client(server.url) as client:
            for name, (room, cost) in rooms.items():
                began = time.perf_counter()
                await client.state(room)
                figures[name] = {"cpu_us_per_move": cost, "load_ms": 1000 * (time.perf_counter() - began)}
        return figures

    rounds = []
    for number in range(1, plan.rounds + 1):
        plan.announce(number, f"{early} and {late}")
        with plan.server() as server:
            rounds.append(run(measure, server))
    title = f"The last {length:,} moves of a gem-rush room, and the first request for it after a restart"
    report = Report(title, {name: [figures[name] for figures in rounds] for name in (early, late)})
    report.compare("cpu_us_per_move", late, early, at_most=NOISE)
    report.compare("load_ms", late, early, at_most=10)
    return report
