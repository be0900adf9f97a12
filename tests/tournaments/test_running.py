"""Whole tournaments, through the HTTP routes."""

from cardhall.engine.record_files import read_record
from cardhall.engine.records import replay
from tests.plugins.games.lanterns import Lanterns
from tests.support.toy_games import add, code_of
from tests.tournaments.club import club_at, error_of, names_at, points, tables


async def test_a_round_robin_seats_itself_and_ranks_by_results(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCDE", format="round_robin")
        assert (state["round"], state["rounds"]) == (1, 5)
        state = await club.play_out(state)
        assert (state["status"], state["round"]) == ("finished", 5)
        assert list(points(state).items()) == [("A", 4), ("B", 3), ("C", 2), ("D", 1), ("E", 0)]
        sheet = await club.ask(None, "GET", f"tournaments/{club.code.lower()}/standings.csv")
        assert sheet.content.decode("utf-8-sig").splitlines()[1].startswith('1,"A","active",4,4,6,4,')
        listed = (await club.ask("C", "GET", "me/tournaments")).json()["tournaments"]
        assert [each["tournament"] for each in listed] == [club.code]


async def test_built_in_bots_play_a_swiss_at_tables_of_three_with_nobody_there(tmp_path):
    async with club_at(tmp_path) as club:
        await club.make(seats=3, rounds=2, options={"goal": 5})
        for _ in range(6):
            await club.do("Organiser", "add_bot")
        await club.do("Organiser", "start")
        while (state := await club.state())["status"] == "running":
            await club.advance(250)
        assert sum(points(state).values()) == 6
        assert {row["games"] for row in state["standings"]} == {2}
        table = state["pairings"][1]["tables"][0]
        names = {row["entrant"]: row["name"] for row in state["standings"]}
        record = await club.hall.record(table["room"])
        assert [seat["name"] for seat in record["seats"]] == [names[each] for each in table["entrants"]]


async def test_a_swiss_breaks_ties_as_stated_and_its_bye_is_a_win(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.play_out(await club.start("ABCDEFG"))
        assert (state["round"], sum(points(state).values())) == (3, 12)
        score = {row["entrant"]: row["points"] for row in state["standings"]}
        games = [table for each in state["pairings"] for table in each["tables"]]
        for row in state["standings"]:
            own = row["entrant"]
            met = [sum(table["entrants"]) - own for table in games if own in table["entrants"]]
            beaten = [other for other in met if other > own]
            assert row["tie_breaks"] == [sum(map(score.get, met)), sum(map(score.get, beaten)), len(beaten)]
        keys = [(row["points"], row["tie_breaks"]) for row in state["standings"]]
        assert keys == sorted(keys, reverse=True)
        assert [row["rank"] for row in state["standings"]] == [1 + keys.index(key) for key in keys]


async def test_a_no_show_forfeits_when_time_is_up_and_after_two_is_left_out(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("AB", rounds=4, arrive_s=30)
        await club.at(await club.room_of("A"), "A", "join")
        await club.advance(20_000)
        await club.restart(down_ms=60_000)
        await club.advance(29_999)
        state = await club.state()
        assert (state["round"], state["arrive_by"]) == (1, state["now"] + 1)
        await club.advance(1)
        assert points(await club.seated(2)) == {"A": 1, "B": 0}
        assert (await club.ask(None, "GET", f"rooms/{tables(state)[0]['room']}/replay")).status_code == 200
        await club.do("C", "join")
        await club.at(await club.room_of("A"), "A", "join")
        await club.advance(30_000)
        state = await club.seated(3)
        assert sorted(names_at(tables(state)[0], state)) == ["A", "C"]
        assert (await club.state("B", "/me"))["standing"]["status"] == "absent"
        await club.do("B", "join")
        await club.advance(30_000)
        state = await club.seated(4)
        assert state["pairings"][2]["tables"][0]["result"]["points"] == [0, 0]
        assert len(state["pairings"][3]["byes"]) == 1


async def test_the_others_play_on_without_one_who_does_not_come_or_who_leaves(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCD", seats=4, rounds=1, arrive_s=5, options={"goal": 4})
        [table] = tables(state)
        absent, leaver, winner, second = names_at(table, state)
        for name in (leaver, winner, second):
            await club.at(table["room"], name, "join")
        await club.do(leaver, "withdraw")
        await club.advance(5000)
        assert code_of(await club.at(table["room"], absent, "join")) == "room_full"
        while not (room := await club.hall.state(table["room"]))["outcome"]:
            if name := {2: winner, 3: second}.get(room["to_act"][0]):
                await club.at(table["room"], name, "move", move=add(3 if name == winner else 1))
            await club.advance(1000)
        result = tables(await club.seated(2))[0]["result"]
        assert result["forfeits"] == ["no_show", "withdrawn", None, None]
        assert result["points"] == [0, 0, 1, 2 / 3]
        assert (await club.ask(None, "GET", f"rooms/{table['room']}/replay")).status_code == 200
        assert replay(read_record(await club.hall.record(table["room"])), club.hall.games).outcome


async def test_in_a_round_robin_everyone_gets_a_point_from_one_who_is_removed_mid_game(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCD", format="round_robin")
        own, other = sorted(tables(state), key=lambda table: "A" not in names_at(table, state))
        await club.sit(own, state)
        await club.do("Organiser", "remove", entrant=1)
        await club.at(other["room"], max(await club.sit(other, state)), "resign")
        state = await club.play_out(await club.seated(2))
        assert points(state) == {"B": 3, "C": 2, "D": 1, "A": 0}
        assert (await club.hall.state(own["room"]))["outcome"]["reason"] == "withdrawn"
        assert error_of(await club.send("A", "join")) == "forbidden"


async def test_fixed_partners_enter_together_sit_opposite_and_forfeit_together(tmp_path):
    async with club_at(tmp_path) as club:
        await club.make(game="partners", rounds=1)
        for name, team in zip("ABCD", ("red", None, " RED", "blue"), strict=True):
            state = await club.do(name, "join", team=team)
        assert [row["name"] for row in state["standings"]] == ["A & C", "B", "D"]
        assert "red" not in str(state).lower()
        assert error_of(await club.send("Organiser", "start")) == "wrong_status"
        await club.do("Organiser", "add_bot", partner_of=2)
        await club.do("Organiser", "start")
        room = tables(await club.seated(1))[0]["room"]
        seats = [(await club.at(room, name, "join"))["seat"] for name in "ABC"]
        assert abs(seats[0] - seats[2]) == 2
        await club.at(room, "C", "resign")
        assert points(await club.seated(2)) == {"B & Easy bot": 1, "A & C": 0, "D": 0}


async def test_a_rotating_partner_can_win_beside_the_bot_that_plays_for_one_who_resigned(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCD", game="partners", partners="rotating", rounds=1)
        [table] = tables(state)
        names = await club.sit(table, state)
        await club.at(table["room"], names[0], "resign")
        await club.at(table["room"], names[1], "resign")
        assert (await club.hall.state(table["room"]))["status"] == "in_progress"
        await club.at(table["room"], names[3], "resign")
        assert points(await club.seated(2)) == dict(zip(names, (0, 0, 1, 0), strict=True))


async def test_partners_in_a_co_operative_game_have_a_table_to_themselves(tmp_path):
    async with club_at(tmp_path, [Lanterns]) as club:
        state = await club.start("ABCD", game=Lanterns.id, seats=2, format="round_robin", cycles=2)
        assert (state["rounds"], sorted(table["entrants"] for table in tables(state))) == (
            2,
            [[1, 1], [2, 2]],
        )
        state = await club.play_out(state)
        assert (state["round"], points(state)) == (2, {"A & B": 0, "C & D": 0})


async def test_the_organiser_pauses_between_rounds_ends_one_and_ends_early(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("AB", rounds=5, pause_s=10)
        [table] = tables(state)
        ahead, behind = await club.sit(table, state)
        await club.at(table["room"], ahead, "move", move=add())
        await club.do("Organiser", "end_round", round=1)
        state = await club.until(lambda state: state["next_round_at"])
        assert (points(state), state["next_round_at"] - state["now"]) == ({ahead: 1, behind: 0}, 10_000)
        await club.advance(9999)
        assert (await club.state())["round"] == 1
        await club.advance(1)
        await club.do("Organiser", "end_round", round=1)
        assert (await club.do("Organiser", "finish"))["rounds"] == 2
        state = await club.play_round(await club.seated(2))
        assert (state["status"], tables(state)[0]["result"]["reason"]) == ("finished", "resign")


async def test_cancelling_calls_off_the_games_in_play(tmp_path):
    async with club_at(tmp_path) as club:
        state = await club.start("ABCD")
        await club.sit(tables(state)[0], state)
        assert (await club.do("Organiser", "cancel"))["status"] == "cancelled"
        state = await club.until(lambda state: state["pairings"][0]["over"])
        assert set(points(state).values()) == {0}
        for table in tables(state):
            assert (await club.hall.state(table["room"]))["outcome"]["reason"] == "called_off"
        assert error_of(await club.send("E", "join")) == "wrong_status"


async def test_a_game_that_goes_on_and_on_is_scored_as_it_stands(tmp_path, monkeypatch):
    monkeypatch.setattr("cardhall.rooms.timers.TOURNAMENT_MOVES", 6)
    async with club_at(tmp_path) as club:
        await club.make(rounds=1)
        for _ in range(2):
            await club.do("Organiser", "add_bot")
        await club.do("Organiser", "start")
        while (state := await club.state())["status"] == "running":
            await club.advance(250)
        assert tables(state)[0]["result"]["reason"] == "adjudicated"
