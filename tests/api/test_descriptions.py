"""The two documents are valid, complete, right under a prefix, and free until they are asked for."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import httpx
import jsonschema_rs
import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator
from starlette.applications import Starlette
from starlette.routing import Mount

from cardhall import Hall
from cardhall.engine.commands import PLAYER_COMMANDS

ROOT = Path(__file__).parents[2]
ASYNCAPI_SCHEMA = ROOT / "node_modules/@asyncapi/specs/schemas/3.0.0-without-$id.json"


def references_in(value):
    return set(re.findall(r'"\$ref": "#/([^"]*)"', json.dumps(value)))


def test_the_http_description_is_openapi(described):
    OpenAPIV31SpecValidator(described.openapi).validate()
    for operation in described.operations.values():
        assert operation["summary"] and any(status < "300" for status in operation["responses"])


@pytest.mark.skipif(not ASYNCAPI_SCHEMA.exists(), reason="It needs `npm install`.")
def test_the_sockets_description_is_asyncapi(described):
    official = jsonschema_rs.Draft7Validator(json.loads(ASYNCAPI_SCHEMA.read_text(encoding="utf-8")))
    official.validate(described.asyncapi)
    assert not official.is_valid(described.asyncapi | {"components": {"schemas": {"Card": {"type": "card"}}}})


def test_every_reference_leads_somewhere(described):
    for document in (described.openapi, described.asyncapi):
        for reference in references_in(document):
            place = document
            for step in reference.split("/"):
                place = place[step]


def test_every_route_under_api_is_described_and_has_its_row_in_the_manual(described):
    routes = [route for route in Hall(":memory:").app.routes if route.path.startswith(("/api", "/healthz"))]
    served = {(method, route.path_format) for route in routes for method in route.methods - {"HEAD"}}
    assert served == set(described.operations)
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    rows = [re.sub(r"{\w+}", r"{\\w+}", f"`{method} {path}`") for method, path in served]
    assert [row for row in rows if not re.search(row, manual)] == []


def test_every_command_but_the_embedding_apps_is_a_message(described):
    commands = {command.__struct_config__.tag for command in PLAYER_COMMANDS}
    assert described.frame_types("receive") == {"hello", "ping", *commands} - {"end"}


async def test_both_are_right_under_a_prefix(described):
    [unannounced] = described.openapi["servers"]
    assert urljoin("http://a.test/cards/api/openapi.json", unannounced["url"]) == "http://a.test/cards/"
    mounted = Starlette(routes=[Mount("/play/cards", Hall(":memory:").app)])
    async with httpx.AsyncClient(transport=httpx.ASGITransport(mounted), base_url="http://a.test:81") as http:
        assert (await http.get("/play/cards/api/openapi.json")).json()["servers"] == [{"url": "/play/cards"}]

        async def socket_at(**forwarded):
            headers = {f"X-Forwarded-{name}": value for name, value in forwarded.items()}
            document = (await http.get("/play/cards/api/asyncapi.json", headers=headers)).json()
            server = "{protocol}://{host}{pathname}".format_map(document["servers"]["hall"])
            return server + document["channels"]["room"]["address"]

        assert await socket_at() == "ws://a.test:81/play/cards/ws/{room}"
        assert await socket_at(Prefix="/play") == "ws://a.test:81/play/cards/ws/{room}"
        behind_a_proxy = await socket_at(Proto="https", Host="b.test", Prefix="/out/")
        assert behind_a_proxy == "wss://b.test/out/play/cards/ws/{room}"


def test_a_server_starts_without_the_code_that_describes_or_validates():
    program = "import sys, cardhall.cli.serve; cardhall.Hall(':memory:'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "cardhall.web.description.routes" in loaded
    assert [name for name in loaded if re.search("openapi|asyncapi|jsonschema", name)] == []
