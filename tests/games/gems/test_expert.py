"""The `expert` level: how it ends a game, and where it plays."""

import subprocess
import sys
from random import Random

import pytest

from cardhall.engine import Game
from cardhall.games.gems import Gems
from cardhall.testing import LocalRoom
from tests.games.gems.positions import buy, card, gems, match_point, reserve, started, take

expert = Gems.bots["expert"]
LEVELS = ["easy", "medium", "hard"]


def moves_of(game, seat):
    return [expert(game.view(seat), Random(seed)) for seed in range(3)]


def at_match_point(**changes):
    return started(**match_point()["setup"] | changes)


def test_it_wins_at_once_when_it_could_also_win_later():
    game = at_match_point(cards=[["c74", "c78", "c72"], []], gems=[gems("GGGGG")])
    assert moves_of(game, 0) == [buy("c55")] * 3


def test_it_takes_the_one_card_with_which_its_rival_would_win():
    game = at_match_point(cards=[["c74", "c78", "c73"], ["c82", "c86", "c84"]], gems=[{}, gems("YYYY")])
    assert moves_of(game, 0) == [reserve("c24")] * 3


def test_it_still_scores_when_it_has_lost():
    game = at_match_point(cards=[["c74", "c78", "c72"], []])
    game.play(0, buy("c55"))
    assert moves_of(game, 1) == [buy("c24")] * 3


def test_it_gives_gems_back_and_its_hint_is_its_move():
    game = started(gems=[gems("BBWWGGRRYY")])
    game.play(0, take("BWG"))
    [move] = Gems().hint(game.view(0))["moves"]
    assert move == expert(game.view(0), Random(0))
    assert sum(game.play(0, move)["gems"].values()) == 3


@pytest.mark.parametrize(
    ("game", "options", "levels"),
    [
        ("gems", {}, [*LEVELS, "expert"]),
        ("gems", {"target": 10}, LEVELS),
        ("gems", {"cards": [card("own")]}, LEVELS),
        ("gem-rush", {}, LEVELS),
        ("duel", {}, LEVELS),
    ],
)
async def test_where_it_does_not_apply_it_is_not_offered_and_hard_sits_down(game, options, levels):
    async with LocalRoom(game, options=options) as room:
        await room.send("North", "add_bot", level="expert")
        await room.restart()
        state = await room.state()
        assert (state["bot_levels"], state["seats"][0]["level"]) == (levels, levels[-1])
        assert state["seats"][0]["name"] == f"{levels[-1].capitalize()} bot"
        assert state["reviewable"] == ("expert" in levels or game == "duel")


def test_offline_too_it_plays_another_target_as_hard_does():
    game = Game("gems", 2, {"target": 10})
    game.start()
    assert expert(game.view(0), Random(0)) == Gems.bots["hard"](game.view(0), Random(0))


def test_a_hall_whose_expert_plays_imports_numpy_only_in_the_worker():
    script = """
import asyncio, sys
from cardhall import Hall
from cardhall.cli.commands import build_cli

async def main():
    build_cli()
    async with Hall(":memory:", bot_pace=0) as hall:
        north, _ = await hall.create_player("North")
        room = (await hall.create_room(north, "gems", 2, options=%r))["room"]
        for command in ({"type": "add_bot", "level": "expert"}, {"type": "join"}, {"type": "start"}):
            await hall.submit(room, north, command)
        while not (state := await hall.state(room))["view"]["turn"]:
            await asyncio.sleep(0.05)
        print(state["view"]["players"][0]["reserved"], "numpy" in sys.modules)

asyncio.run(main())
"""
    # `medium`, which would stand in for a worker that failed, never blocks.
    setup = match_point()["setup"] | {"gems": [{}, gems("YYYY")]}
    done = subprocess.run(
        [sys.executable, "-c", script % ({"setup": setup},)], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[{'tier': 1, 'card': 'c24'}] False\n", "")
