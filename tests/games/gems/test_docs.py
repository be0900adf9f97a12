import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "games" / "gems.md"


def test_the_examples_in_the_manual_run():
    script = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.endswith("moves a second\n")
