"""A websocket that hands each message straight to a callback.

With a task, a queue and a Python parser for every socket, the generator would mostly be timing itself.
"""

from collections.abc import Callable

from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from cardhall.client.errors import LinkLost
from cardhall.protocol import limits
from cardhall.protocol.encodings import Encoding

_DATA = (WSMsgType.BINARY, WSMsgType.TEXT, WSMsgType.CONTINUATION)
_READ_BUFFER_BYTES = 4 * limits.KIB
_HANDSHAKE_S = 60


class CallbackSocket(WSListener):
    """Says `hello` once open. `on_failure` hears of its loss, and of anything that `on_message` raises."""

    _transport: WSTransport

    def __init__(
        self,
        url: str,
        encoding: Encoding,
        hello: object,
        on_message: Callable[[bytes], None],
        on_failure: Callable[[Exception], None],
    ) -> None:
        self._url = url
        self._encoding = encoding
        self._kind = WSMsgType.BINARY if encoding.binary else WSMsgType.TEXT
        self._hello = hello
        self._on_message = on_message
        self._on_failure = on_failure
        self._message = b""

    async def open(self) -> None:
        try:
            await ws_connect(
                lambda: self,
                self._url,
                extra_headers={"Sec-WebSocket-Protocol": self._encoding.subprotocol},
                websocket_handshake_timeout=_HANDSHAKE_S,
                max_redirects=0,
                read_buffer_init_size=_READ_BUFFER_BYTES,
                use_aiofastnet=False,
            )
        except (OSError, WSError) as error:
            raise LinkLost(f"Could not open a socket to {self._url}: {error}") from error

    def send(self, message: object) -> None:
        self._transport.send(self._kind, self._encoding.encode(message))

    def close(self) -> None:
        self._transport.disconnect()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        self.send(self._hello)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        try:
            if frame.msg_type in _DATA:
                self._message += frame.get_payload_as_bytes()
                if frame.fin:
                    message, self._message = self._message, b""
                    self._on_message(message)
            elif frame.msg_type == WSMsgType.CLOSE:
                raise LinkLost(f"The server closed a socket with code {frame.get_close_code():d}.")
        except Exception as error:
            self._on_failure(error)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._on_failure(LinkLost("The server closed a socket, and gave no reason."))
