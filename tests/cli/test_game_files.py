from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardhall.cli.commands import build_cli

ROOT = Path(__file__).parents[2]
GOOFSPIEL = ROOT / "examples" / "goofspiel" / "goofspiel.py"


def cardhall(*words):
    return CliRunner().invoke(build_cli(), list(map(str, words)))


def test_a_rules_file_stands_for_its_game():
    assert cardhall("simulate", GOOFSPIEL, "--games", 1).stdout.startswith("Goofspiel: 1 game")
    arena = cardhall("arena", GOOFSPIEL, "easy", "random", "--games", 2, "--jobs", 1)
    assert arena.stdout.startswith("Goofspiel: 2 games")


def test_replaying_an_unknown_game_suggests_its_file(tmp_path):
    record = (ROOT / "tests" / "records" / "gems-2-seats.json").read_text()
    (tmp_path / "record.json").write_text(record.replace('"gems"', '"whist"'))
    assert cardhall("replay", tmp_path / "record.json").stderr.endswith("add --game FILE.\n")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 0", "outside the rules, so check what they return"),
        ("return random.choice([])", "was raised in to_act (rules.py, line 6). ("),
    ],
)
def test_the_check_points_at_the_rules_and_not_at_a_library(tmp_path, body, told):
    (tmp_path / "rules.py").write_text(
        "import random\nfrom cardhall.games.high_card import HighCard\n"
        f"class Broken(HighCard):\n    id = 'broken'\n    def to_act(self, state):\n        {body}\n"
    )
    assert told in cardhall("check", tmp_path / "rules.py", "--seats", 2).stdout
