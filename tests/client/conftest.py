from contextlib import AsyncExitStack

import pytest

from cardhall.client import Client
from tests.client.proxy import Proxy
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One process for a whole file: each test has players and rooms of its own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
async def proxy(server):
    async with Proxy(server.port) as running:
        yield running


@pytest.fixture
async def player(server):
    """Makes a client that has signed up."""
    async with AsyncExitStack() as stack:

        async def sign_up(name, url=server.url, **settings):
            client = await stack.enter_async_context(Client(url, **settings))
            await client.sign_up(name)
            return client

        yield sign_up
