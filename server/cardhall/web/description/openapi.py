"""The HTTP routes as OpenAPI 3.1."""

from collections.abc import Iterable
from http import HTTPStatus
from inspect import getdoc
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec

from cardhall.engine.commands.base import Command
from cardhall.engine.schemas import Schema
from cardhall.protocol import errors
from cardhall.protocol.replies import ErrorReply
from cardhall.web.description.components import Components, info, reference
from cardhall.web.operations import Operation
from cardhall.web.replies import Csv, EventStream

_ABOUT = (
    "The HTTP side of a cardhall server. The socket is described in `/api/asyncapi.json`, and each game's"
    " moves, views and events in `/api/games/{game}`. Ignore fields that you do not know. Where a site has"
    " its own sign-in, its cookie may stand in for the token."
)
_PATH_PARAMETERS = {
    "room": {"description": "Six letters and digits, in any letter case.", "example": "K7QF2M"},
    "tournament": {"description": "The tournament's code.", "example": "K7QF2M"},
    "game": {"description": "An `id` from `/api/games`.", "example": "gems"},
}
_REFUSED_BY_PARAMETER: dict[str, list[type[errors.Refusal]]] = {
    "room": [
        errors.NoSuchRoom,
        errors.NoSuchGame,
        errors.DamagedRoom,
        errors.GameError,
        errors.RateLimited,
        errors.Sealed,
    ],
    "game": [errors.NoSuchGame],
}
_SECURITY: dict[str | None, list[Schema]] = {
    None: [],
    "needed": [{"token": []}],
    "optional": [{"token": []}, {}],
}
_TEXT = {"type": "string"}


def openapi(operations: Iterable[Operation]) -> dict[str, Any]:
    """All but `servers`, which depends on how the server was reached."""
    components, paths = Components(), dict[str, Any]()
    for operation in sorted(operations, key=lambda each: each.path):
        paths.setdefault(operation.path_format, {})[operation.method.lower()] = _describe(
            operation, components
        )
    return {
        "openapi": "3.1.0",
        "info": info("cardhall", _ABOUT),
        "paths": paths,
        "components": {
            "schemas": components.finish(),
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "From `POST /api/players`."}
            },
        },
    }


def _describe(operation: Operation, components: Components) -> dict[str, Any]:
    summary, _, more = " ".join((getdoc(operation.handler) or "").split()).partition(". ")
    described: dict[str, Any] = {
        "operationId": operation.name,
        "summary": summary.removesuffix("."),
        **({"description": more} if more else {}),
        "tags": [operation.path.removeprefix("/api").split("/")[1].partition(".")[0]],
        "security": _SECURITY[operation.token],
        "parameters": _parameters(operation, components),
        "responses": _replies(operation, components) | _refusals(operation, components),
    }
    if operation.body is Csv:
        described["requestBody"] = {"required": True, "content": {Csv.media_type: {"schema": _TEXT}}}
    elif operation.body:
        schema = reference("Command") if operation.body is Command else components.of_request(operation.body)
        described["requestBody"] = {"required": True, "content": {"application/json": {"schema": schema}}}
    return described


def _parameters(operation: Operation, components: Components) -> list[dict[str, Any]]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": _TEXT, **_PATH_PARAMETERS.get(name, {})}
        for name in operation.param_convertors
    ]
    for field in msgspec.structs.fields(operation.query) if operation.query else ():
        # A query has no way to say null.
        given = Union[tuple(kind for kind in _members(field.type) if kind is not type(None))]  # type: ignore[valid-type]  # noqa: UP007
        schema = components.of_request(given)
        parameters.append(
            {"name": field.encode_name, "in": "query", "required": field.required, "schema": schema}
        )
    return parameters


def _replies(operation: Operation, components: Components) -> dict[str, Any]:
    replies: dict[str, Any] = {}
    for kind in _members(operation.reply):
        response = get_origin(kind) or kind
        if response is EventStream:
            schema = _events(get_args(kind)[0], components)
        else:
            schema = components.of(get_args(kind)[0]) if get_args(kind) else _TEXT
        status = HTTPStatus(getattr(response, "status", 200))
        reply = replies.setdefault(str(status.value), {"description": status.phrase, "content": {}})
        reply["content"][response.media_type] = {"schema": schema}
    return replies


def _events(by_name: type, components: Components) -> Schema:
    events = [
        {
            "type": "object",
            "properties": {
                "event": {"const": name},
                "data": {
                    **_TEXT,
                    "contentMediaType": "application/json",
                    "contentSchema": components.of(kind),
                },
            },
            "required": ["event", "data"],
        }
        for name, kind in get_type_hints(by_name, include_extras=True).items()
    ]
    return {"description": "Each event of the stream.", "oneOf": events}


def _refusals(operation: Operation, components: Components) -> dict[str, Any]:
    kinds: set[type[errors.Refusal]] = {errors.Unavailable, *operation.refuses}
    if operation.token:
        kinds |= {errors.Unauthorized, errors.Forbidden, errors.Banned}
    if operation.body:
        kinds |= {errors.BadRequest, errors.TooLarge}
    if operation.query:
        kinds.add(errors.BadRequest)
    for name in operation.param_convertors:
        kinds |= {errors.NotFound, *_REFUSED_BY_PARAMETER.get(name, ())}
    refusals = {}
    for status in sorted({kind.http_status for kind in kinds}):
        codes = sorted(kind.code for kind in kinds if kind.http_status == status)
        refusals[str(status)] = {
            "description": f"Refused as {' or '.join(f'`{code}`' for code in codes)}.",
            "x-error-codes": codes,
            "content": {"application/json": {"schema": components.of(ErrorReply)}},
        }
    return refusals


def _members(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
