import httpx
import pytest

from tests.api.described import Described
from tests.support.server import Server
from tests.web.wire import wire_to


@pytest.fixture(scope="package")
def hall(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hall")) as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture(scope="package")
def described(hall):
    with httpx.Client(base_url=hall.url, verify=False, trust_env=False) as http:
        return Described(*(http.get(f"/api/{name}.json").json() for name in ("openapi", "asyncapi")))


@pytest.fixture
async def wire(hall):
    async with wire_to(hall.url) as opened:
        yield opened
