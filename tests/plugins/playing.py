from pathlib import Path

from cardhall.client import Client

GAMES = Path(__file__).parent / "games"


async def play_against_bots(server, game, seats):
    """Plays a whole game on a server, and returns its record."""
    async with Client(server.url) as client:
        await client.sign_up("North")
        code = (await client.create_room(game, seats=seats))["room"]
        async with client.connect(code) as room:
            await room.join()
            for _ in range(seats - 1):
                await room.command("add_bot")
            await room.command("start")
            async for state in room.turns():
                await room.move(state["legal"][-1], seen=state["seq"])
        return await client.record(code)
