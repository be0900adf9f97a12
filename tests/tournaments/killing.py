"""Bots play a Swiss on real server processes, one of which is killed with games under way."""

import asyncio
import time
from collections import Counter

from cardhall.client import Client
from cardhall.client.bot import run_bot


async def lowest(state):
    return state["legal"][0]


async def play_through_a_kill(urls, kill, folder, bots, rounds, pace_s=0.2):
    """The bots are spread over `urls`, and the organiser watches through the last. Returns some figures."""
    async with Client(urls[0]) as founder, Client(urls[-1]) as organiser, asyncio.TaskGroup() as tasks:
        await founder.sign_up("Organiser")
        settings = {"rounds": rounds, "pause_s": 0, "pace_s": pace_s, "options": {"max_rounds": 5}}
        code = (state := await founder.create_tournament("high-card", **settings))["tournament"]

        async def until(condition):
            nonlocal state
            while not condition(state):
                state = await organiser.tournament(code, after=state["version"])

        playing = [
            tasks.create_task(
                run_bot(
                    lowest, f"{urls[n % len(urls)]}/t/{code}", f"Entrant {n}", token_file=folder / f"{n}.json"
                )
            )
            for n in range(bots)
        ]
        await until(lambda state: len(state["standings"]) == bots)
        began = time.monotonic()
        await founder.command_tournament("start", code)
        await until(
            lambda state: state["round"] > rounds // 2 and {"playing", "finished"} & _statuses(state).keys()
        )
        at_the_kill, killed = (state["round"], _statuses(state)), time.monotonic()
        await asyncio.to_thread(kill)
        down_s = time.monotonic() - killed
        await until(lambda state: state["status"] == "finished")
        figures = {"seconds": time.monotonic() - began, "down_s": down_s, "at_the_kill": at_the_kill}
        finished = await asyncio.gather(*playing)
        tables = [table for each in state["pairings"] for table in each["tables"]]
        records = [await organiser.record(table["room"]) for table in tables]

    assert len(tables) == len({frozenset(table["entrants"]) for table in tables}) == rounds * bots // 2
    assert Counter(game.room for games in finished for game in games) == {
        table["room"]: 2 for table in tables
    }
    earned = Counter()
    for record in records:
        assert record["outcome"]["reason"] not in ("no_show", "forfeit", "resign")
        for seat, rank in zip(record["seats"], ranks := record["outcome"]["ranks"], strict=True):
            earned[seat["player"]] += (rank == 1) / ranks.count(1)
    assert {row["players"][0]["player"]: row["points"] for row in state["standings"]} == earned
    moves = sum(entry["command"]["type"] == "move" for record in records for entry in record["entries"])
    return figures | {"games": len(tables), "moves": moves}


def _statuses(state):
    return Counter(table["status"] for table in state["pairings"][-1]["tables"])
