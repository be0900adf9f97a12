from cardhall.testing import LocalRoom
from tests.support.toy_games import Tally, add, code_of


async def time_of_next_move(room, name):
    await room.move(name, add())
    return (await room.state())["t"]


async def test_game_time_starts_at_the_start_and_stops_in_a_pause():
    async with LocalRoom(Tally) as room:
        await room.advance(5000)
        await room.start()
        await room.advance(700)
        await room.send("East", "pause")
        state = await room.state("North")
        assert (state["t"], state["to_act"], state["legal"]) == (700, [], [])
        assert code_of(await room.move("North", add())) == "wrong_status"
        await room.advance(60_000)
        await room.send("North", "resume")
        await room.advance(300)
        assert await time_of_next_move(room, "North") == 1000


async def test_time_runs_while_a_room_is_unloaded_but_not_while_the_server_is_down():
    async with LocalRoom(Tally) as room:
        await room.start()
        await room.advance(600_000)
        assert room.hall.lobby.rooms.loaded == {}
        assert await time_of_next_move(room, "North") == 600_000
        await room.restart(down_ms=3_600_000)
        await room.advance(50)
        assert await time_of_next_move(room, "East") == 600_050


async def test_a_deadline_is_an_entry_that_the_server_makes():
    async with LocalRoom(Tally, options={"time_limit_ms": 500_000}) as room:
        await room.start()
        await room.advance(499_999)
        assert (await room.state())["status"] == "in_progress"
        await room.advance(1)
        last = (await room.record())["entries"][-1]
        assert (last["player"], last["command"], last["t"]) == (None, {"type": "expire"}, 500_000)


async def test_a_move_after_the_deadline_is_late_even_if_the_timer_has_not_fired():
    async with LocalRoom(Tally, options={"time_limit_ms": 5000}) as room:
        await room.start()
        room.clock.jump(5001)
        assert code_of(await room.move("North", add())) == "wrong_status"
        assert (await room.state())["outcome"]["reason"] == "time"


async def test_a_bot_waits_its_pace_and_not_in_a_pause():
    async with LocalRoom(Tally) as room:
        await room.send("North", "add_bot")
        await room.start(["North"])
        await room.advance(999)
        await room.send("North", "pause")
        await room.advance(10_000)
        await room.send("North", "resume")
        assert (await room.state())["to_act"] == [0]
        await room.advance(1000)
        assert (await room.state())["to_act"] == [1]


async def test_a_bots_move_is_dropped_if_its_player_has_come_back():
    async with LocalRoom(Tally) as room:
        await room.start()
        await room.send("North", "leave")
        await room.send("North", "join")
        await room.advance(10_000)
        assert (await room.state())["view"]["totals"] == [0, 0]


async def test_after_a_restart_only_rooms_with_a_timer_are_woken():
    async with LocalRoom(Tally) as room:
        await room.send("North", "add_bot")
        await room.start(["North"])
        await room.restart()
        assert list(room.hall.lobby.rooms.loaded) == [room.code]
        await room.advance(1000)
        await room.restart()
        assert room.hall.lobby.rooms.loaded == {}
        assert (await room.state())["to_act"] == [1]
