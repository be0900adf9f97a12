"""The benchmark still runs, and its arithmetic is right. Its figures are not judged here."""

import os
import shutil

import pytest

from tests.bench.contenders import Plan, run_cardhall
from tests.bench.report import summary


@pytest.mark.skipif(not shutil.which("taskset"), reason="taskset is not on PATH")
def test_a_short_run_yields_a_table(tmp_path):
    core = min(os.sched_getaffinity(0))
    figures = run_cardhall(
        Plan(rooms=2, seconds=0.3, moves_per_s=0, server_core=core, folder=tmp_path, warm_up_s=0)
    )

    assert figures["bytes_per_move"] > 1000
    assert summary({"cardhall": [figures]}).splitlines()[1].startswith("cardhall")


def test_a_ratio_is_the_median_of_the_rounds_own_ratios():
    def rounds(*costs):
        rest = {"moves_per_s": 1000, "p50_ms": 1, "p99_ms": 2, "bytes_per_move": 3}
        return [{"cpu_us_per_move": cost, **rest} for cost in costs]

    table = summary({"ours": rounds(100, 300, 200), "theirs": rounds(400, 600, 1000)})

    assert table.splitlines()[1].split() == ["ours", "200", "100-300", "1000", "20%", "1.0", "2.0", "3"]
    assert "ours takes 0.25 times the CPU a move of theirs." in table
