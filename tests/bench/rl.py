"""Steps a second of CPU under masked random play, beside those PettingZoo card games that are installed."""

import argparse
import time
from functools import partial
from importlib import import_module
from random import Random

from cardhall.engine import installed_games
from cardhall.rl import env

PEERS = ["leduc_holdem_v4", "texas_holdem_v4", "texas_holdem_no_limit_v6", "hanabi_v5"]


def steps_a_second(table, seconds):
    """A step is an observation and a move. Resets and steps after the end are timed but not counted."""
    rng, steps = Random(0), 0
    table.reset(seed=0)
    started = time.process_time()
    while (spent := time.process_time() - started) < seconds:
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            over = terminated or truncated
            table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += not over
        table.reset()
    return steps / spent


def peer(name):
    return import_module(f"pettingzoo.classic.{name}").env()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.rl", description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="of CPU for each environment (2)")
    seconds = parser.parse_args().seconds
    makers = {f"`{rules.id}`": partial(env, rules) for rules in installed_games() if rules.encoder}
    makers |= {f"PettingZoo `{name}`": partial(peer, name) for name in PEERS}
    print("| Environment | Steps a second |\n|---|---|")
    for name, make in makers.items():
        try:
            print(f"| {name} | {steps_a_second(make(), seconds):,.0f} |", flush=True)
        except ImportError as error:
            print(f"| {name} | not run: {error} |")


if __name__ == "__main__":
    main()
