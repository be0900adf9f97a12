"""Reading requests and writing replies, the same way on every route."""

from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.staticfiles import StaticFiles

from cardhall.pacer import LARGE_BYTES
from cardhall.protocol import limits
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import BadRequest, MethodNotAllowed, NotFound, Refusal, Unauthorized
from cardhall.protocol.reading import read_message, too_large
from cardhall.protocol.replies import ErrorReply
from cardhall.web.replies import Reply


async def refusal_reply(request: Request, error: Exception) -> Response:
    headers = {}
    if isinstance(error, HTTPException) and error.status_code == 405:
        headers["Allow"] = ", ".join(_methods_taken(request))
        error = MethodNotAllowed(f"That address does not take {request.method}.")
    elif isinstance(error, HTTPException):
        error = NotFound("There is nothing at that address.")
    assert isinstance(error, Refusal)
    if isinstance(error, Unauthorized):
        headers["WWW-Authenticate"] = "Bearer"
    reply = Reply(ErrorReply(error.error), headers)
    reply.status_code = error.http_status
    return reply


def _methods_taken(request: Request) -> list[str]:
    """Starlette names only those of the first route with that path. A file has no route of its own."""
    if isinstance(request.scope.get("endpoint"), StaticFiles):
        return ["GET", "HEAD"]
    routes = [route for route in request.app.routes if isinstance(route, Route)]
    here = [route for route in routes if route.matches(request.scope)[0] is not Match.NONE]
    return sorted({method for route in here for method in route.methods or ()})


def token_of(request: Request) -> str | None:
    header = request.headers.get("Authorization")
    scheme, _, token = (header or "").partition(" ")
    # A proxy's own Basic sign-in is no token, and no fault either.
    return token.strip() if scheme.lower() == "bearer" else None


def needed_token_of(request: Request) -> str:
    if (token := token_of(request)) is None:
        raise no_token()
    return token


def no_token() -> Unauthorized:
    return Unauthorized("This needs a player's token, as `Authorization: Bearer …`.")


async def bytes_of(request: Request, most: int) -> bytes:
    declared = request.headers.get("Content-Length", "")
    if declared.isascii() and declared.isdigit() and (len(declared) > 12 or int(declared) > most):
        raise too_large(most)
    body = bytearray()
    try:
        with anyio.fail_after(limits.BODY_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large(most)
    except TimeoutError:
        raise BadRequest(f"The request's body took over {limits.BODY_S} seconds.") from None
    except ClientDisconnect:
        raise BadRequest("The request ended before its body did.") from None
    if len(body) > LARGE_BYTES:
        await request.app.state.site.lobby.services.pacer.turn()
    return bytes(body)


async def body_of(request: Request, most: int = limits.MESSAGE_BYTES) -> bytes:
    """JSON, which may come from a file with a byte-order mark. Bad bytes are left for the parser to name."""
    text = (await bytes_of(request, most)).decode("utf-8-sig", "surrogateescape")
    return text.encode(errors="surrogateescape")


async def message_of(request: Request) -> dict[str, Any]:
    return read_message(await body_of(request), JSON)
