"""Serves the descriptions. Each is made when it is first asked for."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from starlette.requests import Request
from starlette.routing import BaseRoute, Route

from cardhall.protocol.encodings import JSON
from cardhall.web.operations import Operation
from cardhall.web.replies import Reply


def description_routes(others: Sequence[BaseRoute]) -> list[Route]:
    @cache
    def of_http() -> bytes:
        from cardhall.web.description.openapi import openapi

        return JSON.encode(openapi(route for route in (*others, *own) if isinstance(route, Operation)))

    @cache
    def of_socket() -> bytes:
        from cardhall.web.description.asyncapi import asyncapi

        return JSON.encode(asyncapi())

    async def get_openapi(request: Request) -> Reply[dict[str, Any]]:
        """Describes the HTTP routes, as OpenAPI 3.1."""
        # A relative address holds even under a prefix that a proxy has taken off in silence.
        servers = [{"url": _prefix(request) or ".."}]
        return Reply(JSON.merge(of_http(), JSON.encode({"servers": servers})))

    async def get_asyncapi(request: Request) -> Reply[dict[str, Any]]:
        """Describes the socket, as AsyncAPI 3."""
        return Reply(JSON.merge(of_socket(), JSON.encode({"servers": {"hall": _server(request)}})))

    own: list[Route] = [
        Operation("GET", "/api/openapi.json", get_openapi),
        Operation("GET", "/api/asyncapi.json", get_asyncapi),
    ]
    return own


def _server(request: Request) -> dict[str, str]:
    """AsyncAPI has no relative address."""
    return {
        "host": _forwarded(request, "Host") or request.headers.get("Host", "localhost"),
        "protocol": "wss" if (_forwarded(request, "Proto") or request.scope["scheme"]) == "https" else "ws",
        **({"pathname": prefix} if (prefix := _prefix(request)) else {}),
        "description": "From this document's own address, a room's socket is at `../ws/{room}`.",
    }


def _prefix(request: Request) -> str:
    taken_off, root = _forwarded(request, "Prefix").rstrip("/"), str(request.scope.get("root_path", ""))
    # The server may have been told of the proxy's prefix too, as by uvicorn's `--root-path`.
    return root if f"{root}/".startswith(f"{taken_off}/") else taken_off + root


def _forwarded(request: Request, name: str) -> str:
    """A forged header misleads only its sender, since the reply is not cached."""
    return request.headers.get(f"X-Forwarded-{name}", "").partition(",")[0].strip()
