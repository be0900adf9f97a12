import asyncio

from cardhall.protocol.messages import MatchWanted
from cardhall.testing import LocalRoom


def seek(room, name, game="gems"):
    return room.hall.lobby.matchmaker.find(room.player(name), MatchWanted(game), charge=lambda: None)


async def test_two_who_ask_at_once_meet_and_their_game_starts_by_itself():
    async with LocalRoom("gems") as room:
        seen = set()
        for _ in range(9):
            room.code, other, elsewhere = await asyncio.gather(
                seek(room, "North"), seek(room, "East"), seek(room, "West", "duel")
            )
            assert room.code == other != elsewhere
            assert room.code not in seen
            seen.add(room.code)
            await room.send("North", "join")
            await room.send("East", "join")
            assert (await room.state())["status"] == "in_progress"
        waiting = await seek(room, "North")
        await room.restart()
        assert await seek(room, "East") == waiting


async def test_a_seeker_is_found_while_they_wait_and_passed_over_once_they_have_gone():
    async with LocalRoom("gems") as room:
        room.code = await seek(room, "North")
        await room.send("North", "join")
        north = await room.watch("North")
        await room.advance(600_000)
        assert await seek(room, "East") == room.code
        room.unwatch(north)
        await room.advance(600_000)
        assert await seek(room, "East") != room.code
