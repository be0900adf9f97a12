"""Tournaments under what an operator does: expiry, moderation, and a restore."""

from cardhall.protocol.limits import DAY_MS, Limits
from cardhall.storage.operating import back_up, restore_from
from cardhall.storage.players import PlayerStore
from tests.tournaments.club import club_at, error_of, points, tables


async def test_rooms_expire_only_once_their_tournament_is_over_and_then_it_does_too(tmp_path):
    async def expire(days):
        club.clock.jump(days * DAY_MS)
        club.hall.lobby.rooms.unload_idle()
        await club.settle()
        await club.hall.lobby.upkeep.delete_expired()
        return len(await club.hall.lobby.services.journal.find("SELECT 1 FROM rooms"))

    async with club_at(tmp_path, limits=Limits(finished_days=1)) as club:
        state = await club.play_round(await club.start("AB", rounds=2, arrive_s=7 * 86_400))
        assert await expire(days=3) == 2
        assert points(await club.play_round(state)) == {"A": 2, "B": 0}
        await club.settle()
        assert await expire(days=2) == 0
        assert (await club.state())["error"]["code"] == "no_such_tournament"


async def test_a_rename_an_erasure_and_a_ban_reach_a_tournament(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start(["Organiser", "South"], title="Organiser's  cup", rounds=2)
        assert state["title"] == "Organiser's cup"
        await club.ask("South", "PATCH", "me", {"name": "Southerly"})
        await club.hall.lobby.moderation.erase(club.players["Organiser"])
        await club.hall.lobby.moderation.catch_up()
        await PlayerStore(club.hall.lobby.services.journal).set_ban(club.players["South"].player, True, 1)
        await club.advance(5000)
        state = await club.seated(2)
        assert (state["status"], state["title"], points(state)) == (
            "finished",
            "",
            {"Anonymous": 1, "Southerly": 0},
        )
        assert "Organiser" not in str([state, await club.hall.record(tables(state)[0]["room"])])


async def test_after_a_restore_the_games_in_play_are_dealt_again(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCD", duplicate=True, rounds=1)
        old = [table["room"] for table in tables(state)]
        await club.sit(tables(state)[0], state)
        back_up(str(tmp_path / "club.db"), tmp_path / "backup.db", overwrite=False)
        await club.play_round(state)
        await club.hall.__aexit__()
        restore_from(tmp_path / "backup.db", str(tmp_path / "club.db"), overwrite=True)
        await club.hall.__aenter__()
        state = await club.until(
            lambda state: {each["room"] for each in tables(state)}.isdisjoint([None, *old])
        )
        state = await club.play_round(state)
        new = [table["room"] for table in tables(state)]
        seeds = [(await club.hall.record(room))["seed"] for room in old + new]
        assert seeds[0] == seeds[1] != seeds[2] == seeds[3]
        assert sum(points(state).values()) == 2


async def test_a_room_whose_code_was_taken_is_made_under_another(tmp_path):
    async with club_at(tmp_path) as club:
        await club.make("AB", rounds=1)
        taken = (await club.hall.create_room(club.players["A"], "tally", 2))["room"]
        codes = iter([taken, "BCDFGH"])
        club.hall.lobby.services.new_code = lambda: next(codes)
        await club.do("Organiser", "start")
        assert tables(await club.seated(1))[0]["room"] == "BCDFGH"


async def test_a_damaged_log_shuts_its_own_tournament_alone(tmp_path):
    async with club_at(tmp_path) as club:
        await club.start("AB")
        await club.hall.lobby.services.journal.execute(
            "UPDATE tournament_entries SET entry = $1 WHERE seq = 2", b"{"
        )
        await club.restart()
        assert error_of(await club.send("C", "join")) == "damaged_room"
        assert (await club.play_out(await club.start("AB")))["status"] == "finished"
