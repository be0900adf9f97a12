"""The socket as AsyncAPI 3."""

from typing import Any, Literal

from cardhall.engine.schemas import Schema, name_in
from cardhall.layout import Gesture, Layout
from cardhall.layout.parts import Part
from cardhall.protocol.encodings import BY_SUBPROTOCOL
from cardhall.protocol.frames import Presence, Welcome
from cardhall.protocol.messages import Close, ErrorFrame, Hello, Ping, Pong, Result
from cardhall.protocol.states import SentEvent
from cardhall.web.description.components import Components, info, reference

_ABOUT = (
    "A room's websocket. The HTTP routes are described in `/api/openapi.json`, and each game's moves, views"
    " and events in `/api/games/{game}`. Ignore fields and types of frame that you do not know."
)
_SUMMARIES = {
    "hello": "Comes first, and once. With no token you are a spectator.",
    "ping": "May be sent at any time.",
    "welcome": "Answers `hello` with the state, and the events after `since`.",
    "update": "Tells of an accepted command. Copy every field but `type` and `event` over your state.",
    "result": "Answers a command, after its update. Results come in the order of their commands.",
    "presence": "Says who is connected.",
    "pong": "Answers `ping`.",
    "error": "Refuses a frame that has no usable `id`, or a `hello`.",
}
_DRAWN = {"anyOf": [reference("Layout"), {"type": "null"}], "description": "If `hello` asked for `layouts`."}
_ROOM = "#/channels/room"


def asyncapi() -> dict[str, Any]:
    """All but `servers`, which depends on how the server was reached."""
    components = Components()
    heard = {
        "hello": components.of_request(Hello),
        "ping": components.of_request(Ping),
        **components.commands,
    }
    said = {
        "welcome": components.of(Welcome),
        "update": reference("Update"),
        "result": components.of(Result),
        "presence": components.of(Presence),
        "pong": components.of(Pong),
        "error": components.of(ErrorFrame),
    }
    schemas = _in_draft_7(_schemas(components))
    messages = {
        name: {
            "name": name,
            "summary": _SUMMARIES.get(name, "Gets a `result`."),
            "payload": payload,
        }
        for name, payload in (heard | said).items()
    }
    return {
        "asyncapi": "3.0.0",
        "info": info("cardhall", _ABOUT),
        "defaultContentType": "application/json",
        "channels": {"room": _channel(messages)},
        "operations": {"listen": _operation("receive", heard), "tell": _operation("send", said)},
        "components": {"schemas": schemas},
    }


def _channel(messages: dict[str, Any]) -> dict[str, Any]:
    offer = {"type": "string", "description": f"Any of: {', '.join(BY_SUBPROTOCOL)}. JSON is the default."}
    return {
        "address": "/ws/{room}",
        "description": "The same messages travel as JSON in text frames, or as msgpack in binary ones.",
        "parameters": {"room": {"description": "The room's code."}},
        "bindings": {"ws": {"headers": {"type": "object", "properties": {"Sec-WebSocket-Protocol": offer}}}},
        "x-close-codes": {str(code.value): code.name.lower() for code in Close},
        "messages": messages,
    }


def _operation(action: str, messages: dict[str, Schema]) -> dict[str, Any]:
    return {
        "action": action,
        "summary": f"What the server {action}s.",
        "channel": {"$ref": _ROOM},
        "messages": [{"$ref": f"{_ROOM}/messages/{name}"} for name in messages],
    }


def _schemas(components: Components) -> dict[str, Schema]:
    update = components.of_changes({"type": Literal["update"], "event": SentEvent})
    table, any_part = components.of(Layout), components.of(Part)
    added = components.of_fields({"gestures": list[Gesture], "teams": list[int], "hints": bool}, [])
    parts = [components.of(kind) for kind in _descendants(Part)]
    schemas = components.finish()
    schemas[name_in(any_part)] = {"oneOf": parts}
    schemas[name_in(table)]["properties"] |= added["properties"]
    update["properties"]["layout"] = schemas["RoomState"]["properties"]["layout"] = _DRAWN
    return schemas | {"Update": update}


def _descendants(kind: type[Part]) -> list[type[Part]]:
    ours = [each for each in kind.__subclasses__() if each.__module__ == kind.__module__]
    return [found for each in ours for found in (each, *_descendants(each))]


def _in_draft_7(schema: Any) -> Any:
    """AsyncAPI's older dialect writes tuples otherwise, and has a `discriminator` of its own."""
    if isinstance(schema, list):
        return [_in_draft_7(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    older = {key: _in_draft_7(value) for key, value in schema.items() if key != "discriminator"}
    if "prefixItems" in older:
        older["additionalItems"], older["items"] = older.get("items", True), older.pop("prefixItems")
    return older
