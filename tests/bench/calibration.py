"""Sets the chances that a review of Gems gives against what then happens, in each tenth of the range.

Positions come from games between the built-in levels. Each is dealt again and played out many times by the
network, which makes its likeliest move for every seat.
"""

import argparse
from random import Random

import numpy as np

from cardhall.bots.self_play import play_game
from cardhall.games.gems import Gems
from cardhall.games.gems.network.lookahead import verdict_on
from cardhall.games.gems.network.positions import shares, step
from cardhall.games.gems.network.reading import actions_of, imagine
from cardhall.games.gems.network.weights import shipped
from cardhall.games.gems.state import MAX_ROUNDS
from tests.bench.ladder import interval

POSITIONS_A_GAME, PLAY_OUTS = 4, 32


def positions(seats, seed):
    rng, met = Random(seed), []

    def watched(level):
        def bot(seen, rng):
            met.append((seen, Gems.bots[level](seen, rng)))
            return met[-1][1]

        return bot

    play_game(Gems, [watched(rng.choice(["medium", "hard", "hard"])) for _ in range(seats)], seed=seed)
    return rng.sample(met, POSITIONS_A_GAME)


def results(seen, move, rng):
    """By seat, the share of the wins after that move."""
    now, won = imagine(seen, PLAY_OUTS, rng), 0
    for action in actions_of(seen, move):
        now, ended = step(now, np.full(PLAY_OUTS, action), MAX_ROUNDS)
    while True:
        won += now.by_seat(shares(now))[:, ended].sum(1)
        if ended.all():
            return won / PLAY_OUTS
        now = now.pick(np.flatnonzero(~ended))
        now, ended = step(now, verdict_on(shipped(), now).log_odds.argmax(0), MAX_ROUNDS)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.calibration", description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--seats", type=int, default=2)
    arguments = parser.parse_args()
    tenths, rng = [[] for _ in range(10)], np.random.default_rng(1)
    for seed in range(arguments.games):
        for seen, move in positions(arguments.seats, seed):
            chances = Gems().review_move(seen, move).played.chances
            for chance, won in zip(chances, results(seen, move, rng), strict=True):
                tenths[min(int(10 * chance), 9)].append((chance, won))
    print("Chances  Predicted  Real less predicted")
    for pairs in tenths:
        if len(pairs) > 1:
            gap, reach = interval([float(won - chance) for chance, won in pairs])
            print(f"{len(pairs):7}  {np.mean(pairs, 0)[0]:9.1%}  {100 * gap:+.1f} ± {100 * reach:.1f}")


if __name__ == "__main__":
    main()
