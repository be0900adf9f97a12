"""Server CPU a move: cardhall beside boardgame.io and Colyseus, in interleaved rounds.

cardhall plays real games of gems, with legal moves, a result for each move, and its journal on. The peers
play an endless game of the same shape in memory (peers/rules.mjs). Opening rooms and sockets is charged to
none of them, except in cardhall-turnover. Needs Linux, two cores, taskset, and Node 20+.
"""

import argparse
import os
import resource
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.contenders import CONTENDERS, Plan, install_peers
from tests.bench.report import summary


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--rooms", type=int, default=100, help="rooms of four (100)")
    parser.add_argument("--seconds", type=float, default=5, help="measured time in each run (5)")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each server (5)")
    parser.add_argument("--rate", type=float, default=0, help="moves a second in all (0: saturate)")
    parser.add_argument(
        "--only", nargs="+", choices=CONTENDERS, default=["cardhall", "boardgame.io", "colyseus"]
    )
    # Not the system's temporary folder, which may be in memory, where a sync is free.
    parser.add_argument("--folder", type=Path, default=Path.cwd(), help="on the disk to store to (here)")
    arguments = parser.parse_args()
    if min(arguments.rooms, arguments.seconds, arguments.rounds) <= 0 or arguments.rate < 0:
        parser.error("--rooms, --seconds and --rounds must be above zero, and --rate not below it")
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    if not shutil.which("taskset") or len(os.sched_getaffinity(0)) < 2:
        parser.error("this needs Linux with taskset and two cores")
    return arguments


def sync_time_ms(folder):
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(50):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def main():
    arguments = read_arguments()
    if any(not name.startswith("cardhall") for name in arguments.only):
        install_peers()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    server_core, *_, load_core = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {load_core})

    runs = {name: [] for name in arguments.only}
    for number in range(1, arguments.rounds + 1):
        for name, figures in runs.items():
            with tempfile.TemporaryDirectory(prefix=".bench-", dir=arguments.folder.resolve()) as folder:
                plan = Plan(arguments.rooms, arguments.seconds, arguments.rate, server_core, Path(folder))
                figures.append(CONTENDERS[name](plan))
            print(f"round {number}: {name}, {figures[-1]['cpu_us_per_move']:.0f} µs a move", file=sys.stderr)

    print(f"\n{arguments.rooms} rooms of 4; medians of {arguments.rounds} rounds of {arguments.seconds:g} s")
    print(f"A 4 KiB write syncs to this disk in {sync_time_ms(arguments.folder):.2f} ms.\n")
    print(summary(runs))


if __name__ == "__main__":
    main()
