import asyncio

from cardhall.testing import LocalRoom
from tests.support.toy_games import Tally, add, code_of


async def test_resigning_from_a_game_of_two_ends_it_and_ranks_last_even_when_ahead():
    async with LocalRoom(Tally, 2) as room:
        await room.start()
        await room.move("North", add(3))
        await room.send("North", "resign")
        outcome = {"winners": [1], "scores": [3, 0], "ranks": [2, 1], "reason": "resign"}
        assert (await room.state())["outcome"] == outcome


async def test_a_bot_plays_on_for_one_who_resigns_but_cannot_win_for_them():
    async with LocalRoom(Tally, 3, options={"goal": 1}) as room:
        await room.start()
        await room.send("North", "resign")
        assert code_of(await room.send("North", "join")) == "room_full"
        assert code_of(await room.send("North", "chat", text="good luck")) is None
        await room.advance(1000)
        outcome = (await room.state())["outcome"]
        assert (outcome["reason"], outcome["winners"], outcome["ranks"]) == ("goal", [1, 2], [3, 1, 1])


async def test_aborting_completes_the_game_with_no_winner():
    async with LocalRoom(Tally, 2) as room:
        await room.send("North", "abort")
        state = await room.state()
        assert (state["status"], state["outcome"]["winners"]) == ("completed", [])
        assert (await room.record())["outcome"] == state["outcome"]


async def test_however_many_ask_there_is_one_rematch_with_seats_rotated_and_a_fresh_seed():
    async with LocalRoom(Tally, 3, seed="chosen", options={"goal": 1}) as room:
        await room.send("North", "join")
        await room.send("North", "add_bot")
        await room.start(["East"])
        await room.move("North", add())
        first, second = await asyncio.gather(room.send("North", "rematch"), room.send("East", "rematch"))
        assert first["next_room"] == second["next_room"] == (await room.state())["next_room"]
        room.code = first["next_room"]
        state = await room.state()
        assert [kept and kept["name"] for kept in state["kept"]] == [None, "East", "North"]
        assert state["seats"][0]["bot"]
        assert (len(state["commitment"]), state["custom_deal"], state["options"]["goal"]) == (64, False, 1)
        await room.send("North", "join")
        await room.send("East", "join")
        assert (await room.state())["status"] == "in_progress"


async def test_a_rematch_can_be_another_game_and_a_bad_one_makes_no_room():
    async with LocalRoom(Tally, 3) as room:
        await room.start()
        await room.send("North", "abort")
        assert code_of(await room.send("East", "rematch", game="chess")) == "no_such_game"
        assert code_of(await room.send("East", "rematch", seats=2)) == "bad_request"
        assert code_of(await room.send("East", "rematch", options={"gaol": 1})) == "bad_request"
        assert (await room.state())["next_room"] is None
        room.code = (await room.send("East", "rematch", game="gems", seats=4))["next_room"]
        for name in room.names:
            await room.send(name, "join")
        state = await room.state()
        assert (state["game"], state["status"], state["seats"][3]) == ("gems", "not_started", None)


async def test_the_record_stops_at_the_end_and_holds_no_chat_text():
    async with LocalRoom(Tally, 2, options={"goal": 1}) as room:
        await room.start()
        await room.send("East", "chat", text="a private joke")
        last = await room.move("North", add())
        await room.send("East", "chat", text="well played")
        record = await room.record()
        assert [entry["seq"] for entry in record["entries"]] == list(range(last["seq"] + 1))
        assert "joke" not in str(record)


async def test_a_rematch_is_judged_by_shape_sender_and_status_before_its_room_is_planned():
    # Without the preset hands, this deck is too small to deal from.
    options = {"deck": ["2C", "3C"], "setup": {"hands": [["2C"], ["3C"]]}}
    async with LocalRoom("duel", options=options) as room:
        await room.start()
        assert code_of(await room.send("West", "rematch", options={"dekc": []})) == "bad_request"
        assert code_of(await room.send("West", "rematch")) == "not_seated"
        assert code_of(await room.send("East", "rematch")) == "wrong_status"
        await room.send("North", "abort")
        assert code_of(await room.send("East", "rematch")) == "bad_request"
        first = await room.send("North", "rematch", options={})
        assert (await room.send("East", "rematch")).get("next_room") == first["next_room"]
