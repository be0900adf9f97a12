"""What the page's addresses answer before any script runs."""

from html.parser import HTMLParser
from urllib.parse import urljoin

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from cardhall import Hall
from cardhall.protocol.limits import Limits, Rate
from cardhall.rooms.room import Room
from cardhall.testing.clock import ManualClock
from cardhall.web.page import _Assets
from tests.web.hosts import serving
from tests.web.test_operating import client_of
from tests.web.wire import command, failure, wire_to

BROWSER = {"Accept": "text/html,*/*"}
MARKUP = '"><script>\\1</script>'


class Head(HTMLParser):
    def __init__(self, reply):
        super().__init__()
        self.tags = {}
        self.feed(reply.text)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.tags[named.get("property", tag)] = named.get("content") or named.get("href")


async def test_an_invitation_names_its_game_and_keeps_names_as_text(wire):
    host = await wire.player(MARKUP)
    room = await wire.room(host)
    await wire.ask(room, host, command("join"))
    for pasted in (room, f"{room.lower()})."):
        reply = await wire.get(f"/r/{pasted}")
        assert Head(reply).tags["og:title"] == "You're invited to Gems"
        assert "invited to Gems</title>" in reply.text
        assert Head(reply).tags["og:description"].startswith(f"At the table: {MARKUP}. ")


async def test_a_tournament_s_link_names_it_and_keeps_its_title_as_text(tmp_path):
    async with Hall(tmp_path / "hall.db") as hall, client_of(hall) as web:
        _, token = await hall.create_player("North")
        asked, headers = {"game": "duel", "title": MARKUP}, {"Authorization": f"Bearer {token}"}
        code = (await web.post("/api/tournaments", json=asked, headers=headers)).json()["tournament"]
        tags = Head(await web.get(f"/t/{code}")).tags
        assert tags["og:title"] == MARKUP
        assert tags["og:description"] == "A Swiss in Duel, organised by North. It is open for entries."
        assert Head(await web.get("/t/BBBBB2")).tags["og:title"] == "cardhall"


@pytest.mark.parametrize("link", ["/r/BBBBB2", "/t/BBBBB2"])
async def test_a_link_gives_the_page_while_the_hall_is_not_running(link):
    async with client_of(Hall(":memory:")) as web:
        reply = await web.get(link)
    assert (reply.status_code, Head(reply).tags["og:title"]) == (200, "cardhall")


async def test_a_preview_loads_no_room_and_tells_a_guesser_nothing(tmp_path, monkeypatch):
    async with Hall(tmp_path / "hall.db") as hall:
        host, _ = await hall.create_player("North")
        first, second = [(await hall.create_room(host, "duel", 2))["room"] for _ in range(2)]
    limits = Limits(wrong_codes=Rate(2, 0.5))
    async with Hall(tmp_path / "hall.db", limits=limits, clock=ManualClock()) as hall, client_of(hall) as web:
        monkeypatch.delattr(Room, "__init__")
        replies = [await web.get(f"/r/{code}") for code in (first, "BBBBB2", "BBBBB3", second)]
        assert [Head(reply).tags["og:title"] for reply in replies] == [
            "You're invited to Duel",
            *["cardhall"] * 3,
        ]
        assert (replies[3].status_code, replies[3].text) == (200, replies[1].text)


async def test_a_wrong_address_is_a_page_for_a_browser_and_json_only_under_api(either):
    home = str((await either.get("/")).url)
    for path in ("/nowhere", "/apiary/", "/r/K7QF2M/x", "/a%2Fb/c", "/static/games/gems/no.js"):
        reply = await either.http.get(home + path[1:], headers=BROWSER)
        assert reply.status_code == 404
        assert urljoin(str(reply.url), Head(reply).tags["base"]) == home
        assert (await either.get(path)).headers["Content-Type"].startswith("text/plain")
    assert failure(await either.http.get(f"{home}api/nowhere", headers=BROWSER)) == (404, "not_found")


async def test_a_file_that_is_kept_compressed_follows_its_changes(tmp_path):
    async with (
        serving(Starlette(routes=[Mount("/", _Assets(directory=tmp_path))])) as url,
        wire_to(url) as wire,
    ):
        for text in ("first", "the second"):
            (tmp_path / "table.js").write_text(text)
            reply = await wire.get("/table.js")
            assert (reply.text, reply.headers["Content-Encoding"]) == (text, "gzip")
        unchanged = await wire.http.get(f"{url}/table.js", headers={"If-None-Match": reply.headers["ETag"]})
        plain = await wire.http.get(f"{url}/table.js", headers={"Accept-Encoding": "identity"})
    assert (unchanged.status_code, plain.text, "Content-Encoding" in plain.headers) == (304, text, False)
