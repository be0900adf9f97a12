"""The programs in docs/bots.md and docs/tournaments.md, as a reader would run them."""

import asyncio
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from cardhall.cli.commands import build_cli
from cardhall.client import Client
from cardhall.process import neutral_environment

PAGE = (Path(__file__).parents[2] / "docs/bots.md").read_text()
FUNCTION, PLAIN = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
TOURNAMENTS = (Path(__file__).parents[2] / "docs/tournaments.md").read_text("utf-8")
[ENTRANT] = re.findall(r"```python\n(.*?)```", TOURNAMENTS, re.DOTALL)
[JAVASCRIPT] = re.findall(r"```js\n(.*?)```", PAGE, re.DOTALL)
BOT = (sys.executable, "-m", "cardhall", "bot")


@pytest.fixture
def start(tmp_path):
    files = {"my_bot.py": FUNCTION, "plain.py": PLAIN, "entrant.py": ENTRANT, "bot.mjs": JAVASCRIPT}
    files["broken.py"] = "def choose(state):\n    raise ValueError('\\x1b[2J')\n"
    for name, code in files.items():
        (tmp_path / name).write_text(code)
    env = neutral_environment() | {"XDG_CONFIG_HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, env=env, **pipes))
            stack.callback(process.kill)
            return process

        yield start


def test_the_python_bots_are_ten_lines():
    assert max(len(code.splitlines()) for code in (FUNCTION, PLAIN)) <= 10


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
async def test_the_three_bots_play_a_game_together(server, start):
    async with Client(server.url) as host:
        await host.sign_up("West")
        code = (await host.create_room("high-card", 3))["room"]
        link = host.address.invite_link(code)
        bots = [
            start(*BOT, "my_bot.py", "--room", link, "--rematch-wait", "0"),
            start(sys.executable, "plain.py", link),
            start("node", "bot.mjs", link),
        ]
        async with host.connect(code) as room:
            await room.wait_for(lambda state: all(state["seats"]))
            await room.command("start")
        assert [(bot.communicate()[1], bot.returncode) for bot in bots] == [("", 0)] * 3
        record = await host.record(code)
    moves = [entry for entry in record["entries"] if entry["command"]["type"] == "move"]
    assert len({entry["player"] for entry in moves}) == 3
    assert all(len(entry["id"]) >= 32 for entry in moves)


async def test_a_class_plays_a_tournament_although_one_bot_is_broken_and_is_restarted(
    server, start, tmp_path, monkeypatch
):
    async def organise(*arguments):
        words, env = ["tournament", *arguments], {"XDG_CONFIG_HOME": str(tmp_path)}
        done = await asyncio.to_thread(CliRunner().invoke, build_cli("tournament"), words, env=env)
        assert done.exit_code == 0, done.output
        return done.stdout

    quick = ("--pace", "0", "--pause", "0", "--option", "max_rounds=5")
    link = (await organise("new", "high-card", "--server", server.url, "--round-robin", *quick)).strip()
    bots = [start(*BOT, file, "--tournament", link) for file in ("my_bot.py", "broken.py")]
    for bot in bots:
        while "is in tournament" not in (line := bot.stdout.readline()):
            assert line
    bots[1].kill()
    # The command sets up its logger, which other tests in this process read.
    monkeypatch.setattr("cardhall.cli.bot.logging", Mock())
    for words, cause in (
        (["bot", str(tmp_path / "my_bot.py"), "--tournament", link.lower()], "my_bot is already running"),
        (["bot", "my_bot.py", "--wait", link], "Give it with --tournament"),
        (["tournament", "start", link.replace("/t/", "/r/")], "is a room's link"),
        (["tournament", "show", link.removeprefix("http://")], "Put http:// or https:// before"),
        (["tournament", "show", link[-6:]], "A code alone"),
    ):
        slip = CliRunner().invoke(build_cli(words[0]), words, env={"XDG_CONFIG_HOME": str(tmp_path)})
        assert (slip.exit_code, cause in slip.output) == (1, True), slip.output
    bots.append(start(sys.executable, "entrant.py", link))
    async with Client(link) as onlooker:
        state = await onlooker.tournament()
        while len(state["standings"]) < 3:
            state = await onlooker.tournament(after=state["version"])
        assert (await onlooker.standings_csv()).startswith(b'\xef\xbb\xbf"Rank"')
    await organise("start", link)
    broken = start(*BOT, "broken.py", "--tournament", link)
    lines = (await organise("show", link, "--wait")).splitlines()
    assert (lines[0], len(lines)) == ("high-card, round robin, finished, round 3 of 3", 5)
    assert lines[4].split()[:3] + lines[4].split()[-1:] == ["3", "0", "2", "broken"]
    news, complaints = broken.communicate()
    assert news.endswith("broken finishes in place 3 of 3, with 0 points.\n")
    assert r"broken raised ValueError: \x1b[2J at broken.py:2 in choose" in complaints
    assert "\x1b" not in complaints
    assert "'games': 2" in "".join(bots[2].communicate())
    assert [bot.wait() for bot in (bots[0], broken)] == [0, 1]
