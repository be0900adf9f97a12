"""Every frame of whole games fits the socket's description, and the game's own schemas."""

from random import Random

import pytest
from jsonschema_rs import ValidationError

from cardhall.engine import installed_games
from tests.api.described import DescribedGame
from tests.web.wire import chat, command, verdict

SHORT = {
    "crazy-eights": {},
    "duel": {},
    "gem-rush": {"target": 3, "take_cooldown_ms": 0},
    "gems": {"target": 3},
    "gin-rummy": {"deals": 2},
    "hearts": {"deals": 2},
    "high-card": {},
    "holdem": {"deals": 4},
    "oh-hell": {"hands": [3, 2]},
    "spades": {"deals": 1},
}


async def enter(wire, described, room, player, binary=False):
    """What is sent on the socket is checked too."""
    socket = await wire.dial(room, binary)
    send = socket.send

    async def check_and_send(message):
        described.check_frame(message, "receive")
        await send(message)

    socket.send = check_and_send
    await socket.send({"type": "hello", "token": player and player["token"], "since": 0, "layouts": True})
    await socket.read("welcome")
    return socket


async def check_all(described, sockets):
    for socket in sockets:
        await socket.drain()
        for frame in socket.frames:
            described.check_frame(frame)


@pytest.mark.parametrize("rules", installed_games(), ids=lambda rules: rules.id)
async def test_a_whole_game_is_as_described(wire, described, rules):
    details, rng = (await wire.get(f"/api/games/{rules.id}")).json(), Random(1)
    assert "properties" in details["view"] and details["events"].keys() & {"anyOf", "properties"}
    room, players = await wire.game(rules.id, max(2, rules.min_seats), options=SHORT[rules.id], seed="1")
    seats = [await enter(wire, described, room, each, binary=seat == 1) for seat, each in enumerate(players)]
    state = seats[0].state
    while state["to_act"]:
        socket = seats[rng.choice(state["to_act"])]
        if legal := (await socket.reach(state["seq"]))["legal"]:
            move = rng.choice([legal[0], rng.choice(legal)])  # Chance alone makes long games.
            assert verdict(await socket.ask(command("move", move=move))) == "ok"
        state = socket.state
    assert state["outcome"]

    await check_all(described, [*seats, await enter(wire, described, room, None)])
    game = DescribedGame(details)
    for socket in seats:
        game.check_state(socket.all("welcome")[0]["state"])
        for update in socket.all("update"):
            game.check_state(update)
            game.check_event(update["event"])


async def test_every_command_and_frame_is_as_described(wire, described):
    players = [await wire.player(name) for name in ("North", "East", "South")]
    room = await wire.room(players[0], "gems", 4, clock={"turn_s": 600, "on_timeout": "forfeit"}, seed="1")
    sockets = host, east, south = [await enter(wire, described, room, player) for player in players]
    take = command("move", move={"type": "take", "gems": {"W": 2}})
    script = [
        *((socket, command("join", entropy="e")) for socket in sockets),
        (south, command("change_seat", seat=3)),
        (host, command("add_bot", level="easy")),
        (host, command("kick", seat=2)),
        (host, command("start")),
        (host, take),
        (host, command("take_back")),
        (east, command("answer_take_back", agree=True)),
        (south, command("answer_take_back", agree=True)),
        (east, command("pause")),
        (east, command("resume")),
        (south, command("leave")),
        (host, command("offer_seat", seat=2)),
        (east, chat()),
        (east, command("resign")),
        (host, command("abort")),
        (host, command("rematch", game="holdem")),
    ]
    for socket, message in script:
        assert verdict(await socket.ask(message)) == "ok", message
    refused = [(east, command("claim_host")), (host, command("cover", seat=1))]
    for socket, message in refused:
        assert verdict(await socket.ask(message)) != "ok"
    await host.connection.send("{")
    await check_all(described, [*sockets, await enter(wire, described, room, None)])

    sent = {message["type"] for _, message in script + refused}
    assert {"hello", "ping", *sent} == described.frame_types("receive")
    assert {frame["type"] for frame in host.frames} == described.frame_types("send")


async def test_the_frames_of_a_tournaments_room_are_as_described(wire, described):
    north, south = await wire.player(), await wire.player("South")
    made = await wire.post("/api/tournaments", {"game": "duel", "duplicate": True}, north)
    path = f"/api/tournaments/{made.json()['tournament']}"
    for player, kind in [(north, "join"), (south, "join"), (north, "start")]:
        me = (await wire.post(f"{path}/commands", {"type": kind}, player)).json()["me"]
    while not me["room"]:
        me = (await wire.get(f"{path}/me?after={me['version']}", north)).json()
    socket = await enter(wire, described, me["room"], north)
    await socket.ask(command("join"))
    for player, message in [(north, {"type": "change", "pace_s": 0.25}), (south, {"type": "withdraw"})]:
        assert (await wire.post(f"{path}/commands", message, player)).status_code == 200
        await socket.read("update")
    await check_all(described, [socket])
    assert [update["event"]["type"] for update in socket.all("update")][:3] == [
        "join",
        "set_pace",
        "withdraw",
    ]


async def test_a_frame_or_a_view_that_differs_fails(wire, described):
    room, players = await wire.game("duel")
    socket = await enter(wire, described, room, players[0])
    await socket.ask(command("move", move=socket.state["legal"][0]))
    [update], game = socket.all("update"), DescribedGame((await wire.get("/api/games/duel")).json())
    for change in [
        {"seq": "3"},
        {"surprise": 1},
        {"event": {"seq": 3, "type": "chat", "seat": 0, "volume": 11}},
        {"layout": {"center": [{"type": "stack", "name": "Pot"}]}},
    ]:
        with pytest.raises(ValidationError):
            described.check_frame(update | change)
    with pytest.raises(ValidationError):
        game.check_state({"view": update["view"] | {"lead": "king"}})
    with pytest.raises(ValidationError):
        game.check_event(update["event"] | {"steps": [{"type": "tie"}]})
