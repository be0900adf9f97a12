"""The trainer, with a network that is small enough to learn in seconds."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from cardhall.games.gems.network import weights
from cardhall.games.gems.network.lookahead import verdict_on
from cardhall.games.gems.network.positions import deal, shares, step

pytestmark = pytest.mark.skipif(not find_spec("optax"), reason="Training needs the `train` extra.")


def share_of_wins(first, second, games=200):
    """Each side makes its likeliest move, from each seat in half of the games."""
    now = deal(2, np.random.default_rng(0).random((100, games)))
    seat, won = np.arange(games) % 2, 0
    while now.games:
        ours, theirs = (verdict_on(side, now).log_odds.argmax(0) for side in (first, second))
        now, ended = step(now, np.where(now.turn == seat, ours, theirs), last_round=40)
        won += now.by_seat(shares(now))[seat, np.arange(now.games)][ended].sum()
        now, seat = now.pick(np.flatnonzero(~ended)), seat[~ended]
    return won / games


TRAIN = """
import pathlib, sys
from cardhall.games.gems.network.weights import save
from cardhall.games.gems.training.learning import first_weights
from cardhall.games.gems.training.trainer import Trainer

trainer = Trainer(first_weights(width=20, seed=0), seats=[2], batch=256, seed=0)
save(trainer.weights, pathlib.Path(sys.argv[1]))
for _ in range(10):
    trainer.improve(rate=8e-3, exploration=0.02)
save(trainer.weights, pathlib.Path(sys.argv[2]))
"""


@pytest.mark.timeout(400)
def test_a_few_seconds_of_self_play_learn_something(tmp_path):
    before, after = tmp_path / "before.npz", tmp_path / "after.npz"
    # In a process of its own, since JAX's threads would make later tests' forks unsafe.
    subprocess.run([sys.executable, "-c", TRAIN, before, after], check=True)
    assert share_of_wins(weights.load(after), weights.load(before)) > 0.8


def train(*words):
    return subprocess.run([sys.executable, "-m", "cardhall", "train", *words], capture_output=True, text=True)


def test_the_command_writes_over_nothing(tmp_path):
    (out := tmp_path / "weights.npz").write_text("An earlier run")
    done = train(out)
    assert (done.returncode, "exists" in done.stderr, out.read_text()) == (2, True, "An earlier run")
