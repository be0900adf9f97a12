"""What the routes really answer fits their description."""

import json
import re

import httpx
import pytest
from jsonschema import ValidationError

from tests.storage.test_released_halls import RELEASES
from tests.web.wire import NAMES, bearer, command, failure, verdict


@pytest.fixture
def checked(wire, described):
    """Every reply on the wire is checked. It gives the operations that have succeeded."""
    succeeded = set()

    async def check(response):
        await response.aread()
        described.check_reply(response)
        if response.is_success:
            succeeded.add(described.operation_of(response.request))

    wire.http.event_hooks["response"] = [check]
    return succeeded


async def visit_the_games(wire):
    for path in ("/healthz", "/api/openapi.json", "/api/asyncapi.json", "/api/games", "/api/games/hearts"):
        await wire.get(path)
    sheet = (await wire.get("/api/games/gems/cards")).content
    for query in ("", "?report=1"):
        await wire.post(f"/api/games/gems/cards{query}", b"\n".join(sheet.splitlines()[:4]))
    assert (await wire.post("/api/games/gems/cards", b"no sheet")).status_code == 422
    assert (await wire.get("/api/games/hearts/cards")).status_code == 404
    await wire.post("/api/qr", {"text": "K7QF2M"})


async def use_two_devices(wire):
    north = await wire.player()
    await wire.get("/api/me", north)
    await wire.http.patch(f"{wire.url}/api/me", json={"name": "West"}, headers=bearer(north))
    await wire.post("/api/me/recovery-code", {}, north)
    code = {"code": (await wire.post("/api/me/device-link", {}, north)).json()["code"]}
    for path in ("sign-in/preview", "sign-in", "sign-in"):
        await wire.post(f"/api/{path}", code)
    await wire.post("/api/browser/session", {})
    for path in ("browser/session", "me/sign-out-others", "me/erase"):
        await wire.post(f"/api/{path}", {}, north)


async def play_out(wire, room, players):
    while (state := await wire.state(room, players[0]))["to_act"]:
        player = players[state["to_act"][0]]
        await wire.get(f"/api/rooms/{room}/hint", player)
        move = (await wire.state(room, player))["legal"][0]
        assert verdict(await wire.ask(room, player, command("move", move=move))) == "ok"


async def play_and_look_back(wire):
    room, players = await wire.game("duel", options={"hand_size": 2, "hints": True}, public=True)
    assert (await wire.get(f"/api/rooms/{room}/record")).status_code == 409
    await play_out(wire, room, players)
    assert verdict(await wire.ask(room, players[0], command("start"))) == "wrong_status"
    await wire.ask(room, players[0], command("rematch"))
    record = (await wire.get(f"/api/rooms/{room}/record")).json()
    for path in (f"rooms/{room}/replay?layouts=0", f"rooms/{room}/review", "rooms", "me/rooms?only=finished"):
        await wire.get(f"/api/{path}", players[0])
    for path in ("replays", "reviews"):
        await wire.post(f"/api/{path}", record)
    await wire.post("/api/replays/play-on", {"record": record, "seq": 3}, players[0])
    await wire.post("/api/match", {"game": "duel"}, players[0])


async def earn_a_rating(wire):
    room, players = await wire.game("duel", rated=True, clock={"total_s": 600, "increment_s": 1})
    for _ in range(2):
        player = players[(await wire.state(room))["to_act"][0]]
        await wire.ask(room, player, command("move", move=(await wire.state(room, player))["legal"][0]))
    await wire.ask(room, players[0], command("resign"))
    assert (await wire.get("/api/games/duel/ratings")).json()["ratings"]


async def hold_a_tournament(wire):
    players = [await wire.player(name) for name in NAMES[:3]]
    settings = {"game": "duel", "options": {"hand_size": 1}, "rounds": 1, "duplicate": True, "pace_s": 0}
    code = (await wire.post("/api/tournaments", settings, players[0])).json()["tournament"]
    path = f"/api/tournaments/{code}"
    for player in players:
        await wire.post(f"{path}/commands", {"type": "join"}, player)
    state = (await wire.post(f"{path}/commands", {"type": "start"}, players[0])).json()

    async def until(condition, state):
        while not condition(state):
            state = (await wire.get(f"{path}?after={state['version']}")).json()
        return state

    state = await until(lambda now: now["pairings"] and now["pairings"][0]["tables"][0]["room"], state)
    room = state["pairings"][0]["tables"][0]["room"]
    seated = [each for each in players if (await wire.get(f"{path}/me", each)).json()["room"] == room]
    await wire.get(f"/api/rooms/{room}")
    seats = {(await wire.ask(room, player, command("join")))["seat"]: player for player in seated}
    await wire.get("/api/me/rooms", seated[0])
    await wire.get("/api/me/offers", seated[0])
    await play_out(wire, room, seats)
    await until(lambda now: now["status"] == "finished", state)
    for address in (f"{path}/standings.csv", "/api/me/tournaments", f"/api/rooms/{room}/replay"):
        await wire.get(address, players[0])


async def test_every_operation_succeeds_as_described(wire, described, checked):
    for errand in (visit_the_games, use_two_devices, play_and_look_back, earn_a_rating, hold_a_tournament):
        await errand(wire)
    assert checked == set(described.operations)


async def test_every_operation_asks_for_a_token_and_refuses_as_described(wire, described, checked):
    north = await wire.player()
    for (method, path), operation in described.operations.items():
        url = wire.url + re.sub(r"{\w+}", "BCDFGH", path)
        as_nobody = await wire.http.request(method, url, json={})
        assert (as_nobody.status_code == 401) == (operation["security"] == [{"token": []}]), (method, path)
        for who in ({"token": "unknown"}, north):
            await wire.http.request(
                method, url, content="[", params={"after": "x"} if "{" in path else None, headers=bearer(who)
            )


async def test_a_wrong_method_is_told_all_the_right_ones(wire, described):
    for path, methods in [*described.openapi["paths"].items(), ("/static/main.js", ["get"])]:
        reply = await wire.http.put(wire.url + re.sub(r"{\w+}", "BCDFGH", path))
        allowed = set(reply.headers["Allow"].lower().split(", ")) - {"head"}
        assert (reply.status_code, allowed) == (405, set(methods)), path


@pytest.mark.parametrize("query", ["only=null", "only=invited", "after=x"])
async def test_a_query_that_the_description_rules_out_is_refused(wire, query):
    assert failure(await wire.get(f"/api/rooms?{query}")) == (400, "bad_request")


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_lists_that_a_release_stored_are_as_described(described, release):
    """A room's line is sent as it was stored."""
    for page in json.loads((release / "answers.json").read_text())["lists"].values():
        described.check(page, {"$ref": "#/components/schemas/RoomList"})


@pytest.mark.parametrize(
    ("status", "content", "complaint"),
    [
        (200, {"player": "p", "name": 7, "bot": False}, "7 is not of type 'string'"),
        (200, {"player": "p", "name": "North"}, "'bot' is a required property"),
        (200, {"player": "p", "name": "North", "bot": False, "age": 7}, "'age' was unexpected"),
        (409, {"error": {"code": "id_reused", "message": ""}}, "not described as answering 409"),
        (403, {"error": {"code": "not_seated", "message": ""}}, "/api/me"),
    ],
)
def test_a_reply_that_differs_fails(described, status, content, complaint):
    reply = httpx.Response(status, json=content, request=httpx.Request("GET", "http://a.test/api/me"))
    with pytest.raises((AssertionError, ValidationError), match=complaint):
        described.check_reply(reply)
