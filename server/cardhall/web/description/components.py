"""The named schemas that both descriptions have: commands, events and moves."""

from importlib import metadata
from typing import Annotated, Any, get_type_hints

from msgspec import Meta

from cardhall.engine import Range
from cardhall.engine.commands import PLAYER_COMMANDS
from cardhall.engine.commands.base import THE_APP
from cardhall.engine.commands.moves import rooms_types
from cardhall.engine.schemas import Schema, Schemas, name_in, required_keys
from cardhall.protocol.messages import RequestId
from cardhall.protocol.states import PlayFields, RoomEvent, RoomFields, TimeFields, ViewerFields

PLACE = "#/components/schemas/"

_Flag = Annotated[Any, Meta(description="True, or else the game's own if `game_fields` lists it.")]
_GAME_MOVE = {
    "description": "As the game's `moves` schema says.",
    "type": "object",
    "properties": {"type": {"type": "string"}},
    "required": ["type"],
    "additionalProperties": True,
}


def reference(name: str) -> Schema:
    return {"$ref": PLACE + name}


def info(title: str, description: str) -> dict[str, str]:
    return {"title": title, "version": metadata.version("cardhall"), "description": description}


class Components(Schemas):
    def __init__(self) -> None:
        super().__init__(PLACE)
        over_the_wire = [kind for kind in PLAYER_COMMANDS if kind.senders != THE_APP]
        self.commands = {str(kind.__struct_config__.tag): self.of_request(kind) for kind in over_the_wire}
        self._request_id = self.of(RequestId)
        self._range = self.of(Range)
        self._named: dict[str, Schema] = {
            "Command": {"oneOf": list(self.commands.values())},
            "Event": {"anyOf": [reference("RoomEvent"), reference("GameEvent")]},
            "RoomEvent": self._room_event(),
            "GameEvent": self._game_event(),
            "GameMove": _GAME_MOVE,
            "StateChanges": self.of_changes({}),
        }

    def of_changes(self, added: dict[str, Any]) -> Schema:
        """The fields of the state that an entry may change, and those that are always `added` to them."""
        fields = dict(added)
        for group in (PlayFields, RoomFields, ViewerFields):
            fields |= get_type_hints(group, include_extras=True)
        return self.of_fields(fields, [*added, *required_keys(TimeFields)])

    def finish(self) -> dict[str, Schema]:
        parts = super().finish()
        # A request's id is taken off before the rest is read as a command.
        for command in map(name_in, self.commands.values()):
            parts[command]["properties"]["id"] = self._request_id
            parts[command]["required"].append("id")
        # Which moves there are depends on the room's game.
        parts[name_in(self.commands["move"])]["properties"]["move"] = reference("GameMove")
        base_of_moves = parts[name_in(self._range)]["properties"]["move"]
        del parts[name_in(base_of_moves)]
        base_of_moves |= reference("GameMove")
        assert not parts.keys() & self._named.keys()
        return parts | self._named

    def _room_event(self) -> Schema:
        event = self.of_fields({"seq": int, **get_type_hints(RoomEvent, include_extras=True)}, ["seq"])
        event["properties"]["type"] = {"enum": sorted(map(str, rooms_types()))}
        event["required"].append("type")
        return {"description": "What a command other than a move tells everyone.", **event}

    def _game_event(self) -> Schema:
        fields = {"seq": int, "type": str, "seat": int | None, "timeout": _Flag, "sat_in": _Flag}
        fields |= {"game_fields": list[str], "log_line": str}
        own_word = {"properties": {"type": {"not": {"enum": sorted(map(str, rooms_types()))}}}}
        return {
            "description": "As the game's `events` schema says, with these fields added.",
            **self.of_fields(fields, ["seq", "type", "seat"]),
            "additionalProperties": True,
            "anyOf": [own_word, {"required": ["game_fields"]}],
        }
