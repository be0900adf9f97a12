"""The duel solver's CPU time over seeded random deals: the value, every best lead and a best line."""

import argparse
import resource
import statistics
import time
from random import Random

from cardhall.cards import STANDARD_CARDS
from cardhall.games.duel.solver import Solver
from cardhall.games.duel.state import DuelState


def measure(size, seed):
    cards = Random(seed).sample(STANDARD_CARDS, 2 * size)
    started = time.process_time()
    solver = Solver(DuelState([cards[:size], cards[size:]]))
    solver.solution()
    return time.process_time() - started, solver.search.positions


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.solver", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[7, 10, 13], help="cards each (7 10 13)")
    parser.add_argument("--deals", type=int, default=100, help="deals of each size (100)")
    arguments = parser.parse_args()
    print("| Cards each | Median | Worst | Most positions | Peak memory |\n|---|---|---|---|---|")
    for size in sorted(arguments.sizes):
        seconds, positions = zip(*(measure(size, seed) for seed in range(arguments.deals)), strict=True)
        peak_mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        times = f"{statistics.median(seconds):.3f} s | {max(seconds):.3f} s"
        print(f"| {size} | {times} | {max(positions):,} | {peak_mib:.0f} MiB |", flush=True)


if __name__ == "__main__":
    main()
