"""One level against another on duplicate deals: the first takes each side in turn, the second the rest."""

import argparse
import json
import statistics
import sys
import time
from functools import partial
from importlib import import_module
from math import sqrt
from pathlib import Path

from cardhall.bots.levels import BUILT_IN, bot_named
from cardhall.bots.self_play import play_game
from cardhall.bots.statistics import Z_95, win_shares
from cardhall.engine import find_rules


class Timed:
    """A bot, and the CPU time of each move in which it had a choice."""

    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def __call__(self, seen, rng):
        started = time.process_time()
        move = self.bot(seen, rng)
        if len(seen["legal"]) > 1:
            self.seconds.append(time.process_time() - started)
        return move

    def __str__(self):
        mean, longest = statistics.fmean(self.seconds), max(self.seconds)
        return f"{1000 * mean:.1f} ms of CPU a choice, and at most {1000 * longest:.0f} ms"


def named(rules, name):
    if name in BUILT_IN:
        return bot_named(rules, name)
    file, _, function = name.rpartition(":")
    sys.path.insert(0, str(Path(file).parent))
    choose = getattr(import_module(Path(file).stem), function)
    return lambda seen, rng: choose(seen)


def duplicate(rules, bot, rival, seed, seats, options=None):
    """The bot's share of the wins, and its lead in score over a rival, on one seed from every side."""
    teams, shares, leads = list(rules.teams(seats)), [], []
    for side in dict.fromkeys(teams):
        outcome = play_game(rules, [bot if team == side else rival for team in teams], options, seed).outcome
        seat = teams.index(side)
        shares.append(win_shares(outcome.winners, teams)[seat])
        others = [score for score, team in zip(outcome.scores, teams, strict=True) if team != side]
        leads.append((outcome.scores[seat] - statistics.fmean(others)) * (-1 if rules.lowest_wins else 1))
    return statistics.fmean(shares), statistics.fmean(leads)


def interval(values):
    """The mean, and the reach of its 95% interval by Student's t (to the first term of its expansion)."""
    t = Z_95 + (Z_95**3 + Z_95) / (4 * (len(values) - 1))
    return statistics.fmean(values), t * statistics.stdev(values) / sqrt(len(values))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.ladder", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("levels", nargs=2, help=f"Each is {', '.join(BUILT_IN)} or FILE.py:function.")
    parser.add_argument("seeds", type=int)
    parser.add_argument("--seats", type=int, help="By default, the fewest that can play.")
    parser.add_argument("--options", type=json.loads, help="The game's options, as JSON.")
    parser.add_argument("--effort", type=int, help="For the first level, if its bot takes an `effort`.")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    rules = find_rules(arguments.game)
    seats = arguments.seats or rules.min_seats
    bot, rival = (named(rules, level) for level in arguments.levels)
    bot = Timed(partial(bot, effort=arguments.effort) if arguments.effort else bot)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    # Over seeds, not games: the luck of a deal cancels between its games.
    results = [duplicate(rules, bot, rival, seed, seats, arguments.options) for seed in seeds]
    shares, leads = map(interval, zip(*results, strict=True))
    sides = len(set(rules.teams(seats)))
    print(f"{' against '.join(arguments.levels)}, in {sides * len(seeds)} games of {seats} seats:")
    print(f"{shares[0]:.1%} ± {shares[1]:.1%} of the wins, where {1 / sides:.1%} is even.")
    print(f"A lead of {leads[0]:.2f} ± {leads[1]:.2f} in score.")
    print(f"It took {bot}. All of it took {time.process_time():.0f} s.")


if __name__ == "__main__":
    main()
