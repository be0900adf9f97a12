import asyncio
import threading

import pytest

from cardhall.client.bot.faults import Fault
from cardhall.client.bot.thinking import SideLoop, think

stopped = threading.Event()


def spins(state):
    try:
        while state: state["n"] += 1  # noqa: E701  # fmt: skip
    finally:
        stopped.set()


async def spins_async(state):
    spins(state)


async def sleeps(state):
    try:
        await asyncio.sleep(600)
    finally:
        stopped.set()


def picks(state):
    if state.pop("early"):
        return "early"
    return "late"


async def picks_async(state):
    await asyncio.sleep(0)
    if state.pop("early"):
        return "early"
    return "late"


@pytest.mark.parametrize(
    ("function", "line"), [(spins, "while state"), (spins_async, "while state"), (sleeps, "sleep.600")]
)
async def test_a_stalled_function_is_shown_its_line_and_stopped(function, line):
    stopped.clear()
    side_loop = SideLoop()
    with pytest.raises(Fault, match=f"still thinking after 0.5 s at test_thinking.py:.*{line}"):
        await think(function, {"n": 0}, 0.5, side_loop)
    assert stopped.wait(30)
    assert (await think(picks_async, {"early": True}, 30, side_loop)).move == "early"


@pytest.mark.parametrize("function", [picks, picks_async])
@pytest.mark.parametrize("early", [True, False])
async def test_a_move_comes_with_the_line_that_returned_it_and_spoils_no_state(function, early):
    state = {"early": early}
    move, place = await think(function, state, 30)
    assert place.endswith(f'return "{move}"')
    assert state == {"early": early}


@pytest.mark.parametrize("function", [picks, picks_async])
async def test_an_error_names_its_line(function):
    with pytest.raises(Fault, match=r"raised KeyError: 'early' at test_thinking.py:\d+ in picks.*state.pop"):
        await think(function, {}, 30)


async def test_a_move_that_is_not_json_is_a_fault():
    with pytest.raises(Fault, match="not JSON"):
        await think(lambda state: {"card": object()}, {}, 30)
