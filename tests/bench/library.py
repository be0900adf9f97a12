"""The rules alone, with no server."""

import time
from random import Random

from cardhall.engine import Game
from tests.bench.report import Report


def random_play(seconds):
    """Moves for each second of CPU, with the deals included."""
    rng, moves, began = Random(0), 0, time.process_time()
    while (spent := time.process_time() - began) < seconds or not moves:
        game = Game("gems", 4, seed=moves)
        game.start()
        while not game.outcome:
            seat = game.to_act[0]
            game.play(seat, rng.choice(game.legal(seat)))
            moves += 1
    return {"moves_per_s": moves / spent}


def library(plan):
    Game("gems")  # The first one imports every installed game.
    runs = plan.interleave({"gems": lambda: random_play(plan.seconds)})
    report = Report("gems through Game: legal moves plus one move, in random play at 4 seats", runs)
    report.check("moves a second", report.median("gems", "moves_per_s"), at_least=30_000)
    return report
