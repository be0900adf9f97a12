"""An operator's commands, beside a running server."""

import asyncio

import pytest

from tests.operating.tools import cardhall
from tests.support.server import Server
from tests.web.test_devices import another_device, code_for, sign_in
from tests.web.wire import chat, command, failure, wire_to

BANNED = (403, "banned")


async def operate(db, *words):
    done = await asyncio.to_thread(cardhall, *words, "--db", db)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def until_told(socket, kind):
    while (event := (await socket.read("update"))["event"])["type"] != kind:
        pass
    return event


async def check_moderation(db, here, there):
    """The two wires may lead to different nodes."""
    north, pest = await here.player(), await there.player("Rude Word")
    room = await here.room(north, public=True)
    for player in (north, pest):
        await here.ask(room, player, command("join"))
    phone, code = await another_device(there, pest), await code_for(there, pest, "recovery-code")
    watcher, pests = await here.enter(room, north), await there.enter(room, pest)
    await pests.ask(chat("Rude talk"))

    by_room, by_name, _ = await asyncio.gather(
        operate(db, "players", "--room", room.lower()),
        operate(db, "players", "RUDE"),
        there.post("/api/me/erase", {}, north),
    )
    assert by_name == f"{pest['player']}  Rude Word\n"
    assert [line.split()[0] for line in by_room.splitlines()] == [north["player"], pest["player"]]
    assert (await until_told(watcher, "redact"))["player"] == north["player"]

    await operate(db, "rename", pest["player"], "Polite")
    assert (await until_told(watcher, "redact"))["player"] == pest["player"]
    for kind in ("leave", "join"):  # Their open socket must not bring the old name back.
        await pests.ask(command(kind))
    [listed] = (await there.get("/api/rooms")).json()["rooms"]
    assert [seat["name"] for seat in listed["seats"]] == ["Anonymous", "Polite"]
    log = (await there.enter(room, since=0)).frames
    assert "Rude Word" not in repr(log) and "Rude talk" in repr(log)

    await asyncio.gather(operate(db, "ban", pest["player"]), operate(db, "close", room))
    assert (await pests.read("error"))["error"]["code"] == "banned"
    assert await pests.close_code() == 4401
    for refused in (
        here.get("/api/me", pest),
        here.get("/api/me", phone),
        here.post("/api/browser/session", {}, pest),
        sign_in(here, code),
    ):
        assert failure(await refused) == BANNED
    await until_told(watcher, "close_room")
    assert (await there.get("/api/rooms")).json()["rooms"] == []

    await operate(db, "unban", pest["player"])
    assert (await here.get("/api/me", phone)).json()["name"] == "Polite"


@pytest.mark.slow
async def test_the_commands_reach_a_running_server_on_sqlite(tmp_path):
    with Server(tmp_path) as server:
        async with wire_to(server.url) as wire:
            await check_moderation(server.db, wire, wire)
            assert (await wire.get("/healthz")).status_code == 200
        missing = cardhall("ban", "p_nobody", "--db", server.db)
        assert (missing.returncode, missing.stderr) == (1, "cardhall: There is no player 'p_nobody'.\n")
        assert server.stop() == 0
    assert "Traceback" not in server.log()
