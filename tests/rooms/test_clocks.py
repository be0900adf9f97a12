import pytest

from cardhall.engine import Refusal
from cardhall.testing import LocalRoom, replay_in_room
from tests.support.journals import FaultyJournal
from tests.support.toy_games import Tally, add, code_of


async def test_only_the_acting_seats_clock_runs_and_a_move_adds_the_increment():
    async with LocalRoom(Tally, clock={"total_s": 60, "increment_s": 1.5}) as room:
        await room.start()
        await room.advance(10_000)
        await room.move("North", add())
        spectator = await room.watch()
        await room.advance(4000)
        await room.send("North", "chat", text="Your go")
        assert spectator.state["clock"] == {"total_s": 60, "increment_s": 1.5, "left_ms": [51_500, 56_000]}


async def test_a_turn_that_runs_out_gets_the_default_move_as_an_entry_by_the_server():
    async with LocalRoom(Tally, clock={"turn_s": 0.5}, options={"goal": 1}) as room:
        await room.start()
        spectator = await room.watch()
        await room.advance(499)
        assert spectator.events == []
        await room.advance(1)
        assert spectator.events == [{"seq": 4, "type": "add", "seat": 0, "amount": 1, "timeout": True}]
        record = await room.record()
    last = record["entries"][-1]
    assert (last["player"], last["t"], last["command"]) == (None, 500, {"type": "timeout", "move": add()})
    await replay_in_room(record, [Tally])
    last["t"] = 499
    with pytest.raises(Refusal, match="has not run out"):
        await replay_in_room(record, [Tally])


async def test_a_move_that_arrives_after_the_flag_has_fallen_is_stale():
    async with LocalRoom(Tally, clock={"turn_s": 5}) as room:
        await room.start()
        room.clock.jump(5000)
        assert code_of(await room.move("North", add(3), seen=3)) == "stale"
        assert (await room.state())["view"]["totals"] == [1, 0]


@pytest.mark.parametrize("clock", [{"total_s": 5, "increment_s": 0}, {"turn_s": 5, "on_timeout": "forfeit"}])
async def test_running_out_for_good_forfeits(clock):
    async with LocalRoom(Tally, clock=clock) as room:
        await room.start()
        await room.move("North", add(1))
        await room.move("East", add(3))
        await room.move("North", add(1))
        await room.advance(5000)
        outcome = {"winners": [0], "scores": [2, 3], "ranks": [1, 2], "reason": "forfeit"}
        assert (await room.state())["outcome"] == outcome


@pytest.mark.parametrize(
    "way_back", [{"type": "join"}, {"type": "move", "move": add()}], ids=["join", "move"]
)
async def test_after_three_timeouts_in_a_row_a_bot_sits_in_until_the_player_returns(way_back):
    async with LocalRoom(Tally, clock={"turn_s": 30}) as room:
        await room.start()
        north = await room.watch("North")
        for timed_out in (True, True, False, True, True, True):
            assert not north.state["seats"][0]["bot"]
            await (room.advance(30_000) if timed_out else room.move("North", add()))
            await room.move("East", add())
        assert (north.state["seats"][0]["bot"], north.state["seat"]) == (True, 0)
        await room.advance(1000)
        assert code_of(await room.move("East", add())) is None
        assert code_of(await room.send("North", **way_back)) is None
        assert north.state["seats"][0] == {"player": "p_North", "name": "North", "bot": False}
        assert north.state == await room.state("North")


async def test_a_pause_stops_the_clock_where_it_is():
    async with LocalRoom(Tally, clock={"turn_s": 10}) as room:
        await room.start()
        await room.advance(4000)
        await room.send("East", "pause")
        await room.advance(100_000)
        await room.send("East", "resume")
        assert (await room.state())["clock"]["left_ms"] == [6000, 10_000]
        await room.advance(6000)
        assert (await room.state())["to_act"] == [1]


async def test_downtime_is_credited_and_said_to_be_and_the_clock_then_runs_unwatched():
    async with LocalRoom(Tally, clock={"total_s": 10}) as room:
        await room.start()
        await room.restart(down_ms=3_600_000)
        assert room.code in room.hall.lobby.rooms.loaded
        north = await room.watch("North")
        assert north.frames[0]["live"]["credited_ms"] == 3_600_000
        assert (north.frames[0]["live"]["t"], north.state["clock"]["left_ms"]) == (0, [10_000, 10_000])
        await room.advance(10_000)
        assert north.state["outcome"]["winners"] == [1]


async def test_a_game_whose_default_move_is_broken_can_still_be_played():
    class NoDefault(Tally):
        def default_move(self, state, seat):
            raise KeyError(seat)

    async with LocalRoom(NoDefault, clock={"turn_s": 1}) as room:
        await room.start()
        await room.advance(1500)
        assert code_of(await room.move("North", add())) is None


@pytest.mark.parametrize(
    "clock",
    [
        {},
        {"turn_s": 0},
        {"turn_s": True},
        {"turn_s": 1e300},
        {"turn_s": 5, "total_s": 5},
        {"turn_s": 5, "increment_s": 1},
        {"total_s": 5, "increment_s": -1},
        {"turn_s": 5, "on_timeout": "nap"},
    ],
)
async def test_a_clock_that_makes_no_sense_is_refused(clock):
    with pytest.raises(Refusal, match="clock"):
        async with LocalRoom(Tally, clock=clock):
            pass


async def test_a_player_whose_move_cannot_be_stored_does_not_lose_on_time(tmp_path):
    journal = FaultyJournal(tmp_path / "hall.db")
    async with LocalRoom(Tally, journal=journal, clock={"total_s": 10}) as room:
        await room.start()
        await room.advance(1000)
        for _ in range(30):
            journal.fail_next()
            assert code_of(await room.move("North", add(), id="a")) == "unavailable"
            await room.advance(2000)
        assert code_of(await room.move("North", add(), id="a")) is None
        assert (await room.state())["clock"]["left_ms"] == [7000, 10_000]


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("asker", [0, 1])
async def test_a_take_back_leaves_everyone_a_whole_turn(asker, paused):
    async with LocalRoom("duel", clock={"turn_s": 10}) as room:
        await room.start()
        for _ in range(2):
            name = room.names[(await room.state())["to_act"][0]]
            await room.move(name, (await room.state(name))["legal"][0])
        await room.advance(9000)
        await room.send(room.names[asker], "take_back")
        if paused:
            await room.send("North", "pause")
        await room.advance(500)
        assert code_of(await room.send(room.names[1 - asker], "answer_take_back", agree=True)) is None
        assert (await room.state())["clock"]["left_ms"] == [10_000, 10_000]


async def test_a_latecomer_seated_in_a_pause_gets_a_whole_turn():
    async with LocalRoom(Tally, clock={"turn_s": 10}) as room:
        await room.start(["East", "North"])
        await room.advance(9000)
        await room.send("North", "pause")
        await room.send("East", "join")
        assert (await room.state())["clock"]["left_ms"] == [1000, 10_000]
        await room.send("North", "kick", seat=0)
        await room.send("North", "offer_seat", seat=0)
        await room.send("West", "join")
        await room.send("North", "resume")
        assert (await room.state())["clock"]["left_ms"] == [10_000, 10_000]
