import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("ci", "flags", "closing_line"),
    [("", [], "3 skipped, 1 xfailed"), ("true", ["-n", "1"], "1 failed, 1 skipped, 1 xfailed, 1 error")],
)
def test_a_skip_fails_in_ci_and_only_there(tmp_path, ci, flags, closing_line):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_file.py").write_text("import pytest\npytest.importorskip('no_such_module')")
    (tmp_path / "test_cases.py").write_text(
        "import pytest\ndef test_skip(): pytest.skip('no program')\ndef test_xfail(): pytest.xfail('known')\n"
        "def test_data(): pytest.skip('outside data: not here')"
    )

    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-pno:schemathesis",
            "--continue-on-collection-errors",
            *flags,
        ],
        cwd=tmp_path,
        env={**os.environ, "CI": ci},
        capture_output=True,
        text=True,
    )

    assert closing_line in run.stdout
    assert run.returncode == (1 if ci else 0)
