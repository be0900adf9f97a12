import json
from pathlib import Path

import httpx
import pytest

from cardhall import Hall
from cardhall.testing import ManualClock, replay_in_room

RECORDS = Path(__file__).parent.parent / "records"


@pytest.fixture
async def hall(tmp_path):
    async with Hall(tmp_path / "hall.db", clock=ManualClock()) as running:
        yield running


@pytest.fixture
async def web(hall):
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(hall.app), base_url="http://hall/api/"
    ) as client:
        yield client


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.json")), ids=lambda path: path.stem)
async def test_playing_on_starts_from_the_very_position_that_the_viewer_shows(hall, web, path):
    record = json.loads(path.read_text())
    frames = (await web.post("replays", content=path.read_bytes())).json()["frames"]
    assert frames[-1]["fields"]["outcome"] == record["outcome"]
    frame = frames[-4]

    host, token = await hall.create_player("North")
    body = {"record": record, "seq": frame["event"]["seq"]}
    made = (await web.post("replays/play-on", json=body, headers={"Authorization": f"Bearer {token}"})).json()
    for command in ("join", *["add_bot"] * (len(made["seats"]) - 1), "start"):
        assert (await hall.submit(made["room"], host, {"type": command}))["ok"]
    state = await hall.state(made["room"], host)
    assert (state["view"], state["t"]) == (frame["fields"]["view"], frame["fields"]["t"])
    assert (state["private"], state["custom_deal"]) == (frame["private"][0], True)

    assert (await web.get(f"rooms/{made['room']}/replay")).status_code == 409
    await hall.submit(made["room"], host, {"type": "abort"})
    assert (await replay_in_room(await hall.record(made["room"]))).state["view"] == state["view"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "not valid JSON"),
        (b"[]", 422, "not a cardhall record"),
        (b" " * 5_000_000, 413, "4096 KiB"),
    ],
    ids=["empty", "other", "huge"],
)
async def test_a_file_that_is_no_record_is_refused_by_cause(web, body, status, cause):
    reply = await web.post("replays", content=body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]["message"]


async def play_on(hall, web, record, seq):
    _, token = await hall.create_player("North")
    headers = {"Authorization": f"Bearer {token}"}
    return await web.post("replays/play-on", json={"record": record, "seq": seq}, headers=headers)


async def test_playing_on_fills_in_the_options_that_a_record_leaves_out(hall, web):
    record = json.loads((RECORDS / "duel-2-seats.json").read_text())
    whole = (await play_on(hall, web, record, 4)).json()["options"]
    del record["options"]["hints"], record["entries"][0]["command"]["options"]["hints"]
    assert (await play_on(hall, web, record, 4)).json()["options"] == whole


async def test_no_room_starts_at_a_game_time_that_it_could_not_count_on_from(hall, web):
    record = json.loads((RECORDS / "duel-2-seats.json").read_text())
    record["entries"][4]["t"] = 2**53 - 1
    reply = await play_on(hall, web, record, 4)
    assert reply.status_code == 400
    assert "game time" in reply.json()["error"]["message"]
