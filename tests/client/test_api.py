"""The client's HTTP side, against a real server."""

import socket

import anyio
import httpx
import pytest

from cardhall.client import Client, ClientError, Refusal, ServerUnreachable
from tests.client.proxy import Proxy


async def test_a_kept_token_is_the_same_player(server, player):
    north = await player("North")
    async with Client(server.url, north.token) as later:
        assert await later.me() == await north.me()
        assert (await later.me())["name"] == "North"


async def test_a_refusal_carries_the_servers_code(player):
    north = await player("North")
    with pytest.raises(Refusal) as refused:
        await north.create_room("no-such-game", 2)
    assert refused.value.code == "no_such_game"


async def test_a_room_whose_answer_was_lost_is_made_once(proxy, player):
    north = await player("North", proxy.url)
    seats = [(await north.me())["player"], (await (await player("South")).me())["player"]]

    async def cut_once_made():
        await proxy.lost_an_answer.wait()
        proxy.cut()

    proxy.mute()
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(cut_once_made)
        state = await north.create_room("gems", 2, players=seats)

    assert [room["room"] async for room in north.rooms(mine=True)] == [state["room"]]


async def test_the_list_of_rooms_runs_over_all_its_pages(player):
    north = await player("North")
    made = []
    while (await north.request("GET", "api/rooms"))["next"] is None:
        made += [(await north.create_room("gems", 2, public=True))["room"] for _ in range(10)]

    assert sorted([room["room"] async for room in north.rooms()]) == sorted(made)


async def test_a_command_over_http_applies_once(player):
    north = await player("North")
    code = (await north.create_room("gems", 2))["room"]

    first = await north.submit(code, {"type": "join"})
    again = await north.submit(code, {"type": "join", "id": first.id})

    assert (first.seat, first.seq, first.duplicate) == (0, 1, False)
    assert (again.seq, again.duplicate) == (1, True)


async def test_an_invite_link_under_a_prefix_leads_to_its_room(server, player):
    async with Proxy(server.port, prefix="/games/hall") as proxy:
        north = await player("North", f"{proxy.url}/")
        code = (await north.create_room("gems", 2))["room"]
        south = await player("South", north.address.invite_link(code.lower()))
        async with south.connect() as room:
            await room.join()
        assert (await south.state())["seats"][0]["name"] == "South"


async def test_a_proxy_in_the_environment_is_not_used_for_loopback(player, monkeypatch):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        for name in ["http_proxy", "https_proxy", "all_proxy"]:
            monkeypatch.setenv(name, f"http://127.0.0.1:{nobody_listens.getsockname()[1]}")
        for name in ["no_proxy", "NO_PROXY"]:
            monkeypatch.delenv(name, raising=False)
        north = await player("North", patience_s=0)
        async with north.connect((await north.create_room("gems", 2))["room"]) as room:
            assert (await room.join()).seat == 0


async def test_a_server_that_is_not_there_is_named():
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{nobody_listens.getsockname()[1]}"
        async with Client(url, patience_s=0.1) as client:
            with pytest.raises(ServerUnreachable, match=url):
                await client.games()


async def test_an_address_that_is_not_cardhall_is_said_to_be_wrong():
    some_site = httpx.MockTransport(lambda _: httpx.Response(200, text="<h1>Welcome</h1>"))
    async with Client("http://127.0.0.1", transport=some_site) as client:
        with pytest.raises(ClientError, match="Check the address"):
            await client.games()


async def test_a_command_over_http_is_resent_unchanged_until_its_outcome_is_known():
    unknown = {
        "id": "a",
        "ok": False,
        "duplicate": False,
        "error": {"code": "unavailable", "message": "Wait."},
    }
    replies = [
        httpx.Response(502, text="Bad Gateway"),
        httpx.Response(200, json=unknown),
        httpx.Response(200, json={"id": "a", "ok": True, "duplicate": True, "seq": 4}),
    ]
    bodies = []

    def answer(request):
        bodies.append(request.content)
        return replies.pop(0)

    async with Client("http://127.0.0.1", "token", transport=httpx.MockTransport(answer)) as client:
        assert (await client.submit("K7QF2M", {"type": "pause"})).seq == 4
    assert bodies == [bodies[0]] * 3
