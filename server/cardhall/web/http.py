"""Reading requests and writing replies, the same way on every route."""

from collections.abc import Mapping
from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from cardhall.protocol import limits
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import Refusal
from cardhall.protocol.reading import read_message, too_large

_STATUS_OF = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_seated": 403,
    "no_such_room": 404,
    "no_such_game": 404,
    "not_found": 404,
    "method_not_allowed": 405,
    "id_reused": 409,
    "not_completed": 409,
    "not_your_turn": 409,
    "damaged_room": 410,
    "too_large": 413,
    "bad_record": 422,
    "bad_sheet": 422,
    "game_error": 422,
    "rate_limited": 429,
    "unavailable": 503,
}


def reply(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    body = content if isinstance(content, bytes) else JSON.encode(content)
    return Response(body, status, {"Cache-Control": "no-store", **(headers or {})}, "application/json")


async def refusal_reply(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    if isinstance(error, HTTPException):
        headers = error.headers
        if error.status_code == 405:
            error = Refusal("method_not_allowed", f"That address does not take {request.method}.")
        else:
            error = Refusal("not_found", "There is nothing at that address.")
    assert isinstance(error, Refusal)
    if error.code == "unauthorized":
        headers = {"WWW-Authenticate": "Bearer"}
    return reply({"error": error.error}, _STATUS_OF.get(error.code, 400), headers)


def token_of(request: Request) -> str | None:
    header = request.headers.get("Authorization")
    scheme, _, token = (header or "").partition(" ")
    # A proxy's own Basic sign-in is no token, and no fault either.
    return token.strip() if scheme.lower() == "bearer" else None


async def body_of(request: Request, most: int = limits.MESSAGE_BYTES) -> bytes:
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
        raise Refusal("bad_request", f"The request's body took over {limits.BODY_S} seconds.") from None
    except ClientDisconnect:
        raise Refusal("bad_request", "The request ended before its body did.") from None
    return bytes(body).removeprefix(b"\xef\xbb\xbf")


async def message_of(request: Request) -> dict[str, Any]:
    return read_message(await body_of(request), JSON)
