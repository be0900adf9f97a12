"""A cookie signs in the hall's own page, and no other site's."""

import re
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from cardhall import Hall
from cardhall.engine import Refusal
from cardhall.protocol.messages import Player
from cardhall.web.own_sign_in import page_token
from tests.web.hosts import serving
from tests.web.wire import command, failure, verdict, wire_to

MANUAL = (Path(__file__).parents[2] / "docs/embedding.md").read_text(encoding="utf-8")
SESSIONS = {"north-secret": Player("user-1", "North"), "south-secret": Player("user-2", "South")}
COOKIE = {"Cookie": "session=north-secret"}
OTHER = "https://other.example"


def by_the_manual():
    names = {"SESSIONS": SESSIONS}
    exec(re.search(r"async def authenticate_by_cookie.*?(?=```)", MANUAL, re.DOTALL)[0], names)
    return names["authenticate_by_cookie"]


async def by_token_or_cookie(token, connection):
    return SESSIONS.get(token) or SESSIONS.get(connection.cookies.get("session"))


async def by_a_proxy_that_read_the_cookie(token, connection):
    return SESSIONS.get(connection.headers.get("X-User"))


@asynccontextmanager
async def hall_with(authenticate, db=":memory:", **settings):
    hall = Hall(db, authenticate=authenticate, **settings)
    async with serving(hall.app) as url, wire_to(url) as wire:
        wire.code = (await hall.create_room(SESSIONS["north-secret"], "gems", 2))["room"]
        yield wire


async def outcomes(wire, headers, token=None):
    """Of a command over HTTP, and of one over a socket."""
    sent = headers | ({"Authorization": f"Bearer {token}"} if token else {})
    url = f"{wire.url}/api/rooms/{wire.code}/commands"
    over_http = (await wire.http.post(url, json=command("join"), headers=sent)).json()
    return verdict({"ok": False} | over_http), await socket_outcome(wire, headers, token)


async def socket_outcome(wire, headers, token=None):
    socket = await wire.dial(wire.code, additional_headers=headers)
    await socket.send({"type": "hello", "token": token})
    if (first := await socket.read("welcome", "error"))["type"] == "error":
        assert await socket.close_code() == 1008
        return first["error"]["code"]
    return verdict(await socket.ask(command("join")))


@pytest.mark.parametrize("token", [None, "-", "made-up"])
@pytest.mark.parametrize("sign_in", [by_the_manual(), by_token_or_cookie, by_a_proxy_that_read_the_cookie])
async def test_a_foreign_origin_is_refused_whatever_token_it_sends(sign_in, token):
    async with hall_with(sign_in) as wire:
        signed_in = COOKIE | {"X-User": "north-secret"}
        for origin in (OTHER, "null", "http://127.0.0.1:1", f"{wire.url}.other.example"):
            assert await outcomes(wire, signed_in | {"Origin": origin}, token) == ("forbidden",) * 2, origin
        assert (await wire.state(wire.code))["seq"] == 0
        for own in ({}, {"Origin": wire.url}):
            assert await outcomes(wire, signed_in | own, token) == ("ok", "ok")


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Origin": "https://app.example"}, "ok"),
        ({"Origin": "https://app.example", "Sec-Fetch-Site": "cross-site"}, "ok"),
        ({"Origin": "http://app.example"}, "forbidden"),
        ({"Origin": OTHER, "X-Forwarded-Host": "other.example:443"}, "ok"),
        ({"Origin": OTHER, "Forwarded": 'for=192.0.2.1;host="other.example";proto=https'}, "ok"),
        ({"Origin": OTHER, "Sec-Fetch-Site": "same-origin"}, "ok"),
        ({"Origin": OTHER, "Sec-Fetch-Site": "same-site", "Cardhall-Origin": OTHER}, "forbidden"),
        ({"Sec-Fetch-Site": "cross-site"}, "forbidden"),
        (
            {"Origin": "http://a.example", "X-Forwarded-Host": "a.example", "X-Forwarded-Proto": "https"},
            "forbidden",
        ),
    ],
)
async def test_an_origin_passes_if_it_is_allowed_or_a_proxy_or_the_browser_says_it_is_ours(headers, expected):
    async with hall_with(by_the_manual(), allowed_origins=["HTTPS://App.example:443/"]) as wire:
        assert await outcomes(wire, COOKIE | headers, "-") == (expected, expected)


async def test_a_real_token_works_from_any_origin_and_anyone_may_watch():
    async with hall_with(by_token_or_cookie) as wire:
        for cookies in ({}, {"Cookie": "theme=dark"}, COOKIE):
            assert await outcomes(wire, {"Origin": OTHER} | cookies, "north-secret") == ("ok", "ok")
        assert (await wire.enter(wire.code, origin=OTHER)).state["seat"] is None


async def test_where_host_is_rewritten_a_page_opens_its_origin_to_its_own_player_alone(tmp_path):
    async def open_page(wire, cookie, origin):
        headers = cookie | {"Origin": origin, "Cardhall-Origin": origin}
        assert (await wire.http.post(f"{wire.url}/api/browser/session", headers=headers)).json()["identity"]

    async with hall_with(by_the_manual(), tmp_path / "hall.db") as wire:
        await open_page(wire, COOKIE, "https://cards.example")
        await open_page(wire, {"Cookie": "session=south-secret"}, OTHER)
    async with hall_with(by_the_manual(), tmp_path / "hall.db") as wire:
        assert await socket_outcome(wire, COOKIE | {"Origin": "https://cards.example"}, "-") == "ok"
        assert await socket_outcome(wire, COOKIE | {"Origin": OTHER}, "-") == "forbidden"


async def test_with_its_own_sign_in_a_site_hands_out_no_token_code_or_cookie():
    async with hall_with(by_the_manual()) as wire:
        wire.http.headers.update(COOKIE)
        north, session = await wire.player("Ignored"), await wire.post("/api/browser/session", {})
        assert north == {"player": "user-1", "name": "North", "bot": False, "token": "-"}
        assert session.json()["identity"] == north | {"token": page_token(SESSIONS["north-secret"])}
        assert "Set-Cookie" not in session.headers
        for path in ("me/device-link", "me/recovery-code", "me/sign-out-others", "sign-in"):
            assert failure(await wire.post(f"/api/{path}", {"code": "A" * 24}, north)) == (403, "forbidden")


async def test_our_own_cookie_gives_its_token_to_our_page_and_signs_nothing_else_in(wire):
    north, url = await wire.player(), f"{wire.url}/api/browser/session"
    cookie = (await wire.post("/api/browser/session", {}, north)).headers["Set-Cookie"]
    pair, *attributes = cookie.split("; ")
    assert attributes == ["HttpOnly", "Max-Age=34560000", "SameSite=strict"]
    assert (await wire.http.post(url, headers={"Cookie": pair, "Origin": wire.url})).json()[
        "identity"
    ] == north
    assert failure(await wire.http.post(url, headers={"Cookie": pair, "Origin": OTHER})) == (403, "forbidden")
    assert (await wire.http.get(f"{wire.url}/api/me", headers={"Cookie": pair})).status_code == 401


@pytest.mark.parametrize(
    "origin", ["*", "null", "example.org", "https://example.org/cards", "https://*.example.org"]
)
def test_an_allowed_origin_that_is_not_one_is_refused(origin):
    with pytest.raises(Refusal, match="a scheme and one host"):
        Hall(":memory:", allowed_origins=[origin])
