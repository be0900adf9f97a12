"""Two shared servers: `cardhall serve`, and a hall mounted in FastAPI on uvicorn's stock websockets."""

import sys
from contextlib import asynccontextmanager

import pytest

from tests.support.server import Server
from tests.web import hosts
from tests.web.wire import wire_to


@pytest.fixture(scope="package")
def direct(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("direct")) as server:
        yield server


@pytest.fixture(scope="package")
def stock(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("stock"), program=(sys.executable, hosts.__file__)) as server:
        yield server


@asynccontextmanager
async def _expecting_a_silent_log(server, prefix=""):
    before = len(server.log())
    async with wire_to(server.url + prefix) as wire:
        wire.server = server
        yield wire
        assert (await wire.get("/healthz")).status_code == 200
    welcome = ("cardhall is ready at", "Only this machine")
    assert [line for line in server.log()[before:].splitlines() if not line.startswith(welcome)] == []


@pytest.fixture
async def wire(direct):
    async with _expecting_a_silent_log(direct) as opened:
        yield opened


@pytest.fixture(params=["direct", "stock"])
async def either(request, direct, stock):
    """A wire to each server in turn."""
    place = (direct, "") if request.param == "direct" else (stock, hosts.PREFIX)
    async with _expecting_a_silent_log(*place) as opened:
        yield opened
