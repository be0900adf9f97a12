import re
from pathlib import Path

import pytest

from cardhall.bots.levels import random_bot
from cardhall.bots.self_play import play_game
from cardhall.client import Client
from cardhall.engine import Game
from cardhall.rl import env, policy_bot

MANUAL = Path(__file__).parents[2] / "docs/rl.md"


@pytest.fixture(scope="module")
def trained():
    """The bot that the manual trains."""
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    return names["bot"]


def test_the_trained_policy_beats_random_play(trained):
    wins = sum(
        play_game("crazy-eights", [random_bot, trained], seed=n).outcome.winners == [1] for n in range(60)
    )
    assert wins >= 48


async def test_the_trained_policy_plays_a_whole_game_in_a_real_room(trained, server):
    async with Client(server.url) as client:
        await client.sign_up("North")
        code = (await client.create_room("crazy-eights", seats=2, seed="any"))["room"]
        async with client.connect(code) as room:
            await room.join()
            await room.command("add_bot")
            await room.command("start")
            async for state in room.turns():
                await room.move(trained(state), seen=state["seq"])
        assert (await client.record(code))["outcome"]["reason"] == "out"


@pytest.mark.parametrize("name", ["gems", "duel", "crazy-eights"])
def test_a_policy_is_given_the_same_arrays_in_play_as_in_training(name):
    table, game = env(name), Game(name, seed=3)
    table.reset(seed=3)
    game.start()

    def last_action(observation, mask):
        expected = table.last()[0]
        assert (observation == expected["observation"]).all() and (mask == expected["action_mask"]).all()
        table.step(action := mask.nonzero()[0][-1])
        return action

    bot = policy_bot(last_action)
    for _ in range(10):
        game.play(game.to_act[0], bot(game.view(game.to_act[0])))
    assert game.state == table.unwrapped.game.state


def test_a_policy_that_ignores_the_mask_is_told_so():
    game = Game("gems", seed=0)
    game.start()
    with pytest.raises(ValueError, match="153 is not a legal action"):
        policy_bot(lambda observation, mask: 153)(game.view(0))
