import subprocess
import sys
from importlib.metadata import version

INTERRUPTED = """
import sys

class CtrlC:
    def find_spec(self, name, *rest):
        if name == "typer":
            raise KeyboardInterrupt

sys.meta_path.insert(0, CtrlC())
from cardhall.cli import main
main()
"""


def test_ctrl_c_during_the_imports_prints_nothing():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, "serve"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


def test_an_arena_worker_outlives_a_ctrl_c_during_its_imports(tmp_path):
    # A worker imports the main script as it starts.
    (tmp_path / "command.py").write_text(
        "import signal\nfrom cardhall.cli import main\n"
        "main() if __name__ == '__main__' else signal.raise_signal(signal.SIGINT)\n"
    )
    arena = ["arena", "duel", "easy", "random", "--games", "2", "--jobs", "1"]
    done = subprocess.run([sys.executable, tmp_path / "command.py", *arena], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_version_is_the_installed_one():
    done = subprocess.run([sys.executable, "-m", "cardhall", "--version"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"cardhall {version('cardhall')}\n")
