"""The benchmark still runs, and its arithmetic is right. Its figures are not judged here."""

import json
import os
import shutil
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from tests.bench.chart import bar_chart
from tests.bench.meters import cpu_seconds
from tests.bench.plan import HERE
from tests.bench.report import Report

needs_linux = pytest.mark.skipif(
    not shutil.which("taskset") or len(os.sched_getaffinity(0)) < 2, reason="needs taskset and two cores"
)


def bench(folder, *words):
    tiny = ["--scale=0.02", "--seconds=0.2", "--rounds=1", f"--folder={folder}", f"--json={folder}/all.json"]
    command = [sys.executable, "-m", "tests.bench", *words, *tiny]
    done = subprocess.run(command, cwd=HERE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout, json.loads((folder / "all.json").read_text())["scenarios"]


@needs_linux
def test_a_tiny_run_yields_tables_figures_and_a_chart(tmp_path):
    chart = tmp_path / "cpu.svg"
    printed, figures = bench(tmp_path, "cpu", "library", "layouts", "--only", "cardhall", f"--chart={chart}")

    ours = figures["cpu"]["medians"]["cardhall"]
    assert ours["bytes_per_move"] > 1000
    assert f"cardhall {ours['cpu_us_per_move']:.0f}" in chart.read_text()
    assert "target at least 30,000" in printed
    drawn, plain = figures["layouts"]["medians"].values()
    assert drawn["bytes_per_move"] > 1.2 * plain["bytes_per_move"]
    assert "CPU µs/move, with layouts / without: " in printed


@needs_linux
@pytest.mark.soak
@pytest.mark.slow
def test_the_other_scenarios_run(tmp_path, soak):
    scenarios = [
        "long",
        *soak([], ["latency", "idle", "sockets", "tail", "stalls", "abandoned", "spectators", "cluster"]),
    ]
    _, figures = bench(tmp_path, *scenarios, "--only", "cardhall")

    assert [name for name in scenarios if figures[name].keys() & {"medians", "skipped"}] == scenarios


@needs_linux
@pytest.mark.slow
def test_a_comparison_runs_the_other_checkouts_own_code(tmp_path):
    program = tmp_path / "server" / "cardhall" / "__main__.py"
    shutil.copytree(HERE / "server", tmp_path / "server")
    (tmp_path / "static").symlink_to(HERE / "static")
    program.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{program.read_text()}")

    tiny = ["--scale=0.02", "--seconds=0.2", "--rounds=1", f"--folder={tmp_path}"]
    command = [sys.executable, "-m", "tests.bench.against", tmp_path, *tiny]
    assert "this / other: " in subprocess.check_output(command, cwd=HERE, text=True)
    assert (tmp_path / "ran").exists()


@needs_linux
def test_cpu_time_is_that_of_the_process_named():
    before = time.process_time()
    assert before - 0.02 <= cpu_seconds(os.getpid()) <= time.process_time()


def costs(*rounds):
    return [{"cpu_us_per_move": cost, "moves_per_s": 1000} for cost in rounds]


def test_a_ratio_is_the_median_of_the_rounds_own_ratios_and_is_held_to_its_target():
    report = Report("Title", {"ours": costs(100, 300, 200), "theirs": costs(400, 600, 1000)})
    report.compare("cpu_us_per_move", "ours", "theirs", at_most=0.25)
    report.compare("cpu_us_per_move", "ours", "theirs", below=0.25)
    report.compare("cpu_us_per_move", "theirs", "ours")
    report.compare("cpu_us_per_move", "ours", "not run", at_most=1)

    lines = report.text().splitlines()
    assert lines[3].split() == ["ours", "200", "100-300", "1,000"]
    assert lines[6:] == [
        "CPU µs/move, ours / theirs: 0.25, target at most 0.25: met",
        "CPU µs/move, ours / theirs: 0.25, target below 0.25: MISSED",
        "CPU µs/move, theirs / ours: 4 (no target)",
    ]


def test_a_ratio_to_nothing_meets_no_target():
    report = Report("Title", {"ours": costs(100), "theirs": costs(-5)})
    report.compare("cpu_us_per_move", "ours", "theirs", at_most=1)

    assert report.text().endswith("MISSED")


def test_the_charts_bars_start_at_zero_and_are_in_proportion():
    chart = ElementTree.fromstring(bar_chart({"boardgame.io": 600, "cardhall": 150}))
    _background, ours, theirs = chart.iterfind("{*}rect")

    assert ours.get("x") == theirs.get("x")
    assert float(theirs.get("width")) == 4 * float(ours.get("width"))
