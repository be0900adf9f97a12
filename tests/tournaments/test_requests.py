"""What the routes refuse, repeat and wait for."""

import asyncio
import csv
import io

from cardhall.protocol import limits
from cardhall.protocol.limits import Limits, Rate
from tests.tournaments.club import club_at, error_of

BAD_SETTINGS = [
    ({"seed": "mine"}, "seed"),
    ({"game": "gems", "options": {"setup": {"nobles": []}}}, "in advance"),
    ({"seats": 9}, "2 to 4 players"),
    ({"partners": "fixed"}, "no partnerships"),
    ({"format": "round_robin", "rounds": 3}, "for a Swiss"),
    ({"cycles": 2}, "for a round robin"),
    ({"open_tables": True}, "for duplicate deals"),
    ({"game": "gem-rush", "pace_s": 1}, "no turns"),
    ({"pace_s": 6}, "pace_s"),
    ({"rounds": 33}, "rounds"),
    ({"title": "a\x00b"}, "control characters"),
    ({"title": "a\u202eb"}, "control characters"),
]


async def test_bad_requests_are_refused_by_name_and_change_nothing(tmp_path):
    async with club_at(tmp_path) as club:
        for settings, words in BAD_SETTINGS:
            refused = await club.ask("Organiser", "POST", "tournaments", {"game": "tally", **settings})
            assert (refused.status_code, words in refused.text) == (400, True), refused.text
        assert (await club.ask("Organiser", "GET", "me/tournaments")).json()["tournaments"] == []
        assert error_of(await club.ask(None, "GET", "tournaments/BBBBBB")) == "no_such_tournament"
        await club.make("A", late_entries=False)
        for name, kind, fields, code in [
            (None, "join", {}, "unauthorized"),
            ("A", "start", {}, "forbidden"),
            ("A", "remove", {"entrant": 1}, "forbidden"),
            ("B", "join", {"team": "red"}, "bad_request"),
            ("Organiser", "start", {}, "wrong_status"),
            ("Organiser", "finish", {}, "wrong_status"),
            ("Organiser", "remove", {"entrant": 7}, "bad_request"),
            ("Organiser", "end_round", {"round": 0}, "bad_request"),
            ("Organiser", "add_bot", {"partner_of": 1}, "bad_request"),
        ]:
            assert error_of(await club.send(name, kind, **fields)) == code
        assert (await club.state())["version"] == 1
        await club.do("B", "join")
        await club.do("Organiser", "start")
        assert error_of(await club.send("C", "join")) == "wrong_status"
        assert (await club.state("C", "/me"))["commands"] == []


async def test_a_resend_takes_effect_once_even_after_a_restart(tmp_path):
    async with club_at(tmp_path) as club:
        await club.make(id="once")
        code = club.code
        await asyncio.gather(*(club.do("Organiser", "add_bot", id="bot") for _ in range(3)))
        await club.restart()
        await club.make("AA", id="once")
        state = await club.do("Organiser", "add_bot", id="bot")
        assert (club.code, len(state["standings"])) == (code, 2)
        assert error_of(await club.send("Organiser", "add_bot", id="bot", level="hard")) == "id_reused"
        assert (
            error_of(await club.ask("Organiser", "POST", "tournaments", {"game": "gems", "id": "once"}))
            == "id_reused"
        )


async def test_entrants_rounds_and_new_tournaments_have_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SWISS_ENTRANTS", 2)
    async with club_at(tmp_path, limits=Limits(new_tournaments=Rate(2, 0.01))) as club:
        for settings in ({}, {"format": "round_robin", "cycles": 100}):
            await club.make("AB", **settings)
            assert error_of(await club.send("C", "join")) == "too_large"
        assert error_of(await club.ask("A", "POST", "tournaments", {"game": "tally"})) == "rate_limited"
        monkeypatch.setattr(limits, "TOURNAMENT_BOTS", 1)
        for name in "AB":
            await club.do(name, "withdraw")
        await club.do("Organiser", "add_bot")
        assert "1 built-in bots" in (await club.send("Organiser", "add_bot")).text


async def test_a_request_waits_for_the_next_version_or_for_its_time(tmp_path):
    async with club_at(tmp_path) as club:
        await club.make()
        for change, version in ((club.advance(25_000), 0), (club.do("A", "join"), 1)):
            waiting = asyncio.create_task(club.state(query="?after=0"))
            await club.settle()
            assert not waiting.done()
            await change
            assert (await waiting)["version"] == version


async def test_names_are_told_apart_and_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "@SUM(A1)", "x;-2", 'Süd, "the" 王', "Easy bot", "West", "west"]
    async with club_at(tmp_path) as club:
        await club.make(names)
        sheet = await club.ask(None, "GET", f"tournaments/{club.code}/standings.csv")
    assert sheet.content.startswith(b"\xef\xbb\xbf")
    shown = [row["Name"] for row in csv.DictReader(io.StringIO(sheet.content.decode("utf-8-sig")))]
    assert shown == ["'=1+1", "'@SUM(A1)", "x;'-2", names[3], "Easy bot (player)", "West", "west (2)"]


async def test_authorize_governs_making_watching_and_joining(tmp_path):
    allowed = {("create_tournament", "Organiser"), ("join_tournament", "A")}
    allowed |= {("watch_tournament", name) for name in "AB"}

    def authorize(access):
        return (access.action, access.player and access.player.name) in allowed

    async with club_at(tmp_path, authorize=authorize) as club:
        assert error_of(await club.ask("A", "POST", "tournaments", {"game": "tally"})) == "forbidden"
        await club.make("A")
        assert error_of(await club.send("B", "join")) == "forbidden"
        for path in ("", "/me", "/standings.csv"):
            asked = [
                await club.ask(name, "GET", f"tournaments/{club.code}{path}")
                for name in (None, "C", "B", "Organiser")
            ]
            assert [each.status_code for each in asked] == [401, 403, 200, 200]
