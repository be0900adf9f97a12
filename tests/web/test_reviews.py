"""Reviews over HTTP: when they are open, and what bounds them."""

import asyncio
import json
from pathlib import Path

from cardhall import Hall
from cardhall.protocol import limits
from cardhall.protocol.limits import Limits, Rate
from tests.web.hosts import serving
from tests.web.wire import command, failure, move, wire_to

HANDS = {"setup": {"hands": [["KS", "2C"], ["QD", "3C"]]}}


def events(response):
    assert response.headers["Content-Type"].startswith("text/event-stream"), response.text
    blocks = [block.split("\n") for block in response.text.strip().split("\n\n")]
    return [(name.removeprefix("event: "), json.loads(data.removeprefix("data: "))) for name, data in blocks]


async def finished(wire):
    room, players = await wire.game("duel", options=HANDS)
    await wire.ask(room, players[0], move("play", card="KS"))
    assert failure(await wire.get(f"/api/rooms/{room}/review", players[0])) == (409, "not_completed")
    await wire.ask(room, players[1], command("resign"))
    return room


async def test_a_review_opens_only_after_the_end_and_an_upload_must_be_a_whole_game(wire):
    room = await finished(wire)
    *before, (name, review) = events(await wire.get(f"/api/rooms/{room}/review"))
    assert {name for name, _ in before} <= {"waiting", "progress"}
    assert (name, review["points"][-1]["chances"]) == ("review", [1, 0])

    record = (await wire.get(f"/api/rooms/{room}/record")).json()
    assert events(await wire.post("/api/reviews", record)) == [("review", review)]
    in_play = record | {"entries": record["entries"][:-1], "outcome": None}
    name, refusal = events(await wire.post("/api/reviews", in_play))[-1]
    assert (name, "still open" in refusal["error"]["message"]) == ("error", True)
    assert failure(await wire.post("/api/reviews", b"{}")) == (422, "bad_record")


async def test_an_address_pays_once_for_a_review_that_many_follow_and_may_start_only_so_many(monkeypatch):
    monkeypatch.setattr(limits, "REVIEWS_AN_ADDRESS", 1)
    hall = Hall(":memory:", limits=Limits(review_seconds=Rate(1, 1e-6)))
    async with serving(hall.app) as url, wire_to(url) as wire:
        first, second = [f"/api/rooms/{await finished(wire)}/review" for _ in range(2)]
        async with wire.http.stream("GET", url + first) as leaving:
            assert leaving.status_code == 200
        assert failure(await wire.get(second)) == (429, "rate_limited")
        followers = await asyncio.gather(wire.get(first), wire.get(first))
        assert [events(each)[-1][0] for each in followers] == ["review", "review"]
        assert "Too many reviews" in (await wire.get(second)).text


async def test_a_server_stops_without_waiting_for_a_review_or_for_a_poll_that_was_left(server):
    record = (Path(__file__).parent.parent / "records" / "gems-4-seats.json").read_bytes()
    async with wire_to(server.url) as wire:
        made = (await wire.post("/api/tournaments", {"game": "duel"}, await wire.player())).json()
        poll = f"{server.url}/api/tournaments/{made['tournament']}?after={made['version']}"
        left = asyncio.create_task(wire.http.get(poll))
        async with wire.http.stream("POST", f"{server.url}/api/reviews", content=record) as review:
            left.cancel()
            await wire.get("/healthz")
            assert await asyncio.to_thread(server.stop) == 0
            await review.aread()
    assert events(review)[-1][1]["error"]["code"] == "unavailable"
    assert len(server.log().splitlines()) == 2, server.log()
