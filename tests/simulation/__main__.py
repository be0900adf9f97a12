"""`make simulate`: many seeds on every core, or one seed with its trace."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

from tests.simulation.cluster import ThreeNodes
from tests.simulation.run import servers_for, simulate


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000, help="how many to run (default: 10000)")
    parser.add_argument("--first", type=int, default=0, help="the first of them (default: 0)")
    parser.add_argument("--trace", type=int, nargs="+", metavar="SEED", help="run only these, and print all")
    parser.add_argument("--cluster", action="store_true", help="only the seeds that have three nodes")
    asked = parser.parse_args()
    if asked.trace:
        return report(simulate(seed, traced=True) for seed in asked.trace)
    if asked.seeds < 1:
        parser.error("--seeds must be at least 1")
    seeds = (seed for seed in count(asked.first) if not asked.cluster or servers_for(seed) is ThreeNodes)
    with ProcessPoolExecutor() as pool:
        return report(pool.map(simulate, islice(seeds, asked.seeds), chunksize=10))


def report(verdicts):
    happened, ran, failed = Counter(), 0, []
    for verdict in verdicts:
        ran += 1
        happened += verdict.happened
        for line in [*verdict.trace, *(f"Seed {verdict.seed} fails {fault}" for fault in verdict.violations)]:
            print(line, flush=not verdict.trace)
        if verdict.violations:
            failed.append(verdict.seed)
    for kind, times in sorted(happened.items()):
        print(f"{times:10,} {kind}")
    print(f"{ran - len(failed):,} of {ran:,} seeds passed.")
    if failed:
        print(f'To see one again: make simulate ARGS="--trace {failed[0]}"')
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
