import asyncio

import pytest

from cardhall.games.duel import solve
from tests.games.duel.deals import dealt
from tests.support.server import Server
from tests.web.wire import command, failure, move, verdict, wire_to

SLOW_DUEL = """
import time
from pathlib import Path

from cardhall.games import duel


class SlowDuel(duel.Duel):
    id = "slow-duel"

    def hint(self, seen):
        gate = Path(__file__).with_name("gate")
        gate.touch()
        while gate.exists():
            time.sleep(0.02)
        return super().hint(seen)
"""


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    """A file that `slow-duel` makes when it starts on a hint. It thinks until the file is gone."""
    return tmp_path_factory.mktemp("duel") / "gate"


@pytest.fixture(scope="module")
def hall(gate):
    rules = gate.with_name("slow_duel.py")
    rules.write_text(SLOW_DUEL)
    with Server(gate.parent, "--game", str(rules)) as server:
        yield server


@pytest.fixture
async def wire(hall):
    async with wire_to(hall.url) as opened:
        yield opened
    assert hall.log().count("ERROR") == 0


def options(first, second, hints=True):
    return {"setup": {"hands": [first.split(), second.split()]}, "hints": hints}


async def test_a_hint_gives_the_best_cards_and_the_margin_of_the_seat_that_asks(wire):
    room, (north, east) = await wire.game("duel", options=options("KS 9H 2C", "QD 9S 3C"))
    hint = (await wire.get(f"/api/rooms/{room}/hint", north)).json()
    assert (hint["moves"], hint["value"], hint["line"][0]) == ([{"type": "play", "card": "2C"}], 0, "2C")
    await wire.ask(room, north, move("play", card="KS"))
    hint = (await wire.get(f"/api/rooms/{room}/hint", east)).json()
    assert ([best["card"] for best in hint["moves"]], hint["value"]) == (["9S", "3C"], 2)


@pytest.mark.parametrize(
    ("settings", "code"), [({"hand_size": 3}, "forbidden"), (options(*dealt(14, 0)), "bad_request")]
)
async def test_there_is_no_hint_unless_hints_are_on_and_the_solver_can_cope(wire, settings, code):
    room, (north, _) = await wire.game("duel", options=settings)
    assert failure(await wire.get(f"/api/rooms/{room}/hint", north))[1] == code


async def test_the_hard_bot_holds_perfect_play_to_the_solved_margin(wire):
    hands, north = dealt(7, 1), await wire.player()
    room = await wire.room(north, "duel", options=options(*hands))
    for step in (command("join"), command("add_bot", level="hard"), command("start")):
        assert verdict(await wire.ask(room, north, step)) == "ok"
    socket = await wire.enter(room, north)
    while not socket.state["outcome"]:
        if socket.state["legal"]:
            hint = (await wire.get(f"/api/rooms/{room}/hint", north)).json()
            await socket.send(command("move", move=hint["moves"][0]))
        await socket.read("update")
    mine, theirs = socket.state["outcome"]["scores"]
    assert mine - theirs == solve(*hands).value


async def test_other_rooms_answer_while_the_solver_thinks(wire, gate):
    room, (north, _) = await wire.game("slow-duel", options=options("KS 9H 2C", "QD 9S 3C"))
    other, (host, _) = await wire.game("duel", options=options("KS", "QD"))
    hint = asyncio.create_task(wire.get(f"/api/rooms/{room}/hint", north))
    while not gate.exists() and not hint.done():
        await asyncio.sleep(0.02)
    assert verdict(await wire.ask(other, host, move("play", card="KS"))) == "ok"
    gate.unlink()
    assert (await hint).json()["moves"] == [{"type": "play", "card": "2C"}]
