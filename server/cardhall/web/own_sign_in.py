"""An embedder's own sign-in, kept from being used by another site's page."""

from collections.abc import Awaitable, Callable
from hashlib import sha256

from starlette.requests import HTTPConnection

from cardhall.limiter import Limiter
from cardhall.lobby.lobby import Lobby
from cardhall.protocol.errors import Forbidden, Unauthorized
from cardhall.protocol.messages import APP, Player
from cardhall.storage.page_origins import PageOriginStore
from cardhall.web.origins import Origins, foreign_origin, is_own_page, names_hall, origin_of, without_cookies

Authenticate = Callable[[str | None, HTTPConnection], Awaitable[Player | None]]
"""An embedder's own sign-in: given the token, if any, and the request, says who this is."""

PLACEHOLDER = "-"
"""What `authenticate` is given for a token when a cookie signs the page in."""
_PAGE_TOKEN = "-page-of-"


def page_token(player: Player) -> str:
    """It proves nothing. It says whom the page is showing, so that it never acts as whoever signs in next."""
    return _PAGE_TOKEN + sha256(player.player.encode(errors="replace")).hexdigest()[:16]


def signed_out() -> Unauthorized:
    return Unauthorized("You are not signed in to this site.")


class OwnSignIn:
    def __init__(self, authenticate: Authenticate, origins: Origins, writes: Limiter) -> None:
        self._authenticate = authenticate
        self._origins = origins
        self._writes = writes

    async def identify(self, lobby: Lobby, token: str | None, connection: HTTPConnection) -> Player | None:
        expected = token if token and token.startswith(_PAGE_TOKEN) else None
        token = PLACEHOLDER if expected else token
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
        if expected and expected != page_token(player):
            raise Unauthorized("Someone else has signed in since this page was opened.")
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
