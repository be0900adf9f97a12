"""`cardhall load` as an operator runs it, against a real server and against links that lie."""

import asyncio
import json
import socket
import sys

import anyio
import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from cardhall.cli.load import EncodingName, load
from cardhall.client import JSON, Client
from tests.support.server import Server

LOAD = (sys.executable, "-m", "cardhall", "load")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


async def failure(capsys, *urls, **settings):
    with pytest.raises(SystemExit) as ended:
        await asyncio.to_thread(load, list(urls), **settings)
    printed = capsys.readouterr()
    assert (ended.value.code, printed.out) == (1, "")
    return printed.err


async def test_it_reports_throughput_and_percentiles_as_json(server):
    flags = ["--rooms=2", "--game=duel", "--spectators=3", "--seconds=2", "--encoding=json", "--json"]
    figures = json.loads((await anyio.run_process([*LOAD, server.url, server.url, *flags])).stdout)

    assert (figures["seats"], figures["sockets"], figures["encoding"]) == (2, 10, "json")
    assert figures["moves_per_s"] == figures["moves"] / figures["seconds"] > 0
    assert 0 < figures["latency_ms"]["p50"] <= figures["latency_ms"]["p99"] <= figures["latency_ms"]["max"]


def test_or_as_text(server, capsys):
    load([server.url], rooms=3, rate=0, seconds=0.1)

    printed = capsys.readouterr().out
    assert "Rooms       3 of gems" in printed
    assert "Sockets     12, in msgpack" in printed


def swap_whole_updates(first, second):
    return second, first


def swap_only_their_events(first, second):
    return first | {"event": second["event"]}, second | {"event": first["event"]}


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [(swap_whole_updates, "got update 2 after 0"), (swap_only_their_events, "disagree at seq 1")],
)
async def test_a_node_that_reorders_makes_it_exit_1(server, capsys, tamper, cause):
    async def forward(source, target):
        async for message in source:
            await target.send(message)

    async def relay(client):
        upstream = f"ws://127.0.0.1:{server.port}{client.request.path}"
        async with connect(upstream, proxy=None) as node:
            commands = asyncio.create_task(forward(client, node))
            held = []
            try:
                while len(held) < 2:
                    frame = json.loads(await node.recv())
                    if frame["type"] == "update":
                        held.append(frame)
                    else:
                        await client.send(json.dumps(frame))
                for frame in tamper(*held):
                    await client.send(json.dumps(frame))
                await commands
            except ConnectionClosed:
                await asyncio.gather(commands, return_exceptions=True)

    async def answer_http(link, request):
        if not request.path.startswith("/ws/"):
            async with Client(server.url) as client:
                return link.respond(200, json.dumps(await client.request("GET", request.path[1:])))
        return None

    settings = {"subprotocols": [JSON.subprotocol], "process_request": answer_http}
    async with serve(relay, "127.0.0.1", 0, **settings) as liar:
        urls = server.url, f"http://127.0.0.1:{liar.sockets[0].getsockname()[1]}"
        said = await failure(capsys, *urls, rooms=1, seats=2, encoding=EncodingName.json)

    assert "did not all see the same order" in said
    assert cause in said


async def test_rate_limits_are_named_with_their_cure(tmp_path, capsys):
    with Server(tmp_path, "--rate-limits", "on") as limited:
        assert "--rate-limits off" in await failure(capsys, limited.url, rooms=200)


async def test_so_are_a_server_that_is_not_there_a_bad_address_and_a_bad_game(server, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"Cannot reach a server at {url}" in await failure(capsys, url)
    assert "not a server's address" in await failure(capsys, "hall")
    assert "chess" in await failure(capsys, server.url, game="chess")
    assert "colour" in await failure(capsys, server.url, rooms=1, option=["colour=red"])


async def test_too_few_open_files_are_found_before_any_room_is_made(server):
    command = ["sh", "-c", 'ulimit -n 200 && exec "$@"', "sh", *LOAD, server.url]
    done = await anyio.run_process(command, check=False)

    assert done.returncode == 1
    assert "400 sockets need 464 open files, and this process may have 200" in done.stderr.decode()
