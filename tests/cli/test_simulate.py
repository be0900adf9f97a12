import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cardhall.cli.commands import build_cli

BROKEN = """
from cardhall.games.high_card import HighCard

class Broken(HighCard):
    id = "broken"

    def apply(self, state, seat, move, context):
        raise KeyError("oops")
"""


def simulate(*arguments):
    return CliRunner().invoke(build_cli(), ["simulate", *arguments])


def test_the_report_goes_to_stdout_and_the_progress_bar_to_stderr():
    command = [sys.executable, "-m", "cardhall", "simulate", "crazy-eights", "--games", "10"]
    terminal = os.environ | {"FORCE_COLOR": "1", "TTY_COMPATIBLE": "1", "TERM": "xterm"}
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=terminal)
    assert "10/10" in done.stderr
    assert "\x1b" not in done.stdout
    assert all(part in done.stdout for part in ("95% interval", "#", "out      10  100.0%"))


def test_a_shared_win_counts_once():
    hands = '{"setup": {"hands": [["KS"], ["KH"], ["2C"]]}, "tie": "carry"}'
    flags = ["--seats", "3", "--games", "8", "--options", hands, "--option", "tie=split", "--json"]
    report = json.loads(simulate("high-card", *flags).stdout)
    assert [seat["win_rate"] for seat in report["by_seat"]] == [0.5, 0.5, 0]
    assert (report["shared_wins"], report["endings"]) == (8, {"exhausted": 8})
    assert report["lengths"]["histogram"] == [{"low": 3, "high": 3, "count": 8}]


def test_a_seed_repeats_its_results():
    first, again, other = (
        json.loads(simulate("crazy-eights", "--games", "5", "--seed", seed, "--json").stdout)["by_seat"]
        for seed in "aab"
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--option", "tie"], "NAME=VALUE"),
        (["--option", "max_rounds=0"], ">= 1"),
        (["--option", "colour=red"], "unknown field `colour`"),
        (["--options", "[]"], "JSON object"),
        (["--bot", "clever"], "random, easy"),
        (["--seats", "3", "--bot", "easy", "--bot", "easy"], "each of the 3 seats"),
        (["--games", "0"], "--games"),
    ],
)
def test_bad_input_is_refused_with_the_cause(flags, cause):
    result = simulate("high-card", *flags)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert cause in f"{result.stderr} {result.exception}"


def test_a_game_from_a_file_that_raises_is_named_with_its_seed(tmp_path):
    (tmp_path / "rules.py").write_text(BROKEN)
    result = simulate("broken", "--game", str(tmp_path / "rules.py"))
    assert result.exit_code == 1
    assert "broken failed in the game with seed 0/0: KeyError: 'oops' at rules.py:8 in apply" in result.stderr
