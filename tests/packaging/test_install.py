"""An installed cardhall needs nothing from the checkout."""

import json
import shutil
import sys
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from cardhall.client import Client
from tests.packaging.environment import (
    CHECKOUT,
    PYPROJECT,
    Environment,
    installed_closure,
    link_packages,
    run,
)
from tests.support.server import Server


def built_wheel(folder):
    # `build` makes the wheel from the source archive, so this covers both.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", CHECKOUT)
    [wheel] = (folder / "dist").glob("*.whl")
    return wheel


def git_url(_folder):
    if not shutil.which("git") or not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, pytest.param(git_url, marks=pytest.mark.slow)])
async def test_an_install_serves_the_page_and_a_game(tmp_path, source):
    environment = Environment(tmp_path)
    environment.install(source(tmp_path))
    where = run(environment.python, "-I", "-c", "import cardhall; print(cardhall.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(environment.root)
    assert (Path(where.strip()).parent / "games/gems/network/weights.npz").is_file()

    with Server(tmp_path / "elsewhere", program=[environment.cardhall], env={"PYTHONPATH": ""}) as server:
        async with (
            Client(server.url) as north,
            httpx.AsyncClient(base_url=server.url, trust_env=False) as web,
        ):
            assert '<base href="./">' in (await web.get("/")).text
            for file in ["static/css/theme.css", (await north.game("gems"))["table"]]:
                assert (await web.get(file)).status_code == 200

            await north.sign_up("North")
            async with north.connect(
                (await north.create_room("gems", 2, options={"target": 1}))["room"]
            ) as room:
                await room.join()
                await room.command("add_bot")
                await room.command("start")
                async for state in room.turns():
                    await room.move(state["legal"][0])
                assert room.state["outcome"]["winners"]


def test_a_hosts_build_installs_the_games_and_the_drivers_of_postgresql_and_redis(tmp_path):
    environment = Environment(tmp_path)
    environment.link_extra("cluster")
    link_packages(["editables"], environment.build_tools)
    environment.install("--requirement", "requirements.txt", "--report", tmp_path / "report", cwd=CHECKOUT)
    [installed] = json.loads((tmp_path / "report").read_text(encoding="utf-8"))["install"]
    assert installed["requested_extras"] == ["cluster"]
    assert "Gems" in run(environment.python, "-I", "-m", "cardhall", "simulate", "gems", "--games", "1")
    wanted = (CHECKOUT / ".python-version").read_text(encoding="utf-8").strip()
    assert wanted in SpecifierSet(PYPROJECT["project"]["requires-python"])


def test_every_package_that_make_installs_has_an_exact_version():
    lines = (CHECKOUT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    project = PYPROJECT["project"]
    needed = installed_closure(project["dependencies"] + project["optional-dependencies"]["dev"])

    pinned = {canonicalize_name(pin.name) for pin in pins if str(pin.specifier).startswith("==")}

    assert {canonicalize_name(package.name) for package in needed} - pinned == set()
