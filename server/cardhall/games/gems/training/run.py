"""A run of training that lasts a given time."""

import time
from collections.abc import Iterator
from pathlib import Path

import jax

from cardhall.games.gems.network.layers import Weights
from cardhall.games.gems.network.weights import save
from cardhall.games.gems.training.trainer import SEAT_MIX, Trainer

_RATE = 1.2e-3, 0
_EXPLORATION = 0.045, 0.015
"""Each moves in a straight line, from the first figure to the second."""
_CPU_BATCH, _GPU_BATCH = 256, 2048
"""A CPU is fastest on a batch that fits its cache."""
_REPORT_S = 60


def run(weights: Weights, out: Path, minutes: float, seed: int) -> Iterator[str]:
    """Saves the weights, and yields a line of news, each minute and at the end."""
    save(weights, out)
    device = jax.default_backend()
    trainer = Trainer(weights, SEAT_MIX * 2, _CPU_BATCH if device == "cpu" else _GPU_BATCH, seed)
    yield f"Training on the {device.upper()} for {minutes:g} minutes."
    began = reported = time.monotonic()
    done = 0.0
    while done < 1:
        trainer.improve(*(first + done * (last - first) for first, last in (_RATE, _EXPLORATION)))
        now = time.monotonic()
        done = (now - began) / (60 * minutes)
        if now - reported >= _REPORT_S or done >= 1:
            reported = now
            save(trainer.weights, out)
            yield (
                f"{min(done, 1):4.0%}  {trainer.moves / 1e6:.1f} million moves."
                f" A game of two lasts {trainer.rounds:.1f} rounds."
            )
