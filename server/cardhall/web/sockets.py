"""The websocket endpoint."""

from functools import partial

import anyio
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from cardhall.protocol.encodings import BY_SUBPROTOCOL, JSON
from cardhall.protocol.messages import Close
from cardhall.web.addresses import address_of
from cardhall.web.links import DIRECT_LINK, AsgiLink, Link
from cardhall.web.session import Session
from cardhall.web.site import Site

_NORMAL_CLOSE = 1000


def socket_route(site: Site) -> WebSocketRoute:
    async def endpoint(socket: WebSocket) -> None:
        agreed = next((name for name in socket.scope.get("subprotocols", ()) if name in BY_SUBPROTOCOL), None)
        await socket.accept(agreed)
        if site.running is None:
            await socket.close(Close.TRY_AGAIN)
            return

        async def converse(link: Link) -> None:
            encoding = BY_SUBPROTOCOL[agreed] if agreed else JSON
            session = Session(site.lobby, link, encoding, partial(site.identify, connection=socket))
            try:
                await session.run(socket.path_params["room"], address_of(socket), site.addresses)
            finally:
                link.close(_NORMAL_CLOSE)

        if direct := (socket.scope.get("extensions") or {}).get(DIRECT_LINK):
            await converse(direct["open"]())
            return
        link = AsgiLink(socket)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(converse, link)
            await link.send_until_closed()
            tasks.cancel_scope.cancel()

    return WebSocketRoute("/ws/{room}", endpoint)
