"""`make simulate`: many seeds on every core, or one seed with its trace."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice

from tests.simulation.cluster import ThreeNodes
from tests.simulation.run import servers_for, simulate
from tests.simulation.tournament_night import TournamentNight


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000, help="how many to run (default: 10000)")
    parser.add_argument("--first", type=int, default=0, help="the first of them (default: 0)")
    parser.add_argument("--trace", type=int, nargs="+", metavar="SEED", help="run only these, and print all")
    parser.add_argument("--cluster", action="store_true", help="only the seeds that have three nodes")
    parser.add_argument("--tournaments", action="store_true", help="play tournaments, not single games")
    asked = parser.parse_args()
    run = partial(simulate, make_night=TournamentNight if asked.tournaments else None)
    if asked.trace:
        return report((run(seed, traced=True) for seed in asked.trace), asked.tournaments)
    if asked.seeds < 1:
        parser.error("--seeds must be at least 1")
    seeds = (seed for seed in count(asked.first) if not asked.cluster or servers_for(seed) is ThreeNodes)
    with ProcessPoolExecutor() as pool:
        return report(pool.map(run, islice(seeds, asked.seeds), chunksize=10), asked.tournaments)


def report(verdicts, tournaments):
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
        flag = "--tournaments " * tournaments
        print(f'To see one again: make simulate ARGS="{flag}--trace {failed[0]}"')
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
