"""An async client that reconnects and resends by itself. docs/client.md is its manual."""

from cardhall.client.address import Address
from cardhall.client.api import Client
from cardhall.client.connection import RoomConnection, connect_room
from cardhall.client.errors import ClientError, HistoryLost, LinkLost, ServerUnreachable
from cardhall.client.link import Link, OpenLink
from cardhall.client.session import Json, Result, SentCommand
from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.protocol.errors import Refusal

__all__ = [
    "JSON",
    "MSGPACK",
    "Address",
    "Client",
    "ClientError",
    "HistoryLost",
    "Json",
    "Link",
    "LinkLost",
    "OpenLink",
    "Refusal",
    "Result",
    "RoomConnection",
    "SentCommand",
    "ServerUnreachable",
    "connect_room",
]
