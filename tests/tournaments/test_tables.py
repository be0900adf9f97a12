"""What sets a tournament's rooms apart: no dodging, the pace, and the seal on a duplicate deal."""

import asyncio

import pytest

from cardhall.cli.export import _is_sealed
from cardhall.engine import Refusal
from cardhall.testing.local_room import Watcher
from tests.support.toy_games import add, code_of
from tests.tournaments.club import club_at, error_of, points, tables


async def test_a_player_can_only_play_talk_and_resign_and_loses_by_staying_silent(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("AB", rounds=1, clock={"turn_s": 1})
        room = tables(state)[0]["room"]
        assert code_of(await club.at(room, "Organiser", "join")) == "room_full"
        first, second = await club.sit(tables(state)[0], state)
        seen = await club.hall.state(room, club.players[first])
        assert set(seen["commands"]) - {"answer_take_back"} == {"chat", "join", "move", "resign"}
        assert (seen["host"], seen["tournament"]["tournament"], seen["tournament"]["round"]) == (
            None,
            club.code,
            1,
        )
        for _ in range(3):
            await club.at(room, first, "move", move=add())
            await club.advance(1000)
        state = await club.seated(2)
        assert (points(state), tables(state)[0]["result"]["forfeits"]) == (
            {first: 1, second: 0},
            [None, "timeout"],
        )


async def test_the_pace_holds_a_move_back_in_order_at_no_cost_to_its_clock(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("AB", pace_s=2, clock={"total_s": 1})
        room = tables(state)[0]["room"]
        first, second = await club.sit(tables(state)[0], state)
        commands = [("move", {"move": add(), "id": "m"})] * 2 + [("chat", {"text": "Your go"})]
        sent = [asyncio.create_task(club.at(room, first, kind, **fields)) for kind, fields in commands]
        await club.advance(1999)
        assert (await club.hall.state(room))["view"] == {"totals": [0, 0]}
        assert not any(each.done() for each in sent)
        await club.advance(1)
        assert [(each["seq"], each["duplicate"]) for each in await asyncio.gather(*sent)] == [
            (3, False),
            (3, True),
            (4, False),
        ]

        await club.restart(down_ms=500)
        held = asyncio.create_task(club.at(room, second, "move", move=add()))
        await club.advance(1499)
        assert not held.done()
        await club.do("Organiser", "change", pace_s=0)
        await club.advance(1)
        await held
        assert (await club.at(room, first, "move", move=add()))["ok"]
        assert (await club.hall.state(room))["clock"]["left_ms"] == [1000, 1000]


async def test_built_in_bots_keep_the_pace_and_seats_that_move_at_once_share_one_wait(tmp_path):
    async with club_at(tmp_path) as club:
        await club.make(game="high-card", seats=3, pace_s=3, options={"max_rounds": 5})
        for _ in range(3):
            await club.do("Organiser", "add_bot")
        await club.do("Organiser", "start")
        room = tables(await club.seated(1))[0]["room"]
        await club.advance(2999)
        before = (await club.hall.state(room))["seq"]
        await club.advance(1)
        assert (before, (await club.hall.state(room))["seq"]) == (1, 4)


async def test_a_duplicate_deal_is_the_same_everywhere_and_secret_until_all_have_played_it(tmp_path):
    heard = []
    async with club_at(tmp_path, on_finished=lambda room, record: heard.append(room)) as club:
        state = await club.start("ABCD", duplicate=True, rounds=2)
        done, slow = (table["room"] for table in tables(state))
        early, late = [await club.sit(table, state) for table in tables(state)]
        hands = [
            [(await club.hall.state(room, club.players[name]))["private"] for name in names]
            for room, names in ((done, early), (slow, late))
        ]
        assert hands[0] == hands[1]
        await club.at(done, early[0], "resign")
        state = await club.until(lambda state: tables(state)[0]["status"] == "finished")
        await club.restart()
        for name in (None, "Organiser", late[0], early[0]):
            for path in ("/record", "/replay", "/review", *([""] * (name != early[0]))):
                assert error_of(await club.ask(name, "GET", f"rooms/{done}{path}")) == "sealed"
        for since in (None, 0):
            with pytest.raises(Refusal, match="secret"):
                await club.hall.lobby.rooms.subscribe(done, Watcher(club.players[late[0]].player), since)
        assert (tables(state)[0]["result"], set(points(state).values()), heard) == (None, {0}, [])
        assert _is_sealed(await club.hall.lobby.services.journal.read(done))

        await club.at(slow, late[1], "resign")
        state = await club.seated(2)
        seeds = {
            (await club.ask(None, "GET", f"rooms/{room}/record")).json()["seed"] for room in (done, slow)
        }
        assert len(seeds) == 1
        assert seeds.pop() not in str(state)
        assert not _is_sealed(await club.hall.lobby.services.journal.read(done))
        over_par = {row["name"]: row["tie_breaks"][0] for row in state["standings"]}
        assert over_par == {early[0]: -0.5, early[1]: 0.5, late[0]: 0.5, late[1]: -0.5}
        await club.settle()
        assert sorted(heard) == sorted([done, slow])


async def test_open_tables_can_be_watched_and_still_keep_their_records(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCD", duplicate=True, open_tables=True)
        room = tables(state)[0]["room"]
        await club.at(room, (await club.sit(tables(state)[0], state))[0], "resign")
        assert (await club.ask(None, "GET", f"rooms/{room}")).json()["status"] == "completed"
        assert error_of(await club.ask(None, "GET", f"rooms/{room}/record")) == "sealed"
        await club.until(lambda state: tables(state)[0]["result"])
