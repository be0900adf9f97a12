"""What each socket is told, and in which order."""

import asyncio
import random
import resource

import pytest

from tests.web.wire import NAMES, chat, command, move, verdict

TAKE = {"B": 1, "W": 1, "G": 1}


async def test_everyone_sees_one_order_and_senders_see_the_update_first(either):
    room, players = await either.shop(seats=4)
    sockets = [await either.enter(room, player, binary=seat % 2 == 1) for seat, player in enumerate(players)]
    watcher = await either.enter(room)
    await asyncio.gather(*(socket.send(*(chat(str(n)) for n in range(25))) for socket in sockets))
    for seat, socket in enumerate(sockets):
        for number in range(25):
            result = await socket.read("result")
            event = socket.all("update")[-1]["event"]
            assert (event["seq"], event["seat"], event["text"]) == (result["seq"], seat, str(number))
    for socket in (watcher, *sockets):
        await socket.reach(104)
        assert socket.all("update") == watcher.all("update")


async def test_results_come_in_the_order_sent_wherever_they_were_refused(either):
    room, (north, east) = await either.game()
    socket, rival, first = await either.enter(room, north), await either.enter(room, east), chat()
    round_of = [
        ("ok", first),
        ("bad_request", command("dance")),
        ("too_large", chat("x" * 140_000)),
        ("ok", first),
        ("bad_request", chat("\ud800")),
        ("id_reused", first | {"text": "Goodbye"}),
        ("wrong_status", command("start")),
        ("bad_request", move("fly")),
        ("card_unavailable", move("buy", card="nowhere")),
    ]
    await socket.send(*(message for _, message in round_of * 3))
    results = [await socket.read("result", "error") for _ in round_of * 3]
    assert [(verdict(r), r["id"]) for r in results] == [(code, sent["id"]) for code, sent in round_of * 3]
    await rival.drain()
    assert [frame["type"] for frame in rival.all("update", "result", "error")] == ["update"]


async def test_checks_run_in_the_order_shape_resend_sender_status_seen_turn_rules(wire):
    room, (north, east) = await wire.game()
    stranger, watcher = await wire.player("West"), await wire.enter(room)
    taken, unknown_card = move("take", gems=TAKE), {"type": "buy", "card": "nowhere"}

    async def buy(player, **fields):
        return verdict(await wire.ask(room, player, command("move", move=unknown_card, **fields)))

    assert await buy(north) == "card_unavailable"
    assert await buy(east) == "not_your_turn"
    await wire.ask(room, north, taken)
    assert await buy(north, seen=2) == "stale"
    assert await buy(east, seen=0) == "card_unavailable"
    await wire.ask(room, north, command("pause"))
    assert await buy(north, seen=2) == "wrong_status"
    assert await buy(stranger) == "not_seated"
    assert verdict(await wire.ask(room, east, command("start"))) == "forbidden"
    await wire.ask(room, north, command("leave"))
    assert await buy(north, id=taken["id"]) == "id_reused"
    assert await buy(north, id=taken["id"], seen=True) == "bad_request"
    assert verdict(await watcher.ask(move("fly"))) == "bad_request"
    assert verdict(await watcher.ask(move("pass"))) == "unauthorized"


async def test_a_client_that_copies_updates_always_equals_a_get(either):
    chance = random.Random(1)
    players = [await either.player(name) for name in NAMES[:3]]
    north, east, south = players
    room = await either.room(north, seats=4, seed="copies")
    viewers = [(who, await either.enter(room, who, binary=who is east)) for who in (*players, None)]

    async def play(player, message):
        result = await either.ask(room, player, message)
        assert verdict(result) == "ok"
        states = await asyncio.gather(*(either.state(room, who) for who, _ in viewers))
        assert [await socket.reach(result["seq"]) for _, socket in viewers] == states

    await play(south, command("join", seat=3))
    await play(north, command("add_bot"))
    await play(north, command("kick", seat=0))
    await play(east, command("join"))
    await play(east, command("leave"))
    await play(north, command("join"))
    await play(east, command("join", seat=2))
    await play(north, command("start"))
    for turn in range(18):
        player, socket = viewers[viewers[3][1].state["to_act"][0]]
        await play(player, command("move", move=chance.choice(socket.state["legal"])))
        if turn == 9:
            for message in (command("pause"), chat(), command("resume")):
                await play(east, message)
    await play(north, command("abort"))
    await play(south, command("rematch"))
    assert viewers[3][1].state["next_room"]


async def test_since_gives_the_events_that_were_missed(either):
    room, (north, _) = await either.game()
    live = await either.enter(room, north)
    for message in (chat("Ça va? 🂡"), move("take", gems=TAKE)):
        await live.ask(message)
    events = [update["event"] for update in live.all("update")]
    assert not any("id" in event for event in events)
    for since, missed in [(None, []), (2, events), (3, events[1:]), (4, []), (2**53 - 1, [])]:
        for binary in (False, True):
            welcome = (await either.enter(room, north, binary, since)).frames[0]
            assert (welcome["events"], welcome["state"]) == (missed, live.state)
    whole_log = (await either.enter(room, since=0)).frames[0]["events"]
    assert [event["type"] for event in whole_log] == ["join", "join", "chat", "take"]


async def test_sockets_that_come_and_are_cut_cost_the_others_nothing(either):
    room, (north, east) = await either.game()
    talker, chance = await either.enter(room, north), random.Random(2)

    async def visit(player, updates):
        socket = await either.enter(room, player, since=0)
        assert len(socket.frames[0]["events"]) == socket.state["seq"]
        await socket.reach(min(socket.state["seq"] + updates, 152))
        await socket.send(*(move("buy", card="nowhere") for _ in range(updates)))
        socket.connection.transport.abort()

    async def talk():
        return [(await talker.ask(chat()))["seq"] for _ in range(150)]

    visits = [visit(chance.choice([north, east, None]), chance.randrange(40)) for _ in range(30)]
    seqs, *_ = await asyncio.gather(talk(), *visits)
    assert seqs == list(range(3, 153))


async def test_presence_lasts_until_a_players_last_socket_closes(either):
    room, (north, east) = await either.game()
    watcher = await either.enter(room)
    assert await watcher.read("presence") == {"type": "presence", "players": [], "spectators": 1}
    old = await either.enter(room, north)
    new = await either.enter(room, north)
    await old.connection.close()
    assert verdict(await new.ask(chat())) == "ok"
    await either.enter(room, east)
    await new.connection.close()
    told = [(await watcher.read("presence"))["players"] for _ in range(3)]
    assert told == [[north["player"]], [north["player"], east["player"]], [east["player"]]]


@pytest.mark.soak
async def test_a_crowd_and_sixteen_tabs_all_hear_a_command(wire, soak):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    room, host = await wire.lobby()
    sockets = [await wire.enter(room, who) for who in [host] * 16 + [None] * soak(50, 2000)]
    await sockets[0].ask(chat())
    assert {(await socket.reach(1))["seq"] for socket in sockets} == {1}
