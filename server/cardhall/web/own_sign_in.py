"""An embedder's own sign-in, kept from being used by another site's page."""

from collections.abc import Awaitable, Callable

from starlette.requests import HTTPConnection

from cardhall.limiter import Limiter
from cardhall.lobby.lobby import Lobby
from cardhall.protocol.errors import Forbidden
from cardhall.protocol.messages import APP, Player
from cardhall.storage.page_origins import PageOriginStore
from cardhall.web.origins import Origins, foreign_origin, is_own_page, names_hall, origin_of, without_cookies

Authenticate = Callable[[str | None, HTTPConnection], Awaitable[Player | None]]
"""An embedder's own sign-in: given the token, if any, and the request, says who this is."""

PLACEHOLDER = "-"
"""What the page holds for a token when a cookie signs it in."""


class OwnSignIn:
    def __init__(self, authenticate: Authenticate, origins: Origins, writes: Limiter) -> None:
        self._authenticate = authenticate
        self._origins = origins
        self._writes = writes

    async def identify(self, lobby: Lobby, token: str | None, connection: HTTPConnection) -> Player | None:
        player = await self._authenticate(token, connection)
        if player is None:
            return None
        if player.player == APP.player:
            raise Forbidden(f"The id {APP.player!r} is the hall's own.")
        if self._origins.is_foreign(connection) and not (
            await _opened_page_there(lobby, player, connection)
            or await self._by_token_alone(player, token, connection)
        ):
            raise foreign_origin(connection)
        return await lobby.players.let_in(player)

    async def note_page(self, lobby: Lobby, player: Player, request: HTTPConnection) -> None:
        """Behind a proxy that rewrites `Host`, a socket cannot show that it is our page's, but a request can.

        It is noted for this player alone, since a program can claim any origin.
        """
        origin, now = origin_of(request), lobby.services.clock.wall_ms()
        if origin is None or names_hall(request) or not is_own_page(request):
            return
        seen = PageOriginStore(lobby.services.journal)
        if not await seen.is_fresh(player.player, origin, now):
            self._writes.charge(player.player)
            await seen.add(player.player, origin, now)

    async def _by_token_alone(self, player: Player, token: str | None, connection: HTTPConnection) -> bool:
        if not token or token == PLACEHOLDER:
            return False
        bare = without_cookies(connection)
        # Middleware or a proxy may have read the cookie already, so it must also fail with no token.
        return await self._authenticate(token, bare) == player and not await self._authenticate(None, bare)


async def _opened_page_there(lobby: Lobby, player: Player, connection: HTTPConnection) -> bool:
    origin, services = origin_of(connection), lobby.services
    if origin is None or "Sec-Fetch-Site" in connection.headers:
        return False
    return await PageOriginStore(services.journal).has(player.player, origin, services.clock.wall_ms())
