"""`authorize` stands before every way to a room or a record."""

from contextlib import asynccontextmanager

from cardhall import Hall
from cardhall.engine import Refusal
from cardhall.protocol.messages import APP, Player
from tests.web.hosts import serving
from tests.web.wire import command, failure, verdict, wire_to

PLAYERS = {name: Player(f"id-{name}", name) for name in ("North", "South", "West")} | {"app": APP}
NORTH, SOUTH, WEST = ({"token": name} for name in ("North", "South", "West"))
FORBIDDEN, UNAUTHORIZED = (403, "forbidden"), (401, "unauthorized")


@asynccontextmanager
async def hall_with(authorize):
    async def authenticate(token, connection):
        return PLAYERS.get(token)

    hall = Hall(":memory:", authenticate=authenticate, authorize=authorize)
    async with serving(hall.app) as url, wire_to(url) as wire:
        players = [PLAYERS["North"], PLAYERS["South"]]
        settings = {"players": players, "refereed": False, "public": True, "data": {"club": 7}}
        yield hall, wire, (await hall.create_room(players[0], "gems", 2, **settings))["room"]


async def test_a_hook_that_allows_nothing_closes_every_route_and_leaves_players_their_own_game():
    asked = []
    async with hall_with(asked.append) as (hall, wire, room):
        for who, refusal in ((WEST, FORBIDDEN), (None, UNAUTHORIZED)):
            for path in ("", "/record", "/replay", "/review"):
                assert failure(await wire.get(f"/api/rooms/{room}{path}", who)) == refusal
            for path in ("replays", "reviews", "replays/play-on", f"rooms/{room}/commands"):
                assert failure(await wire.post(f"/api/{path}", command("join"), who)) == refusal
            for path in ("rooms", "match"):
                assert failure(await wire.post(f"/api/{path}", {"game": "gems", "seats": 2}, who)) == refusal
            assert (await wire.get("/api/rooms", who)).json()["rooms"] == []
            socket = await wire.dial(room)
            assert (await socket.ask({"type": "hello", **(who or {})}))["error"]["code"] == refusal[1]
            assert await socket.close_code() == 4401
        assert "invited" not in (await wire.get(f"/r/{room}")).text
        assert failure(await wire.get("/api/me", {"token": "app"})) == FORBIDDEN

        asked.clear()
        assert len((await wire.get("/api/rooms", SOUTH)).json()["rooms"]) == 1
        south = await wire.enter(room, SOUTH)
        await wire.ask(room, NORTH, command("join"))
        await south.ask(command("join"))
        await wire.ask(room, NORTH, command("move", move=(await wire.state(room, NORTH))["legal"][0]))
        assert verdict(await south.ask(command("resign"))) == "ok"
        assert asked == []

        assert verdict(await south.ask(command("rematch", game="duel"))) == "forbidden"
        assert failure(await wire.post(f"/api/rooms/{room}/commands", command("rematch"), NORTH)) == FORBIDDEN
        assert [(each.via, each.game, each.room, each.data) for each in asked] == [
            ("rematch", game, room, {"club": 7}) for game in ("duel", "gems")
        ]
        assert asked[0].players == ("id-North", "id-South")
        assert (await hall.state(room))["next_room"] is None


async def test_a_hook_decides_by_what_is_asked_and_can_give_its_own_words(caplog):
    async def authorize(access):
        if access.action == "watch":
            return access.data["club"] == 7
        if access.settings.get("public"):
            raise Refusal("forbidden", "Club games are private.")
        return access.via != "play_on"

    async with hall_with(authorize) as (hall, wire, room):
        assert "invited" in (await wire.get(f"/r/{room}")).text
        assert [each["room"] for each in (await wire.get("/api/rooms")).json()["rooms"]] == [room]
        refused = await wire.post("/api/rooms", {"game": "gems", "seats": 2, "public": True}, WEST)
        assert refused.json()["error"] == {"code": "forbidden", "message": "Club games are private."}
        for theirs in ({"data": 1}, {"refereed": True}):
            made = await wire.post("/api/rooms", {"game": "gems", "seats": 2, **theirs}, WEST)
            assert failure(made) == (400, "bad_request")

        matched = (await wire.post("/api/match", {"game": "gems"}, WEST)).json()["room"]
        assert verdict(await (await wire.enter(matched, WEST)).ask(command("join"))) == "ok"
        assert failure(await wire.get(f"/api/rooms/{await wire.room(WEST)}")) == (503, "unavailable")
        assert "`authorize` failed" in caplog.text

        for player in ("North", "South"):
            await hall.submit(room, PLAYERS[player], {"type": "join"})
        await hall.end_room(room)
        record = (await wire.get(f"/api/rooms/{room}/record")).json()
        assert (await wire.post("/api/replays", record)).status_code == 200
        assert (
            failure(await wire.post("/api/replays/play-on", {"record": record, "seq": 2}, WEST)) == FORBIDDEN
        )


async def test_the_offers_are_what_the_hook_would_allow():
    def authorize(access):
        assert access.offer and access.player == PLAYERS["West"]
        if access.via == "request":
            return access.settings["seats"] == 4
        return access.game == "duel" and access.via != "play_on"

    async with hall_with(authorize) as (_, wire, _):
        offers = (await wire.get("/api/me/offers", WEST)).json()
    ways = [offers["games"][game] for game in ("hearts", "duel", "gems")]
    assert (ways, offers["uploads"]) == ([["request"], ["match", "tournament"], []], False)
