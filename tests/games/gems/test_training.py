"""The trainer, with a network that is small enough to learn in seconds."""

import subprocess
import sys

import numpy as np
import pytest

from cardhall.games.gems.network import weights
from cardhall.games.gems.network.lookahead import verdict_on
from cardhall.games.gems.network.positions import deal, shares, step

pytest.importorskip("optax", reason="Training needs the `train` extra.")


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


@pytest.mark.timeout(300)
def test_a_few_seconds_of_self_play_learn_something(tmp_path):
    from cardhall.games.gems.training.learning import first_weights
    from cardhall.games.gems.training.trainer import Trainer

    before = first_weights(width=20, seed=0)
    trainer = Trainer(before, seats=[2], batch=256, seed=0)
    for _ in range(10):
        trainer.improve(rate=8e-3, exploration=0.02)
    weights.save(trainer.weights, tmp_path / "weights.npz")
    assert share_of_wins(weights.load(tmp_path / "weights.npz"), before) > 0.8


def train(*words):
    return subprocess.run([sys.executable, "-m", "cardhall", "train", *words], capture_output=True, text=True)


def test_the_command_writes_over_nothing(tmp_path):
    (out := tmp_path / "weights.npz").write_text("An earlier run")
    done = train(out)
    assert (done.returncode, "exists" in done.stderr, out.read_text()) == (2, True, "An earlier run")
