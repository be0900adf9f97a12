"""Nothing is paid for twice, however commands race or repeat."""

import asyncio

from tests.web.wire import DECKS, chat, command, move, verdict, white_gems


async def test_four_race_for_one_card_and_one_pays(either):
    room, players = await either.shop(seats=4)
    sockets = [await either.enter(room, player, binary=seat % 2 == 1) for seat, player in enumerate(players)]
    results = await asyncio.gather(*(socket.ask(move("buy", card="a0")) for socket in sockets))
    assert sorted(map(verdict, results)) == ["card_unavailable"] * 3 + ["ok"]
    assert white_gems(await either.state(room)) == [3 if result["ok"] else 5 for result in results]


async def test_eight_tabs_cannot_overspend(either):
    room, (north, _) = await either.shop(white=5)
    tabs = [await either.enter(room, north) for _ in range(8)]
    cards = DECKS[0][:4] + DECKS[1][:4]
    results = await asyncio.gather(
        *(tab.ask(move("buy", card=card)) for tab, card in zip(tabs, cards, strict=True))
    )
    assert sorted(map(verdict, results)) == ["cannot_afford"] * 6 + ["ok"] * 2
    state = await either.state(room, north)
    assert white_gems(state) == [1, 5]
    assert [await tab.reach(state["seq"]) for tab in tabs] == [state] * 8


async def test_a_basket_is_all_or_none(either):
    room, (north, east) = await either.shop(white=5)
    socket = await either.enter(room, north)
    await either.ask(room, east, move("buy", card="b0"))
    before = await either.state(room, north)
    assert verdict(await socket.ask(move("buy_all", cards=["a0", "a1", "a2"]))) == "cannot_afford"
    assert verdict(await socket.ask(move("buy_all", cards=["a0", "b0"]))) == "card_unavailable"
    assert await either.state(room, north) == before
    assert (await socket.ask(move("buy_all", cards=["a0", "a1"])))["seq"] == before["seq"] + 1
    assert white_gems(socket.state) == [1, 3]


async def test_of_two_overlapping_baskets_one_is_bought(either):
    room, players = await either.shop()
    north, east = [await either.enter(room, player) for player in players]
    await asyncio.gather(
        north.ask(move("buy_all", cards=["a0", "a1"])), east.ask(move("buy_all", cards=["a2", "a1"]))
    )
    assert sorted(white_gems(await either.state(room))) == [1, 5]


async def test_a_resend_by_any_route_is_charged_once(either):
    room, (north, _) = await either.shop()
    first_tab, second_tab = await either.enter(room, north), await either.enter(room, north)
    packed = await either.enter(room, north, binary=True)
    buy = move("buy", card="a0")
    first = await first_tab.ask(buy)
    assert first == {"type": "result", "id": buy["id"], "ok": True, "duplicate": False, "seq": 3}
    again = first | {"duplicate": True}
    reordered = {"move": {"card": "a0", "type": "buy"}, "id": buy["id"], "type": "move"}
    assert [await tab.ask(reordered) for tab in (first_tab, second_tab, packed)] == [again] * 3
    assert await either.ask(room, north, buy) == again
    assert [len(tab.all("update")) for tab in (first_tab, second_tab, packed)] == [1, 1, 1]
    either.server.restart()
    assert await (await either.enter(room, north, binary=True)).ask(buy) == again
    assert await either.ask(room, north, reordered) == again
    assert verdict(await either.ask(room, north, buy | {"seen": 2})) == "id_reused"
    assert white_gems(await either.state(room)) == [3, 5]


async def test_copies_sent_all_at_once_are_charged_once(either):
    room, (north, _) = await either.shop()
    tabs = [await either.enter(room, north, binary) for binary in (False, True, False)]
    pay = move("give_back", gems={"W": 1})
    results = await asyncio.gather(either.ask(room, north, pay), *(tab.ask(pay) for tab in tabs))
    assert sorted(result["duplicate"] for result in results) == [False, True, True, True]
    assert {result["seq"] for result in results} == {3}
    assert white_gems(await either.state(room)) == [4, 5]


async def test_the_command_that_ends_the_game_can_be_resent_after_a_cut(either):
    room, (north, _) = await either.game()
    watcher, cut = await either.enter(room), await either.enter(room, north)
    resign = command("resign")
    await cut.send(resign)
    assert (await watcher.reach(3))["status"] == "completed"
    cut.connection.transport.abort()
    result = await (await either.enter(room, north)).ask(resign)
    assert (result["ok"], result["duplicate"], result["seq"]) == (True, True, 3)


async def test_an_id_belongs_to_one_player_in_one_room(wire):
    room, (north, east) = await wire.game()
    other_room, hello = await wire.room(north), chat()
    results = [await wire.ask(*place, hello) for place in [(room, north), (room, east), (other_room, north)]]
    assert [(result["ok"], result["duplicate"]) for result in results] == [(True, False)] * 3


async def test_the_latest_256_refusals_are_remembered(wire):
    room, (north, _) = await wire.game()
    socket, refused = await wire.enter(room, north), [command("resume") for _ in range(257)]
    await socket.send(*refused)
    assert {verdict(await socket.read("result")) for _ in refused} == {"wrong_status"}
    await socket.ask(command("pause"))
    remembered = await socket.ask(refused[1])
    assert (verdict(remembered), remembered["duplicate"]) == ("wrong_status", True)
    assert verdict(await socket.ask(refused[0])) == "ok"
