"""What the server says on a socket, apart from results. An `update` is fields of the state and an event."""

from typing import Literal, NotRequired, TypedDict

from msgspec import Struct

from cardhall.protocol.states import RoomState, SentEvent


class Live(Struct):
    t: int
    now: int
    credited_ms: int


class Welcome(Struct, tag="welcome"):
    state: RoomState
    events: list[SentEvent]
    live: Live


class Presence(TypedDict):
    type: Literal["presence"]
    players: list[str]
    spectators: int
    host_gone: NotRequired[bool]
