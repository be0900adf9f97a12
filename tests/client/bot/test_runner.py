import asyncio
import json
import threading

import pytest

from cardhall.client import Client, ClientError
from cardhall.client.bot import run_bot, sign_in
from cardhall.client.bot.identity import token_path
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
async def host(server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    async with Client(server.url) as client:
        await client.sign_up("West")
        yield client


def first(state):
    return state["legal"][0]


async def player_of(url, name, token_file=None):
    async with Client(url) as client:
        return (await sign_in(client, name, token_file))["player"]


async def room_against_a_built_in_bot(host, game="duel", **settings):
    player = await player_of(host.address.base, "North")
    code = (await host.create_room(game, 2, players=[player], **settings))["room"]
    assert (await host.submit(code, {"type": "add_bot"})).ok
    return code


async def test_a_token_is_private_and_kept_for_one_server_and_name(host, server):
    north = await player_of(server.url, "North")
    assert north == await player_of(server.url, "North") != await player_of(server.url, "South")
    path = token_path(host.address.base, "North")
    assert path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(ClientError, match="is not sent to"):
        await player_of(f"{host.address.base}/another", "North", path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"token": "forgotten"}))
    assert await player_of(server.url, "North") != north
    path.write_text("my notes")
    with pytest.raises(ClientError, match="not a bot's token file"):
        await player_of(server.url, "North")


async def test_a_bot_plays_through_a_restart_and_on_into_a_rematch(host, server):
    code, restarts = await room_against_a_built_in_bot(host), [server.restart]

    def choose(state):
        if restarts:
            restarts.pop()()
        return first(state)

    link = host.address.invite_link(code)
    playing = asyncio.create_task(run_bot(choose, link, "North", games=2, move_timeout_s=100))
    async with host.connect(code) as room:
        await room.wait_for(lambda state: state["outcome"])
        rematch = (await room.command("rematch")).next_room
    games = await playing
    assert [(game.room, game.seat, game.faults) for game in games] == [(code, 0, ()), (rematch, 1, ())]
    assert all(game.outcome for game in games)


async def test_faults_get_a_random_move_and_the_third_resigns(host):
    code = await room_against_a_built_in_bot(host, "gems")
    tries = iter([lambda: 1 / 0, lambda: None, lambda: {"type": "buy", "card": "none"}])

    async def choose(state):
        return next(tries)()

    [game] = await run_bot(choose, host.address.invite_link(code), "North")
    assert [fault.split()[:2] for fault in game.faults] == [
        ["raised", "ZeroDivisionError:"],
        ["chose", "null"],
        ["chose", '{"type":"buy","card":"none"}'],
    ]
    assert all("test_runner.py:" in fault for fault in game.faults)
    assert (game.resigned, game.outcome["reason"], game.outcome["winners"]) == (True, "resign", [1])
    sent = [entry["command"]["type"] for entry in (await host.record(code))["entries"] if entry["player"]]
    assert sent[-3:] == ["move", "move", "resign"]


async def test_a_waiting_bot_thinks_in_several_rooms_at_once(host, server):
    both_thinking, begun = threading.Barrier(2), set()

    def choose(state):
        if state["room"] not in begun:
            begun.add(state["room"])
            both_thinking.wait(60)
        return first(state)

    codes = {await room_against_a_built_in_bot(host)}
    playing = asyncio.create_task(run_bot(choose, server.url, "North", wait=True, games=2, move_timeout_s=90))
    codes.add(await room_against_a_built_in_bot(host))
    assert {(game.room, game.faults) for game in await playing} == {(code, ()) for code in codes}


async def test_a_bot_that_waits_in_a_real_time_game_sees_time_pass(host):
    player = await player_of(host.address.base, "North")
    code = (await host.create_room("gem-rush", 2, players=[player, (await host.me())["player"]]))["room"]
    await host.submit(code, {"type": "join"})

    async def choose(state):
        if state["t"] >= 300:
            await host.submit(code, {"type": "abort"})

    [game] = await run_bot(choose, host.address.invite_link(code), "North", games=1)
    assert (game.outcome["reason"], game.faults) == ("abort", ())
