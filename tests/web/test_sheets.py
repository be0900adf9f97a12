import httpx

from cardhall import Hall
from cardhall.protocol import limits
from tests.web.wire import failure


async def test_the_downloaded_set_uploads_as_the_standard_cards_and_makes_a_room(wire):
    games = (await wire.get("/api/games")).json()["games"]
    assert {game["id"] for game in games if game["card_sheet"]} == {"gems", "gem-rush"}
    download = await wire.get("/api/games/gem-rush/cards")
    options = (await wire.post("/api/games/gem-rush/cards", download.content)).json()
    assert options["cards"] == (await wire.get("/api/games/gem-rush")).json()["cards"]
    room = await wire.room(await wire.player(), "gem-rush", options=options)
    assert (await wire.state(room))["options"]["cards"] == options["cards"]


async def test_a_sheet_is_refused_by_cause(wire):
    wrong = await wire.post("/api/games/gems/cards", b"tier,color,points,B,W,G,R,Y\n\n7,B,0,,,,,3")
    assert failure(wrong) == (422, "bad_sheet")
    assert wrong.json()["error"]["message"].startswith("Row 3: tier is '7'")
    huge = await wire.post("/api/games/gems/cards", b"\n" * (limits.SHEET_BYTES + 1))
    assert failure(huge) == (413, "too_large")
    assert failure(await wire.post("/api/games/duel/cards", b"")) == (404, "not_found")


async def test_uploads_count_as_heavy_requests(tmp_path):
    async with (
        Hall(tmp_path / "hall.db", limits=limits.Limits(heavy_requests=limits.Rate(1, 0.001))) as hall,
        httpx.AsyncClient(transport=httpx.ASGITransport(hall.app), base_url="http://hall") as web,
    ):
        assert [(await web.post("/api/games/gems/cards")).status_code for _ in range(2)] == [422, 429]
