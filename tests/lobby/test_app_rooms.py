"""Rooms that an embedding app makes: refereed ones, its own data, and the results that it is told."""

import asyncio
import json

import pytest

from cardhall import Hall
from cardhall.cli.export import _salvage
from cardhall.engine import Refusal, Registry, plain, records
from cardhall.engine.commands import PLAYER_COMMANDS
from cardhall.engine.record_files import read_record
from cardhall.protocol.limits import DAY_MS, Limits
from cardhall.testing import LocalRoom
from tests.engine.test_commands import FIELDS
from tests.support.toy_games import Tally, add, code_of

NORTH, EAST = LocalRoom.player("North"), LocalRoom.player("East")
DATA = {"fixture": "kept-by-the-app", "round": [1, 2.5, None]}


def refereed(game=Tally, seats=2, **settings):
    players = ["North", "East", "South", "West"][:seats]
    return LocalRoom(game, seats, players=players, refereed=None, **settings)


async def test_a_room_that_the_app_fills_leaves_its_players_nothing_but_to_play_talk_and_resign():
    tags = {kind.__struct_config__.tag for kind in PLAYER_COMMANDS}

    async def accepted(name, but):
        results = {tag: await room.send(name, tag, **FIELDS.get(tag, {})) for tag in sorted(tags - but)}
        return {
            tag
            for tag, result in results.items()
            if code_of(result) not in ("forbidden", "not_seated", "wrong_status")
        }

    async with refereed("gems") as room:
        await room.send("North", "join")
        await room.advance(61_000)
        assert await accepted("North", {"leave"}) == {"chat", "join", "move"}
        assert code_of(await room.send("Stranger", "join")) == "room_full"
        await room.send("East", "join")
        state = await room.state("North")
        assert (state["host"], state["refereed"], state["status"]) == (None, True, "in_progress")
        with pytest.raises(Refusal, match="no hints"):
            await room.hall.lobby.rooms.hint(room.code, NORTH.player)
        await room.move("North", state["legal"][0])
        assert await accepted("North", {"resign"}) == {"chat", "join", "move", "answer_take_back"}
        assert (await room.state())["may_take_back"] == []
        await room.send("East", "resign")
        assert code_of(await room.send("East", "rematch")) == "forbidden"
        assert (await room.hall.result(room.code))["winners"] == [NORTH.player]


async def test_a_refereed_player_who_stays_away_loses_and_no_bot_takes_over():
    async with refereed(clock={"turn_s": 1}, options={"goal": 100}) as room:
        await room.start()
        for _ in range(3):
            await room.move("North", add())
            await room.advance(1000)
        result = await room.hall.result(room.code)
    assert (result["reason"], result["winners"]) == ("forfeit", [NORTH.player])
    assert [(seat["own_moves"], seat["bot_moves"]) for seat in result["seats"]] == [(3, 0), (0, 2)]


async def test_walking_away_from_a_refereed_game_with_no_clock_loses_it():
    async with refereed(hall={"limits": Limits(idle_s=200_000)}) as room:
        await room.start()
        await room.move("North", add())
        await room.advance(34 * DAY_MS)
        result, record = await room.hall.result(room.code), await room.record()
    assert (result["reason"], result["winners"]) == ("abandoned", [NORTH.player])
    assert plain(records.replay(read_record(record), Registry([Tally])).outcome) == record["outcome"]


@pytest.mark.parametrize("present", [1, 4])
async def test_the_app_awards_a_game_against_a_player_and_their_partner_dealt_or_not(present):
    async with refereed("spades", 4) as room:
        for name in room.names[:present]:
            await room.send(name, "join")
        with pytest.raises(Refusal, match="'p_Stranger' has no seat"):
            await room.hall.end_room(room.code, ["p_Stranger"])
        result = await room.hall.end_room(room.code, [EAST])
        assert (result["reason"], result["winners"]) == ("awarded", ["p_North", "p_South"])
        assert [seat["name"] for seat in result["seats"]] == room.names
        await room.restart()
        assert await room.hall.end_room(room.code) == result


async def test_the_app_cancels_any_room_and_a_room_with_no_host_must_be_full():
    async with LocalRoom(Tally) as room:
        result = await room.hall.end_room(room.code)
        assert (result["reason"], result["winners"], result["refereed"]) == ("cancelled", [], False)
        with pytest.raises(Refusal, match="someone for every seat"):
            await room.hall.create_room(None, "tally", 2, players=[NORTH])


async def test_a_result_says_which_seat_a_bot_played_and_gives_its_win_to_nobody():
    async with LocalRoom(Tally, options={"goal": 4}) as room:
        await room.start()
        await room.send("North", "kick", seat=1)
        await room.send("North", "leave")
        await room.advance(20_000)
        result = await room.hall.result(room.code)
    assert result["winners"] == []
    assert [
        (s["player"], s["name"], s["absence"], s["own_moves"], s["bot_moves"] > 0) for s in result["seats"]
    ] == [
        (NORTH.player, "North", "left", 0, True),
        (EAST.player, "East", "kicked", 0, True),
    ]


async def test_data_comes_back_with_the_result_after_a_restart_and_shows_nowhere_else():
    heard = asyncio.Queue()
    listener = {"on_finished": lambda room, record, result: heard.put_nowait((record, result))}
    async with LocalRoom(Tally, data=DATA, hall=listener, public=True) as room:
        await room.start()
        await room.restart()
        watcher = await room.watch("North", since=0)
        await room.send("East", "resign")
        record, result = await heard.get()
        assert (result["data"], record) == (DATA, await room.record())
        stored = await room.hall.lobby.services.journal.read(room.code)
        exports = [_salvage(stored, Registry(games)) for games in ([Tally], ["gems"])]
        shown = json.dumps(
            [record, watcher.frames, plain(await room.hall.lobby.list_rooms(None, None)), exports]
        )
        assert "app_data" not in shown
        assert DATA["fixture"] not in shown
        following = await room.hall.end_room((await room.send("East", "rematch"))["next_room"])
        assert (following["data"], following["previous_room"]) == (DATA, room.code)


async def test_data_is_plain_bounded_json_and_part_of_what_an_id_stands_for():
    async with Hall(":memory:", [Tally]) as hall:
        made = await hall.create_room(NORTH, "tally", 2, id="1", data=DATA)
        assert await hall.create_room(NORTH, "tally", 2, id="1", data=DATA) == made
        wrong = [({1: 2}, "bad_request"), ({"a"}, "bad_request"), (float("nan"), "bad_request")]
        for data, code in [*wrong, ("x" * 4096, "too_large"), (0, "id_reused")]:
            with pytest.raises(Refusal) as refusal:
                await hall.create_room(NORTH, "tally", 2, id="1", data=data)
            assert refusal.value.code == code
