"""Room connections, against a real server."""

import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import pytest

from cardhall.client import JSON, MSGPACK, Client, ClientError, Refusal, ServerUnreachable
from tests.support.server import Server

RICH = dict.fromkeys("BWGRY", 20)


@asynccontextmanager
async def two_at_a_table(north, south, game="gems", **options):
    code = (await north.create_room(game, 2, options=options))["room"]
    async with north.connect(code, since=0) as first, south.connect(code, since=0) as second:
        await first.join()
        await second.join()
        await first.command("start")
        await second.wait_for(lambda state: state["status"] == "in_progress")
        yield first, second


def best(state):
    return min(state["legal"], key=lambda move: (move["type"] != "buy", move["type"] != "take"))


@pytest.mark.parametrize("encoding", [JSON, MSGPACK], ids=["json", "msgpack"])
async def test_a_whole_game_leaves_the_state_that_the_server_has(player, encoding):
    north = await player("North")
    code = (await north.create_room("gems", 2, options={"target": 3}))["room"]
    async with north.connect(code, encoding=encoding) as room:
        await room.join()
        await room.command("add_bot")
        await room.command("start")
        async for state in room.turns():
            await room.move(best(state))

        assert room.state == await north.state(code)
        assert [event["seq"] async for event in room.events()] == list(range(1, room.state["seq"] + 1))
        assert (await north.record(code))["outcome"] == room.state["outcome"]


async def test_a_move_whose_answer_was_lost_gets_its_first_result(proxy, player):
    async with two_at_a_table(await player("North", proxy.url), await player("South")) as (north, south):
        proxy.mute()
        sent = north.send({"type": "move", "move": best(north.state), "seen": north.state["seq"]})
        await south.wait_for(lambda state: state["seq"] == 4)
        await south.move(best(south.state))
        proxy.cut()

        result = await north.result(sent)

        assert (result.ok, result.duplicate, result.seq) == (True, True, 4)
        assert north.log == south.log
        assert north.state["seq"] == 5


async def test_so_does_the_move_that_ends_the_game(proxy, player):
    players = await player("North", proxy.url), await player("South")
    async with two_at_a_table(*players, "gem-rush", target=1, setup={"gems": [RICH, RICH]}) as (north, south):
        proxy.mute()
        sent = north.send(
            {"type": "move", "move": {"type": "buy", "card": north.state["view"]["market"][2][0]}}
        )
        await south.wait_for(lambda state: state["status"] == "completed")
        proxy.cut()

        result = await north.result(sent)

        assert (result.ok, result.duplicate, result.seq) == (True, True, 4)
        assert north.state["outcome"]["winners"] == [0]


async def test_pipelined_commands_apply_once_and_in_order_across_cuts(proxy, player):
    lines = [f"line {number}" for number in range(20)]
    async with two_at_a_table(await player("North", proxy.url), await player("South")) as (north, south):
        proxy.mute()
        sent = [north.send({"type": "chat", "text": line}) for line in lines[:10]]
        await south.wait_for(lambda state: state["seq"] > 3)
        proxy.cut()
        sent += [north.send({"type": "chat", "text": line}) for line in lines[10:]]

        assert [(await north.result(command)).seq for command in sent] == list(range(4, 24))
        assert [event["text"] for event in north.log[3:]] == lines


async def test_a_dropped_link_is_not_the_end_of_the_game(proxy, player):
    async with two_at_a_table(await player("North", proxy.url), await player("South")) as (north, south):
        proxy.cut()
        await south.command("chat", text="Still there?")
        await south.command("resign")

        assert [event["type"] async for event in north.events()] == [
            "join",
            "join",
            "start",
            "chat",
            "resign",
        ]


async def test_a_move_chosen_before_another_tab_moved_is_stale(player):
    async with two_at_a_table(await player("North"), await player("South")) as (north, south):
        looked_at = north.state
        await north.move(best(looked_at))
        await south.move(best(await south.wait_for(lambda state: state["legal"])))

        with pytest.raises(Refusal) as refused:
            await north.move(best(looked_at), seen=looked_at["seq"])
        assert refused.value.code == "stale"


async def test_in_a_realtime_game_a_seat_may_move_twice_without_waiting(player):
    players = await player("North"), await player("South")
    async with two_at_a_table(*players, "gem-rush", setup={"gems": [RICH, RICH]}) as (north, _):
        cards = north.state["view"]["market"][0][:2]
        async with anyio.create_task_group() as tasks:
            for card in cards:
                tasks.start_soon(north.move, {"type": "buy", "card": card})

        assert sorted(north.state["view"]["players"][0]["cards"]) == sorted(cards)


async def test_a_spectator_watches_and_cannot_act(server, player):
    code = (await (await player("North")).create_room("gems", 2))["room"]
    async with Client(server.url) as nobody, nobody.connect(code) as room:
        assert room.state["seat"] is None
        assert (await room.result(room.send({"type": "join"}))).error.code == "unauthorized"


async def test_an_unknown_token_or_room_is_refused_and_not_retried(server, player):
    north = await player("North")
    code = (await north.create_room("gems", 2))["room"]
    async with Client(server.url, "not-a-token") as stranger:
        for client, room, expected in [(stranger, code, "unauthorized"), (north, "ZZZZZZ", "no_such_room")]:
            with pytest.raises(Refusal) as refused:
                async with client.connect(room):
                    pass
            assert refused.value.code == expected


@pytest.mark.parametrize("text", ["x" * 3_000_000, json.loads("[" * 100 + "]" * 100)], ids=["long", "deep"])
async def test_an_oversized_command_is_refused_and_the_next_goes_through(player, text):
    async with two_at_a_table(await player("North"), await player("South")) as (north, _):
        huge = north.send({"type": "chat", "text": text})
        small = north.send({"type": "chat", "text": "Hello"})

        assert (await north.result(huge)).error.code == "too_large"
        assert (await north.result(small)).seq == 4


async def test_a_closed_connection_says_so(player):
    async with two_at_a_table(await player("North"), await player("South")) as (north, _):
        pass
    with pytest.raises(ClientError, match="closed"):
        await north.command("pause")


async def test_a_connection_outlives_a_shutdown_but_not_a_server_that_stays_away(tmp_path, player):
    with Server(tmp_path) as server:
        north = await player("North", server.url)
        code = (await north.create_room("gems", 2))["room"]
        hasty = Client(server.url, patience_s=0.2)
        async with hasty, hasty.connect(code) as watching, north.connect(code) as room:
            await anyio.to_thread.run_sync(server.stop)
            with pytest.raises(ServerUnreachable, match=f"{server.port}/ws/{code}"):
                await watching.wait_for(lambda state: state["seq"] > 0)

            sent = room.send({"type": "join"})
            await anyio.to_thread.run_sync(server.start)
            assert (await room.result(sent)).seq == 1


def test_the_manuals_first_example_plays_a_game(server):
    manual = (Path(__file__).parents[2] / "docs" / "client.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1].replace(
        "http://127.0.0.1:8000", server.url
    )

    run = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
    assert "'winners'" in run.stdout
