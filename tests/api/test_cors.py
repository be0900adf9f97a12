"""A page at an allowed origin may call the API. No other may, and the cookie's guards stay as they are."""

from contextlib import asynccontextmanager

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from cardhall import Hall
from cardhall.protocol.messages import Player

APP, OTHER = "https://app.example", "https://other.example"
ALLOW = "Access-Control-Allow-Origin"


@asynccontextmanager
async def browsing(origin, prefix="", **settings):
    async with Hall(":memory:", **settings) as hall:
        transport = httpx.ASGITransport(Starlette(routes=[Mount(prefix, hall.app)]))
        base, headers = f"http://hall.example{prefix}", {"Origin": origin}
        async with httpx.AsyncClient(transport=transport, base_url=base, headers=headers) as http:
            yield hall, http


async def may_send(http, path, method="POST", headers="authorization, content-type"):
    asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
    reply = await http.options(path, headers=asking)
    return reply.is_success and reply.headers.get(ALLOW) == http.headers["Origin"]


@pytest.mark.parametrize("prefix", ["", "/cards"])
async def test_an_allowed_origin_reads_replies_refusals_streams_and_the_client(prefix):
    async with browsing(APP, prefix, allowed_origins=["HTTPS://App.example:443/"]) as (hall, http):
        assert await may_send(http, "/api/rooms") and await may_send(http, "/api/me", "PATCH")
        north, _ = await hall.create_player("North")
        room = (await hall.create_room(north, "duel", 2))["room"]
        for kind in ("join", "add_bot", "start", "resign"):
            await hall.submit(room, north, {"type": kind})
        statuses = {"/api/games": 200, "/api/me": 401, "/api/nothing": 404, "/api/match": 405}
        statuses |= dict.fromkeys([f"/api/rooms/{room}/review", "/client.js", "/static/client/index.js"], 200)
        for path, status in statuses.items():
            reply = await http.get(path)
            assert (reply.status_code, reply.headers.get(ALLOW)) == (status, APP), path
            assert "Origin" in reply.headers["Vary"]


@pytest.mark.parametrize(("origin", "allowed"), [(APP, []), (OTHER, [APP]), ("null", [APP])])
async def test_no_other_origin_does(origin, allowed):
    async with browsing(origin, allowed_origins=allowed) as (_, http):
        assert not await may_send(http, "/api/rooms")
        assert ALLOW not in (await http.get("/api/games")).headers


async def test_an_allowed_origin_cannot_read_the_cookies_token_or_pass_for_the_halls_own_page():
    async with browsing(APP, allowed_origins=[APP]) as (_, http):
        assert not await may_send(http, "/api/browser/session")
        assert not await may_send(http, "/api/players", headers="cardhall-origin")
        for reply in (
            await http.post("/api/browser/session"),
            await http.get("/metrics"),
            await http.get("/"),
        ):
            assert ALLOW not in reply.headers


async def test_a_sites_own_cookie_signs_in_an_allowed_origin_alone():
    async def authenticate(token, connection):
        return Player("user-1", "North") if connection.cookies.get("session") else None

    async with browsing(APP, allowed_origins=[APP], authenticate=authenticate) as (_, http):
        reply = await http.get("/api/me", headers={"Cookie": "session=1"})
        assert (reply.json()["name"], reply.headers["Access-Control-Allow-Credentials"]) == ("North", "true")
        reply = await http.get("/api/me", headers={"Cookie": "session=1", "Origin": OTHER})
        assert (reply.status_code, reply.headers.get(ALLOW)) == (403, None)
