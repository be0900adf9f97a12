"""uvicorn's websocket protocol, with a way for a room to write straight to the transport.

Parsing, the handshake and pings are uvicorn's. This spares each message a task and an ASGI round trip.
"""

import asyncio
from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import BINARY, TEXT, Frame
from websockets.http11 import Request
from websockets.protocol import State

from cardhall.web.links import CLOSING_GRACE_S, DIRECT_LINK, Message, Shortcut

_FINAL = 0x80
_DATA_OPCODES = (BINARY, TEXT)
_SHUTDOWN_GRACE_S = 2


@lru_cache(maxsize=4096)
def _header(binary: bool, size: int) -> bytes:
    """Of a whole, unmasked frame (RFC 6455, section 5.2)."""
    opcode = _FINAL | (BINARY if binary else TEXT)
    if size < 126:
        return bytes([opcode, size])
    if size < 65536:
        return bytes([opcode, 126]) + size.to_bytes(2)
    return bytes([opcode, 127]) + size.to_bytes(8)


class DirectLink:
    __slots__ = ("_ended", "_inbox", "_protocol", "_reader", "_shortcut", "_transport")

    def __init__(self, protocol: "DirectProtocol") -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self._inbox: list[Message] = []  # Nearly always empty, which a deque is at ten times the size.
        self._reader: asyncio.Future[None] | None = None
        self._shortcut: Shortcut | None = None
        self._ended = False

    def deliver(self, data: bytes, binary: bool) -> None:
        reader = self._reader if self._reader and not self._reader.done() else None
        if reader and self._shortcut and self._shortcut(data, binary):
            return
        self._inbox.append((data, binary))
        if reader:
            reader.set_result(None)
        elif not self._protocol.read_paused:
            # The session is busy, so the rest waits in the sender's own buffers.
            self._protocol.read_paused = True
            self._transport.pause_reading()

    def end(self) -> None:
        self._ended = True
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    async def receive(self, shortcut: Shortcut | None = None) -> Message | None:
        self._shortcut = shortcut
        while not self._inbox:
            if self._ended:
                return None
            self._resume_reading()
            self._reader = self._protocol.loop.create_future()
            await self._reader
        return self._inbox.pop(0)

    def write(self, binary: bool, payload: bytes, following: bytes | None = None) -> int:
        transport = self._transport
        if self._ended or transport.is_closing():
            return 0
        frames = _header(binary, len(payload)) + payload
        transport.write(frames if following is None else frames + _header(binary, len(following)) + following)
        return transport.get_write_buffer_size()

    def close(self, code: int) -> None:
        protocol = self._protocol
        self._inbox.clear()
        self.end()
        if protocol.conn.state is State.OPEN and not self._transport.is_closing():
            protocol.conn.send_close(code)
            self._transport.write(b"".join(protocol.conn.data_to_send()))
            protocol.close_sent = True
            protocol.stop_keepalive()
            self._resume_reading()
        if protocol.close_timer is None and not protocol.disconnected:
            protocol.close_timer = protocol.loop.call_later(CLOSING_GRACE_S, self._transport.abort)

    def _resume_reading(self) -> None:
        if self._protocol.read_paused and not self._transport.is_closing():
            self._protocol.read_paused = False
            self._transport.resume_reading()


class _Unread(asyncio.Queue[Any]):
    """Takes the ASGI messages of sockets that have a link, which hears of the same things itself."""

    def put_nowait(self, item: object) -> None:
        pass


_UNREAD = _Unread()


class DirectProtocol(WebSocketsSansIOProtocol):
    """For uvicorn's `ws=` setting. Other apps on the same server are served as usual."""

    _link: DirectLink | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if self.response.status_code == 101:
            self.scope["extensions"][DIRECT_LINK] = {"open": self._open_link}

    def _open_link(self) -> DirectLink:
        """Called once the socket is accepted. From then on, messages go to the link."""
        link = self._link = DirectLink(self)
        while not self.queue.empty():
            early = self.queue.get_nowait()
            if early["type"] == "websocket.receive":
                data = early.get("bytes")
                link.deliver(str(early.get("text")).encode() if data is None else data, data is not None)
        if self.disconnected or self.transport.is_closing():
            link.end()
        # A quarter of an idle socket's memory is these, which nothing reads again.
        self.queue = _UNREAD
        self.request.headers.clear()
        del self.response
        return link

    def handle_events(self) -> None:
        events = self.conn.events
        # Nearly always one whole message, which needs none of uvicorn's sorting out.
        if self._link and len(events) == 1 and not self.close_sent:
            frame = events[0]
            if type(frame) is Frame and frame.fin and frame.opcode in _DATA_OPCODES:
                events.clear()
                self._link.deliver(bytes(frame.data), frame.opcode is BINARY)
                return
        super().handle_events()

    def send_receive_event_to_app(self) -> None:
        if self._link is None:
            super().send_receive_event_to_app()
            return
        data, self.frames = b"".join(self.frames), []
        if not self.close_sent:
            self._link.deliver(data, self.curr_msg_data_type == "bytes")

    def handle_close(self, event: Frame) -> None:
        super().handle_close(event)
        self._end_link()

    def handle_parser_exception(self) -> None:
        super().handle_parser_exception()
        self._end_link()

    def shutdown(self) -> None:
        # uvicorn would send a second close frame, which raises and stops it closing the other sockets.
        if not self.transport.is_closing():
            super().shutdown()
        if self._link:
            self._link.end()
            self.loop.call_later(_SHUTDOWN_GRACE_S, self.transport.abort)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        if self._link:
            # Closing waits for the backlog to leave, which for a dead peer is for ever.
            self._link.close(1011)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._end_link()

    def _end_link(self) -> None:
        """Not left to `connection_lost`, which never comes while a backlog waits for a stalled peer."""
        if self._link:
            self._link.end()
