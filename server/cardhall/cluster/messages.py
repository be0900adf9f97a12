"""What nodes say to each other. Two releases talk during a deploy, so only add fields, with defaults."""

from typing import Literal

from msgspec import Struct

from cardhall.protocol.errors import Error
from cardhall.protocol.messages import Player, Result

Question = Literal["state", "record", "hint", "order"]


class _Message(Struct, tag=True, array_like=True):
    """`client` is the relaying node's number for one socket or one HTTP request."""


# From the relaying node, where the client is, to the room's owner.


class Subscribe(_Message):
    client: int
    room: str
    player: str | None
    binary: bool
    since: int | None
    layouts: bool


class Unsubscribe(_Message):
    client: int


class Forward(_Message):
    client: int
    room: str
    player: Player | None
    id: str
    content: bytes
    binary: bool
    malformed: Error | None


class Ask(_Message):
    client: int
    room: str
    player: str | None
    question: Question
    command: bytes = b""
    """Of an `order`, as JSON."""


# From the owner to the relaying node.


class Reply(_Message):
    """To `Ask`, or to `Subscribe`, whose reply is the welcome."""

    client: int
    data: bytes
    error: Error | None = None


class Answer(_Message):
    client: int
    result: Result


class Frame(_Message):
    client: int
    data: bytes


class Broadcast(_Message):
    """One update for all of the relaying node's sockets in a room."""

    room: str
    update: bytes


class Dismiss(_Message):
    client: int


Message = Subscribe | Unsubscribe | Forward | Ask | Reply | Answer | Frame | Broadcast | Dismiss


class Packet(Struct, array_like=True):
    sender: str
    link: str
    to_owner: bool
    number: int | None
    """None says that the link is broken."""
    messages: list[Message]
