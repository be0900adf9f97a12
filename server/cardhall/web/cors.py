"""Lets the pages of the allowed origins call the API and import the client."""

from collections.abc import Collection

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

_SHARED = ("/api/", "/client.js", "/static/client/", "/healthz")
_OWN_PAGE_ONLY = "/api/browser/"
"""It gives out the token that is in the cookie, which would outlast the origin's place on the list."""


class Cors:
    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self._app = app
        self._sharing = CORSMiddleware(
            app,
            allow_origins=list(origins),
            allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
            # Not `Cardhall-Origin`: that a page can send it is the proof that it is the hall's own.
            allow_headers=["Authorization"],
            allow_credentials=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, root = scope.get("path", ""), scope.get("root_path", "")
        if path.startswith(f"{root}/"):
            path = path[len(root) :]
        shared = path.startswith(_SHARED) and not path.startswith(_OWN_PAGE_ONLY)
        await (self._sharing if shared else self._app)(scope, receive, send)
