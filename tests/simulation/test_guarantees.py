"""The guarantees hold under every seed's faults, and a seed always gives the same run."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.simulation.cluster import ThreeNodes
from tests.simulation.run import servers_for, simulate
from tests.simulation.tournament_night import TournamentNight

BATCHES = 3
FAULTS = [
    "crash",
    "crash at a commit",
    "shutdown",
    "room unloaded",
    "frame lost",
    "slow frame",
    "link cut",
    "repeat",
    "journal down",
    "journal stalls",
    "journal fails before",
    "journal fails after",
]
CLUSTER_FAULTS = [
    "freeze",
    "freeze at an append",
    "lease lost",
    "room taken over",
    "node loses the database",
    "database outage",
    "statement lands late",
    "stale append refused",
    "packet lost",
    "slow packet",
    "node loses the relay",
    "relay outage",
    "player unheard",
    "node cut off for long",
]
IN_TOURNAMENTS = [
    *("crash", "crash at a commit", "journal fails after", "room taken over", "statement lands late"),
    *(f"tournament {kind}" for kind in ["bye", "withdrawn", "removed", "cut_short"]),
    *(f"entry {kind}" for kind in ["call_time", "withdraw", "set_pace", "unseal"]),
]
PLAY = [
    *(f"game {game}" for game in ["gems", "gem-rush", "crazy-eights", "high-card", "duel"]),
    *(f"result {kind}" for kind in ["duplicate", "unavailable", "stale", "card_unavailable"]),
    "entry timeout",
    "entry rematch",
    "bot move",
    "taken back",
]


@pytest.mark.soak
@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_guarantees_hold_and_games_finish(batch, soak):
    happened = Counter()
    for seed in range(batch, soak(120, 10_000), BATCHES):
        verdict = simulate(seed)
        assert not verdict.violations, f'See it again with: make simulate ARGS="--trace {seed}"'
        happened += verdict.happened
    # A quiet run would prove nothing.
    expected = FAULTS + PLAY + (CLUSTER_FAULTS if servers_for(batch) is ThreeNodes else [])
    assert [kind for kind in expected if not happened[kind]] == []


@pytest.mark.soak
def test_no_round_is_paired_twice_and_no_result_is_lost_or_counted_twice(soak):
    happened = Counter()
    for seed in range(soak(15, 3000)):
        verdict = simulate(seed, make_night=TournamentNight)
        assert not verdict.violations, f'See it again with: make simulate ARGS="--tournaments --trace {seed}"'
        happened += verdict.happened
    assert [kind for kind in IN_TOURNAMENTS if not happened[kind]] == []


def test_a_seed_gives_the_same_trace_in_any_process():
    seeds = range(6)
    here = [line for seed in seeds for line in simulate(seed, traced=True).trace]
    assert len(here) > 1000
    for hash_seed in ("1", "2"):
        printed = subprocess.run(
            [sys.executable, "-m", "tests.simulation", "--trace", *map(str, seeds)],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
            check=True,
        )
        assert printed.stdout.splitlines()[: len(here)] == here
