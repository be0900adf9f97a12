"""Bad input on a socket gets a coded error and changes nothing. The fixtures check that nothing is logged."""

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.web.wire import chat, command, move, verdict

WRONG_SHAPES = [
    {"id": "no type"},
    *(command(kind) for kind in ("dance", "", None, 1, ["join"], {}, "create", "expire", "kick", "move")),
    *(command("kick", seat=seat) for seat in (True, 1.0, 0.5, -1, "1", None, [1], 2**53, 2**63)),
    *(chat(text) for text in ("", " \n", None, 5, ["Hello"])),
    *(command("move", move=content) for content in (None, "pass", [], {}, {"type": None}, {"type": {}})),
    *(move("take", gems={"B": count}) for count in (True, 2.0, 1.5, -1, "2", None, float("nan"))),
    move("take", gems={"purple": 2}),
    move("reserve", tier=True),
    move("buy", card=7),
    move("pass", extra=1),
    move("pass") | {"seen": False},
    command("pause", extra=1),
    command("add_bot", level="genius"),
    command("join", entropy=1),
    command("join", entropy="x" * 1025),
    command("rematch", options={"unknown": 1}),
]
NO_USABLE_ID = [[], "chat", 1, None, {}, *(chat() | {"id": bad} for bad in ("", "x" * 65, 1, None, ["a"]))]


def nested(depth):
    return [nested(depth - 1)] if depth else []


async def codes(socket, frames, **settings):
    """For each raw frame, the kind of its answer and the error's code."""
    answers = []
    for frame in frames:
        await socket.connection.send(frame, **settings)
        answer = await socket.read("result", "error")
        answers.append((answer["type"], answer["error"]["code"]))
    assert (await socket.ask(chat()))["seq"] == 3
    return answers


@pytest.fixture
async def seated(either):
    room, (north, _) = await either.game()
    return [await either.enter(room, north, binary) for binary in (False, True)]


async def test_a_command_of_the_wrong_shape_is_a_bad_request(seated):
    for socket in seated:
        for message in WRONG_SHAPES:
            result = await socket.ask(message)
            assert (result["id"], verdict(result)) == (message["id"], "bad_request"), message
        for message in NO_USABLE_ID:
            answer = await socket.ask(message)
            assert (answer["type"], answer["error"]["code"]) == ("error", "bad_request"), message
    assert (await seated[0].ask(chat() | {"id": "🂡" * 64}))["seq"] == 3


async def test_a_command_past_a_limit_is_too_large(seated):
    for socket in seated:
        for message in (chat("x" * 1001), move("buy", card="é" * 70_000), move("buy", card=nested(200))):
            assert verdict(await socket.ask(message)) == "too_large"
    wide = '{"type": "move", "id": "wide", "move": {"type": "buy", "card": "' + "é" * 70_000 + '"}}'
    assert await codes(seated[0], [wide]) == [("result", "too_large")]


async def test_broken_json_is_answered_by_id_where_there_is_one(seated):
    start = '{"id": "a", "type": '
    frames = {
        start + '"chat", "text": "\\ud800"}': ("result", "bad_request"),
        start + '"chat", "\\udfff": 1}': ("result", "bad_request"),
        start + '"kick", "seat": 1e999}': ("result", "bad_request"),
        start + '"kick", "seat": ' + "9" * 400 + "}": ("result", "bad_request"),
        '{"id": "\\ud800", "type": "pause"}': ("error", "bad_request"),
        start: ("error", "bad_request"),
        "": ("error", "bad_request"),
        "[" * 100_000: ("error", "too_large"),
        '{"type": "hello"}': ("error", "bad_request"),
        b'{"id": "binary", "type": "pause"}': ("error", "bad_request"),
    }
    assert await codes(seated[0], frames) == list(frames.values())


async def test_what_only_msgpack_can_say_is_refused(seated):
    odd_values = [b"bytes", msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), 2**64 - 1, float("inf")]
    odd_keys = [1, None, True, 1.5, b"B", (1, 2), msgpack.Timestamp(1)]
    messages = [
        *(chat(value) for value in odd_values),
        *(move("buy", card=value) for value in odd_values),
        *(command("rematch", options={"target": value}) for value in odd_values),
        *(chat() | {key: 1} for key in odd_keys),
        *(move("take", gems={key: 2, "W": 1}) for key in odd_keys),
        *(command("move", move={"type": "pass", key: 1}) for key in odd_keys),
        *(command("rematch", options={key: 1}) for key in odd_keys),
    ]
    frames = dict.fromkeys(map(msgpack.packb, messages), ("result", "bad_request")) | {
        msgpack.packb(chat("XX")).replace(b"XX", b"\xff\xfe"): ("result", "bad_request"),
        msgpack.packb(chat()) + b"\x00": ("error", "bad_request"),
        msgpack.packb(chat() | {msgpack.ExtType(5, b"x"): 1}): ("error", "bad_request"),
        b"": ("error", "bad_request"),
        b"\xc1": ("error", "bad_request"),
        b"\x81\x80\x01": ("error", "bad_request"),
        b"\xdd\xff\xff\xff\xff": ("error", "bad_request"),
        b"\x91" * 100_000: ("error", "too_large"),
        '{"id": "text", "type": "pause"}': ("error", "bad_request"),
    }
    assert await codes(seated[1], frames) == list(frames.values())


async def test_a_text_frame_that_is_not_utf8_is_refused(wire):
    room, (north, _) = await wire.game()
    frames = [b'{"id": "a", "type": "chat", "text": "\xff"}', b"\xff\xfe"]
    answers = await codes(await wire.enter(room, north), frames, text=True)
    assert answers == [("result", "bad_request"), ("error", "bad_request")]


async def test_a_frame_too_large_to_read_closes_its_socket(wire):
    room, host = await wire.lobby()
    socket = await wire.enter(room, host)
    header_alone = b"\x81\xff" + (2**20 + 1).to_bytes(8) + b"mask"
    socket.connection.transport.write(header_alone)
    assert await socket.close_code() == 1009


async def test_a_hello_that_fails_gets_an_error_and_a_close_code(either):
    room, host = await either.lobby()
    for place, fields, expected in [
        (room, {"token": "unknown"}, ("unauthorized", 4401)),
        (room, {"token": ""}, ("unauthorized", 4401)),
        ("AAAAAA", {"token": host["token"]}, ("no_such_room", 4404)),
        ("%ff%00", {}, ("no_such_room", 4404)),
        (room, {"since": True}, ("bad_request", 1008)),
        (room, {"since": -1}, ("bad_request", 1008)),
        (room, {"token": 5}, ("bad_request", 1008)),
    ]:
        socket = await either.dial(place)
        error = (await socket.ask({"type": "hello", **fields}))["error"]
        assert (error["code"], await socket.close_code()) == expected
        assert len(socket.frames) == 1


async def test_commands_may_follow_the_hello_at_once_but_not_precede_it(either):
    room, host = await either.lobby()
    socket = await either.dial(room.lower(), subprotocols=None)
    await socket.send(chat(), {"type": "hello", "token": host["token"]}, chat())
    assert [verdict(await socket.read("result")) for _ in range(2)] == ["bad_request", "ok"]
    assert [frame["type"] for frame in socket.frames] == ["result", "welcome", "presence", "update", "result"]


async def test_a_message_may_come_in_fragments(seated):
    await seated[0].connection.send(['{"id": "a", "type"', ': "chat", "text": "Hello"}'])
    assert verdict(await seated[0].read("result")) == "ok"


@pytest.mark.parametrize("path", ["/", "/api/games", "/static/main.js", "/ws/"])
async def test_no_other_address_takes_a_socket(wire, path):
    with pytest.raises(InvalidStatus, match="403"):
        await connect(f"ws://127.0.0.1:{wire.server.port}{path}", proxy=None)
