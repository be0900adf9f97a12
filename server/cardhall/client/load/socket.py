"""A websocket that hands each frame straight to a callback.

A task and a queue for every socket would cost the load generator about as much CPU as the server spends.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from cardhall.client.errors import LinkLost
from cardhall.protocol.encodings import Encoding

_DATA = (Opcode.BINARY, Opcode.TEXT, Opcode.CONT)


class CallbackSocket(asyncio.Protocol):
    """Says `hello` once open. `on_failure` hears of its loss, and of anything that `on_message` raises."""

    _transport: asyncio.Transport

    def __init__(
        self,
        url: str,
        encoding: Encoding,
        hello: object,
        on_message: Callable[[bytes], None],
        on_failure: Callable[[Exception], None],
    ) -> None:
        self._websocket = ClientProtocol(parse_uri(url), subprotocols=[Subprotocol(encoding.subprotocol)])
        self._encoding = encoding
        self._hello = hello
        self._on_message = on_message
        self._on_failure = on_failure
        self._message = b""

    async def open(self) -> None:
        uri = self._websocket.uri
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: self, uri.host, uri.port, ssl=uri.secure or None
            )
        except OSError as error:
            raise LinkLost(f"Could not open a socket to {uri.host}:{uri.port}: {error}") from error

    def send(self, message: object) -> None:
        send = self._websocket.send_binary if self._encoding.binary else self._websocket.send_text
        send(self._encoding.encode(message))
        self._flush()

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._websocket.send_request(self._websocket.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        try:
            self._websocket.receive_data(data)
            if self._websocket.handshake_exc:
                raise LinkLost(str(self._websocket.handshake_exc))
            for event in self._websocket.events_received():
                if not isinstance(event, Frame):
                    self.send(self._hello)
                elif event.opcode in _DATA:
                    self._message += event.data
                    if event.fin:
                        message, self._message = self._message, b""
                        self._on_message(message)
            self._flush()
        except Exception as error:
            self._on_failure(error)

    def connection_lost(self, exc: Exception | None) -> None:
        cause = self._websocket.close_rcvd or exc or "no reason given"
        self._on_failure(LinkLost(f"The server closed a socket: {cause}"))

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if data:
                self._transport.write(data)
            else:
                self._transport.close()
