"""A link is one websocket's life. Tests and simulations may bring links of their own."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Protocol

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.typing import Subprotocol

from cardhall.client.address import is_loopback
from cardhall.client.errors import ClientError, LinkLost
from cardhall.protocol.encodings import Encoding

_LARGEST_FRAME = 64 * 2**20  # A welcome may carry a long room's whole log.
_CLOSE_TIMEOUT_S = 1


class Link(Protocol):
    """Carries whole frames. Both methods raise `LinkLost` once it has ended."""

    async def send(self, frame: bytes) -> None: ...

    async def receive(self) -> bytes: ...


OpenLink = Callable[[str, Encoding], AbstractAsyncContextManager[Link]]
"""Opens a link to a URL, or raises `LinkLost` if a later try might work."""


@asynccontextmanager
async def open_websocket(url: str, encoding: Encoding) -> AsyncIterator[Link]:
    with _as_link_lost():
        try:
            socket = await connect(
                url,
                subprotocols=[Subprotocol(encoding.subprotocol)],
                compression=None,
                proxy=None if is_loopback(url) else True,
                max_size=_LARGEST_FRAME,
                close_timeout=_CLOSE_TIMEOUT_S,
            )
        except InvalidStatus as rejection:
            status = rejection.response.status_code
            if status >= 500 or status == 429:
                raise
            raise ClientError(
                f"{url} answered HTTP {status}, not with a websocket. "
                "Check the address, and that any proxy passes the upgrade headers on."
            ) from None
    try:
        yield _WebSocketLink(socket, text=not encoding.binary)
    except BaseException:
        socket.transport.abort()  # A broken link would only make the closing handshake time out.
        raise
    await socket.close()


class _WebSocketLink:
    def __init__(self, socket: ClientConnection, *, text: bool) -> None:
        self._socket = socket
        self._text = text

    async def send(self, frame: bytes) -> None:
        with _as_link_lost():
            await self._socket.send(frame, text=self._text)

    async def receive(self) -> bytes:
        with _as_link_lost():
            return await self._socket.recv(decode=False)


@contextmanager
def _as_link_lost() -> Iterator[None]:
    try:
        yield
    except ConnectionClosed as closed:
        raise LinkLost(str(closed), closed.rcvd.code if closed.rcvd else None) from closed
    except (OSError, EOFError, InvalidHandshake) as error:
        raise LinkLost(str(error) or type(error).__name__) from error
