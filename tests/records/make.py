"""Adds a record to this folder: `python -m tests.records.make GAME SEATS`. Old ones are never remade."""

import asyncio
import json
import sys
from pathlib import Path
from random import Random

from cardhall.bots.levels import quick_move
from cardhall.testing import LocalRoom


async def play(game, seats):
    """Two players and bots, with a chat line, a pause and a player who leaves and comes back."""
    rng = Random(0)
    async with LocalRoom(game, seats) as room:
        for name in room.names[:2]:
            await room.send(name, "join", entropy=f"{rng.getrandbits(128):032x}")
        for _ in range(seats - 2):
            await room.send("North", "add_bot")
        await room.send("North", "start")
        await room.send("East", "chat", text="Good luck")
        for command in ("pause", "resume", "leave", "join"):
            await room.send("East", command)
            await room.advance(1200)
        while not (await room.state())["outcome"]:
            for name in room.names[:2]:
                seen = await room.state(name)
                if seen["legal"] and (
                    move := quick_move(room.rules, "easy", seen | {"t": seen["t"] + 1500}, rng)
                ):
                    await room.move(name, move)
            await room.advance(1500)
        return await room.record()


if __name__ == "__main__":
    game, seats = sys.argv[1], int(sys.argv[2])
    record = asyncio.run(play(game, seats))
    entries = ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in record.pop("entries"))
    with (Path(__file__).parent / f"{game}-{seats}-seats.json").open("x") as file:
        file.write(f'{json.dumps(record, separators=(",", ":"))[:-1]},"entries":[\n{entries}\n]}}\n')
