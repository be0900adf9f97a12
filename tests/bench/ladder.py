"""One level against another in a game for two, each deal played from both seats."""

import argparse
import statistics
import time
from math import sqrt

from cardhall.bots.levels import bot_for, random_bot
from cardhall.bots.self_play import play_game
from cardhall.bots.statistics import win_shares
from cardhall.engine import find_rules


def share_of_wins(rules, bot, rival, seed):
    first = play_game(rules, [bot, rival], seed=seed).outcome.winners
    second = play_game(rules, [rival, bot], seed=seed).outcome.winners
    return (win_shares(first, [0, 1])[0] + win_shares(second, [0, 1])[1]) / 2


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.ladder", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("levels", nargs=2, choices=["random", "easy", "medium", "hard"])
    parser.add_argument("deals", type=int)
    arguments = parser.parse_args()
    rules = find_rules(arguments.game)
    bot, rival = (random_bot if level == "random" else bot_for(rules, level) for level in arguments.levels)
    longest = 0

    def timed(seen, rng):
        nonlocal longest
        started = time.process_time()
        move = bot(seen, rng)
        longest = max(longest, time.process_time() - started)
        return move

    shares = [share_of_wins(rules, timed, rival, seed) for seed in range(arguments.deals)]
    # Over deals, not games: the luck of a deal cancels between its two games.
    mean, reach = statistics.mean(shares), 1.96 * statistics.stdev(shares) / sqrt(len(shares))
    print(f"{' against '.join(arguments.levels)}: {mean:.1%} ± {reach:.1%} of {2 * len(shares)} games")
    print(f"The longest move took {longest:.3f} s of CPU, and all of it {time.process_time():.0f} s.")


if __name__ == "__main__":
    main()
