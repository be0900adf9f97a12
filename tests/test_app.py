"""`Hall` as an embedder uses it, and as docs/embedding.md says."""

import asyncio
import inspect
import re
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute

from cardhall import Hall
from cardhall.engine import Refusal
from cardhall.web.links import DIRECT_LINK
from cardhall.web.serving import UVICORN_SETTINGS
from tests.web.hosts import serving
from tests.web.wire import command, failure, verdict, wire_to

MANUAL = (Path(__file__).parent.parent / "docs/embedding.md").read_text(encoding="utf-8")
IN_FASTAPI, IN_STARLETTE, UNDER_UVICORN, _ = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs some of the manual's examples, and returns what they define."""
    monkeypatch.chdir(tmp_path)

    def run_examples(*examples):
        names = {"__name__": "example"}
        exec("\n".join(examples), names)
        return names

    return run_examples


async def test_the_manuals_fastapi_app_hosts_a_match_with_its_own_sign_in(run):
    example = run(IN_FASTAPI, UNDER_UVICORN)
    north, south = {"token": "north-secret"}, {"token": "south-secret"}
    async with serving(example["app"]) as url, wire_to(f"{url}/cards") as wire:
        match = (await wire.http.post(f"{url}/matches")).json()
        room = match["room"]
        assert "<base" in (await wire.http.get(url + match["link"])).text
        socket = await wire.enter(room, south)
        await wire.ask(room, north, command("join"))
        assert (await socket.ask(command("join")))["seat"] == 1
        assert failure(await wire.get("/api/me", {"token": "unknown"})) == (401, "unauthorized")
        assert failure(await wire.post("/api/players", {"name": "West"})) == (401, "unauthorized")
        await socket.ask(command("resign"))
        while not example["results"]:
            await asyncio.sleep(0.01)
    assert example["results"] == {room: ["user-1"]}
    assert socket.state["outcome"]["winners"] == [0]


async def test_the_manuals_starlette_app_serves_the_hall(run):
    async with serving(run(IN_FASTAPI, IN_STARLETTE)["app"], "stock") as url, wire_to(f"{url}/cards") as wire:
        room = await wire.room({"token": "north-secret"})
        assert (await wire.enter(room)).state["host"] == "user-1"


def test_the_manual_names_every_argument_and_setting():
    names = [*inspect.signature(Hall).parameters, *UVICORN_SETTINGS]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


async def test_a_mounted_hall_that_was_not_entered_says_so():
    app = Starlette(routes=[Mount("/cards", Hall(":memory:").app)])
    async with serving(app) as url, wire_to(f"{url}/cards") as wire:
        response = await wire.get("/healthz")
        assert failure(response) == (503, "unavailable")
        assert "lifespan" in response.text
        assert await (await wire.dial("K7QF2M")).close_code() == 1013


async def test_a_hall_can_be_played_through_its_methods_and_entered_again(tmp_path):
    hall = Hall(tmp_path / "cardhall.db")
    async with hall:
        (north, _), (south, _) = await hall.create_player("North"), await hall.create_player("South")
        room = (await hall.create_room(north, "gems", 2, players=[north, south]))["room"]
        for player in (north, south):
            await hall.submit(room, player, {"type": "join"})
        first = command("move", move=(await hall.state(room, north))["legal"][0])
        assert verdict(await hall.submit(room, south, first)) == "not_your_turn"
        assert verdict(await hall.submit(room, north, first)) == "ok"
    async with hall:
        assert (await hall.submit(room, north, first))["duplicate"]
        with pytest.raises(Refusal) as refusal:
            await hall.record(room)
        assert refusal.value.code == "not_completed"


async def test_a_listener_that_raises_is_logged_and_the_hall_goes_on(caplog):
    async with Hall(":memory:", on_finished=lambda room, record: 1 / 0) as hall:
        north, _ = await hall.create_player("North")
        room = (await hall.create_room(north, "gems", 2))["room"]
        await hall.submit(room, north, {"type": "abort"})
        while "ZeroDivisionError" not in caplog.text:
            await asyncio.sleep(0.01)
        assert (await hall.record(room))["outcome"]["reason"] == "abort"


async def test_our_uvicorn_settings_offer_the_direct_link_and_leave_other_sockets_alone():
    async def echo(socket):
        await socket.accept()
        heard = await socket.receive_json()
        await socket.send_json(heard | {"offered": DIRECT_LINK in socket.scope["extensions"]})
        await socket.close(4000)

    async with serving(Starlette(routes=[WebSocketRoute("/ws/echo", echo)])) as url, wire_to(url) as wire:
        socket = await wire.dial("echo")
        assert await socket.ask({"type": "result"}) == {"type": "result", "offered": True}
        assert await socket.close_code() == 4000
