"""What a real server seldom does, played by the test over a link of its own."""

import math
from contextlib import asynccontextmanager

import anyio
import pytest

from cardhall.client import HistoryLost, LinkLost, Refusal, ServerUnreachable, connect_room

UNAVAILABLE = {"code": "unavailable", "message": "The journal is not answering."}


class ScriptedLink:
    def __init__(self, encoding):
        self._encoding = encoding
        self._to_client, self._client_reads = anyio.create_memory_object_stream(math.inf)
        self._to_server, self._server_reads = anyio.create_memory_object_stream(math.inf)

    async def send(self, frame):
        self._to_server.send_nowait(self._encoding.decode(frame))

    async def receive(self):
        message = await self._client_reads.receive()
        if isinstance(message, LinkLost):
            raise message
        return self._encoding.encode(message)

    def say(self, *messages):
        for message in messages:
            self._to_client.send_nowait(message)

    async def hear(self):
        return await self._server_reads.receive()

    def close(self):
        for stream in [self._to_client, self._client_reads, self._to_server, self._server_reads]:
            stream.close()


class ScriptedServer:
    """Each link opens with the next list of messages; the last list serves for all further links."""

    def __init__(self, *openings):
        self._openings = list(openings)
        self._links = []

    @asynccontextmanager
    async def connect(self, **settings):
        try:
            async with connect_room("ws://scripted", "token", open_link=self._open, **settings) as room:
                yield room
        finally:
            for link in self._links:
                link.close()

    async def link(self, number):
        while len(self._links) <= number:
            await anyio.sleep(0.01)
        return self._links[number]

    @asynccontextmanager
    async def _open(self, _url, encoding):
        self._links.append(ScriptedLink(encoding))
        self._links[-1].say(*(self._openings.pop(0) if len(self._openings) > 1 else self._openings[0]))
        yield self._links[-1]


def welcome(seq, events=(), **state):
    state = {"room": "K7QF2M", "game": "gems", "seq": seq, "status": "in_progress", "legal": [], **state}
    return {"type": "welcome", "state": state, "events": [{"seq": each} for each in events]}


def update(seq, **fields):
    return {"type": "update", "seq": seq, "event": {"seq": seq}, **fields}


def result(request_id, **fields):
    return {"type": "result", "id": request_id, "ok": "error" not in fields, "duplicate": False, **fields}


async def test_an_update_that_comes_twice_counts_once():
    script = [
        welcome(1),
        update(2),
        update(2),
        update(1),
        {"type": "unheard_of"},
        update(3, status="completed"),
    ]
    async with ScriptedServer(script).connect() as room:
        assert [event["seq"] async for event in room.events()] == [2, 3]


async def test_a_gap_in_seq_is_filled_over_a_new_link():
    server = ScriptedServer([welcome(1), update(2), update(4)], [welcome(4, [2, 3, 4], status="completed")])
    async with server.connect() as room:
        assert [event["seq"] async for event in room.events()] == [2, 3, 4]
        assert await (await server.link(1)).hear() == {"type": "hello", "token": "token", "since": 2}


async def test_after_unavailable_all_unanswered_commands_are_resent_in_order():
    server = ScriptedServer([welcome(1)])
    async with server.connect() as room:
        sent = [room.send({"type": "chat", "text": text}) for text in "abc"]
        first = await server.link(0)
        _hello, *commands = [await first.hear() for _ in range(4)]
        first.say(result(sent[0].id, seq=2), result(sent[1].id, error=UNAVAILABLE))

        second = await server.link(1)
        _hello, *resent = [await second.hear() for _ in range(3)]
        second.say(result(sent[1].id, seq=3), result(sent[2].id, seq=4))

        assert resent == commands[1:]
        assert [(await room.result(command)).seq for command in sent] == [2, 3, 4]


async def test_a_server_that_welcomes_but_never_stores_is_given_up_on():
    server = ScriptedServer([welcome(1)], [welcome(1), result("a", error=UNAVAILABLE)])
    async with server.connect(patience_s=0.1) as room:
        (await server.link(0)).say(LinkLost("closed", 1013))
        with pytest.raises(ServerUnreachable, match="journal is not answering"):
            await room.command("pause", id="a")


async def test_a_command_whose_size_closed_the_link_is_not_sent_again():
    server = ScriptedServer([welcome(1)])
    async with server.connect() as room:
        small, large = (room.send({"type": "chat", "text": text}) for text in ["Hello", "Hello" * 100])
        (await server.link(0)).say(LinkLost("closed", 1009))

        assert (await room.result(large)).error.code == "too_large"
        second = await server.link(1)
        assert [(await second.hear()).get("id") for _ in range(2)] == [None, small.id]


async def test_an_error_that_names_no_command_is_blamed_on_none():
    server = ScriptedServer([welcome(1)])
    async with server.connect() as room:
        sent = room.send({"type": "pause"})
        (await server.link(0)).say({"type": "error", "error": {"code": "bad_request", "message": "What?"}})
        (await server.link(1)).say(result(sent.id, seq=2))

        assert (await room.result(sent)).ok


async def test_a_server_that_has_lost_moves_is_not_followed():
    async with ScriptedServer([welcome(5), LinkLost("cut")], [welcome(3)]).connect() as room:
        with pytest.raises(HistoryLost, match="from seq 5 to 3"):
            await room.wait_for(lambda state: state["seq"] > 5)


@pytest.mark.parametrize(("close_code", "code"), [(4401, "unauthorized"), (4404, "no_such_room")])
async def test_a_final_close_is_a_refusal_even_without_its_error_frame(close_code, code):
    with pytest.raises(Refusal) as refused:
        async with ScriptedServer([LinkLost("closed", close_code)]).connect():
            pass
    assert refused.value.code == code


async def test_each_join_has_fresh_entropy_and_each_move_says_what_it_saw():
    server = ScriptedServer([welcome(7)])
    async with server.connect() as room, anyio.create_task_group() as tasks:
        link = await server.link(0)
        await link.hear()
        heard = []
        for action in [room.join, room.join, lambda: room.move({"type": "pass"})]:
            tasks.start_soon(action)
            heard.append(await link.hear())
            link.say(result(heard[-1]["id"], seq=7))

    assert heard[0]["entropy"] != heard[1]["entropy"]
    assert heard[2]["seen"] == 7


async def test_a_turn_is_offered_again_after_a_refusal():
    server = ScriptedServer([welcome(1, legal=[{"type": "pass"}])])
    async with server.connect() as room:
        turns = room.turns()
        await anext(turns)
        sent = room.send({"type": "move", "move": {"type": "dance"}})
        (await server.link(0)).say(result(sent.id, error={"code": "illegal_move", "message": "No."}))

        assert (await anext(turns))["seq"] == 1
        assert not sent.result.ok
        await turns.aclose()


@pytest.mark.parametrize("request_id", ["", "x" * 65, 7, None])
async def test_an_id_that_could_never_be_answered_is_not_sent(request_id):
    async with ScriptedServer([welcome(1)]).connect() as room:
        with pytest.raises(ValueError, match="1 to 64 characters"):
            room.send({"type": "pause", "id": request_id})
