from cardhall.testing import LocalRoom, replay_in_room
from tests.support.toy_games import code_of

TAKE = {"type": "take", "gems": {"B": 1, "W": 1, "G": 1}}


def position(state):
    return {field: state[field] for field in ("view", "private", "to_act", "legal")}


async def test_a_move_is_taken_back_once_every_other_person_agrees_and_the_record_shows_it():
    async with LocalRoom("gems", 3) as room:
        for name in room.names:
            await room.send(name, "join", entropy=name)
        await room.send("North", "start")
        north = await room.watch("North")
        before = position(north.state)
        first, second = await room.move("North", TAKE, id="a"), await room.move("East", TAKE)
        await room.send("North", "take_back")
        await room.send("East", "answer_take_back", agree=True)
        assert (north.state["take_back"]["waiting"], north.state["to_act"]) == ([2], [2])
        await room.send("South", "answer_take_back", agree=True)
        assert position(north.state) == before
        assert north.events[-1]["undone"] == [first["seq"], second["seq"]]

        assert (await room.move("North", TAKE, id="a"))["duplicate"]
        assert code_of(await room.move("North", TAKE, seen=second["seq"])) == "stale"
        await room.restart()
        assert position(await room.state("North")) == before
        await room.send("North", "abort")
        replayed = await replay_in_room(await room.record())
    assert replayed.state["view"] == before["view"]


async def test_one_no_or_another_move_ends_the_request():
    async with LocalRoom("gems", 2) as room:
        await room.start()
        await room.move("North", TAKE)
        await room.send("North", "take_back")
        await room.send("North", "answer_take_back", agree=True)
        assert (await room.state())["take_back"]["waiting"] == [1]
        await room.send("East", "answer_take_back", agree=False)
        await room.send("North", "take_back")
        await room.move("East", TAKE)
        assert code_of(await room.send("East", "answer_take_back", agree=True)) == "cannot_take_back"
        assert (await room.state())["view"]["bank"]["B"] == 2


async def test_never_across_a_revealed_card_whoever_revealed_it():
    async with LocalRoom("gems", 2) as room:
        await room.start()
        assert code_of(await room.send("North", "take_back")) == "cannot_take_back"
        await room.move("North", TAKE)
        assert (await room.state())["may_take_back"] == [0]
        await room.move("East", {"type": "reserve", "tier": 1})
        assert (await room.state())["may_take_back"] == []
        for name in room.names:
            assert code_of(await room.send(name, "take_back")) == "cannot_take_back"


async def test_bots_agree_and_wait_while_people_decide():
    async with LocalRoom("gems", 3) as room:
        await room.send("North", "join")
        await room.send("North", "add_bot")
        await room.start(["East"])
        await room.move("North", TAKE)
        await room.send("North", "take_back")
        await room.advance(10_000)
        await room.send("East", "answer_take_back", agree=True)
        await room.advance(60_000)
        state = await room.state()
        assert (state["to_act"], state["view"]["bank"]["B"]) == ([0], 5)


async def test_someone_who_sits_down_while_a_request_is_open_is_asked_too():
    async with LocalRoom("gems", 3) as room:
        await room.start()
        await room.send("South", "leave")
        await room.move("North", TAKE)
        await room.send("North", "take_back")
        await room.send("South", "join")
        await room.send("East", "answer_take_back", agree=True)
        await room.send("East", "join")
        assert (await room.state())["take_back"]["waiting"] == [2]
        await room.send("South", "answer_take_back", agree=True)
        assert (await room.state())["to_act"] == [0]
