"""Whole tournaments, through the HTTP routes."""

from tests.tournaments.club import club_at, points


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
        await club.make(seats=3, rounds=2)
        for _ in range(6):
            await club.do("Olive", "add_bot")
        await club.do("Olive", "start")
        while (state := await club.state())["status"] == "running":
            await club.advance(0)
        assert sum(points(state).values()) == 6
        assert {row["games"] for row in state["standings"]} == {2}
        table = state["pairings"][1]["tables"][0]
        names = {row["entrant"]: row["name"] for row in state["standings"]}
        record = await club.hall.record(table["room"])
        assert [seat["name"] for seat in record["seats"]] == [names[each] for each in table["entrants"]]
