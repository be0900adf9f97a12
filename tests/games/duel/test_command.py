import json
import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs/games/duel.md"


def cardhall_solve(*arguments):
    command = [sys.executable, "-m", "cardhall", "solve", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_json_gives_the_value_and_every_best_lead():
    assert json.loads(cardhall_solve("2c 3c", "10h AS", "--json").stdout) == {
        "value": -4,
        "best": ["2C", "3C"],
    }


def test_the_manuals_example_is_what_the_command_prints():
    example = re.search(r'\$ cardhall solve "(.*?)" "(.*?)"\n(.*?)(?:\$|```)', MANUAL.read_text(), re.DOTALL)
    assert cardhall_solve(example[1], example[2]).stdout == example[3]


def test_a_refusal_is_one_line():
    done = cardhall_solve("2C " * 14, "3C " * 14)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "cardhall: The solver takes up to 13 cards a hand, not 14.\n"
