from itertools import combinations

import pytest
from openskill.models import PlackettLuce

from cardhall.engine import Refusal
from cardhall.engine.standings import Standing
from cardhall.lobby.ratings import rate
from cardhall.protocol.encodings import JSON
from cardhall.protocol.limits import PAIR_POINTS
from cardhall.protocol.messages import Player
from cardhall.storage import StorageError
from cardhall.testing import LocalRoom
from tests.support.journals import FaultyJournal
from tests.support.toy_games import Tally, add, code_of

RATED = {"rated": True, "clock": {"turn_s": 30}}


async def board(room):
    return (await room.hall.lobby.leaderboard(room.rules.id, None))["ratings"]


def after_one_game(*standings):
    rated = rate([Standing(Player(name, name), team, rank) for name, team, rank in standings], {})
    return {rating.who.name: rating.mu for rating in rated}


def test_a_game_is_rated_by_its_ranks_and_teams():
    draw = after_one_game(("North", 0, 1), ("East", 1, 1))
    assert draw == {"North": 25, "East": 25}
    three = after_one_game(("North", 0, 2), ("East", 1, 1), ("South", 2, 3))
    assert three["East"] > three["North"] > three["South"]
    pairs = after_one_game(("North", 0, 3), ("East", 1, 1), ("South", 0, 3), ("West", 1, 1))
    assert pairs["East"] == pairs["West"] > 25 > pairs["North"] == pairs["South"]
    assert after_one_game(("North", 0, 1)) == {}


async def test_only_a_rated_room_counts_and_the_servers_bots_are_marked():
    async with LocalRoom(Tally, 3, **RATED) as room:
        for _ in range(2):
            await room.send("North", "add_bot")
        await room.start(["North"])
        await room.advance(2000)
        await room.move("North", add())
        await room.advance(2000)
        await room.send("North", "resign")
        await room.advance(600_000)
        room.code = (await room.hall.create_room(room.player("North"), "tally", 2))["room"]
        await room.start(["North", "East"])
        await room.send("East", "resign")
        rows = [(row["rank"], row["name"], row["bot"], row["games"]) for row in await board(room)]
    assert rows == [(1, "Easy bot", True, 1), (2, "North", False, 1)]


@pytest.mark.parametrize("crash", ["before counting", "after counting", "while storing the end"])
async def test_a_game_counts_once_wherever_a_crash_falls(tmp_path, monkeypatch, crash):
    journal = FaultyJournal(tmp_path / "hall.db")
    count_game = journal.count_game

    async def interrupted(*game):
        if crash == "after counting":
            await count_game(*game)
        raise StorageError("The power went.")

    async with LocalRoom(Tally, journal=journal, players=["North", "East"], **RATED) as room:
        await room.start()
        for name in room.names:
            await room.move(name, add())
        monkeypatch.setattr(journal, "count_game", interrupted)
        if crash == "while storing the end":
            journal.fail_next(after_commit=True)
        await room.send("East", "resign", id="last")
        await board(room)
        monkeypatch.undo()
        for _ in range(2):
            await room.restart()
            assert (await room.send("East", "resign", id="last"))["duplicate"]
            await room.send("East", "chat", text="Well played")
        model = PlackettLuce()
        [winner], [loser] = model.rate([[model.rating()], [model.rating()]])
        rows = [(row["name"], row["mu"], row["games"]) for row in await board(room)]
        assert rows == [("North", winner.mu, 1), ("East", loser.mu, 1)]


@pytest.mark.parametrize("settings", [{"clock": None}, {"seed": "known"}, {"options": {"goal": 5}}])
async def test_a_rated_room_needs_a_clock_default_options_and_a_secret_seed(settings):
    with pytest.raises(Refusal, match="rated"):
        async with LocalRoom(Tally, **RATED | settings):
            pass


async def test_no_one_can_dodge_a_rated_result_or_have_a_bot_play_for_it():
    async with LocalRoom(Tally, players=["North", "East"], **RATED) as room:
        await room.start()
        for command in ("pause", "abort", "leave", "take_back"):
            assert code_of(await room.send("North", command)) == "forbidden"
        for command in ("kick", "offer_seat"):
            assert code_of(await room.send("North", command, seat=1)) == "forbidden"
        for _ in range(3):
            await room.advance(30_000)
            await room.move("East", add())
        assert (await room.state())["outcome"]["reason"] == "forfeit"
        room.code = (await room.send("East", "rematch"))["next_room"]
        assert (await room.state())["rated"]


async def count(room, *games):
    """Each game is its players' ids, best first."""
    journal = room.hall.lobby.services.journal
    for game in games:
        standings = [Standing(Player(who, who), place, place + 1) for place, who in enumerate(game)]
        sql = "INSERT INTO unrated (room, game, standings) VALUES ('R', 'tally', $1)"
        await journal.execute(sql, JSON.encode(standings))
        await room.hall.lobby.ratings.catch_up()
    return {row["player"]: row for row in await board(room)}


@pytest.mark.parametrize("victims", [["second"] * 20, [f"fresh {n}" for n in range(20)], ["bot_easy"] * 20])
async def test_twenty_cheap_wins_earn_little_and_do_not_top_the_leaderboard(victims):
    async with LocalRoom(Tally) as room:
        await count(room, *list(combinations("ABCD", 2)) * 3)
        rows = await count(room, *(("farmer", victim) for victim in victims))
        assert [(who, row["provisional"]) for who, row in rows.items()][:5] == [
            *((who, False) for who in "ABCD"),
            ("farmer", True),
        ]
        assert (rows["farmer"]["rating"], rows["farmer"]["games"]) == (pytest.approx(PAIR_POINTS), 20)
        assert rows["A"]["rating"] > PAIR_POINTS
        lost = (await count(room, (victims[-1], "farmer")))["farmer"]["rating"]
        assert lost < (await count(room, ("farmer", victims[-1])))["farmer"]["rating"] <= PAIR_POINTS + 1e-9


async def test_the_leaderboard_has_the_name_that_a_player_goes_by_now():
    async with LocalRoom(Tally) as room:
        await count(room, ("A", "bot_easy"))
        await room.hall.lobby.players.remember(Player("A", "West"))
        assert [row["name"] for row in await board(room)] == ["West", "bot_easy"]
