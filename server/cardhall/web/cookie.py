"""The cookie that keeps a browser's player when the page's own storage is erased. One route reads it."""

from contextlib import suppress

from starlette.requests import Request
from starlette.routing import Route

from cardhall.protocol.errors import RateLimited, Unauthorized
from cardhall.protocol.messages import Player
from cardhall.protocol.replies import BrowserSession, Identity
from cardhall.web.http import token_of
from cardhall.web.operations import Operation
from cardhall.web.origins import foreign_origin, origin_of, port_of
from cardhall.web.own_sign_in import PLACEHOLDER, page_token
from cardhall.web.replies import Reply
from cardhall.web.site import Site

_LASTS_S = 400 * 86_400  # The most that browsers allow. Each visit starts it again.


def cookie_route(site: Site) -> Route:
    async def holder_of(token: str | None, request: Request) -> Player | None:
        with suppress(Unauthorized), site.lobby.in_time():
            return await site.identify(token, request)
        return None

    async def by_own_sign_in(request: Request) -> Reply[BrowserSession]:
        token = token_of(request)
        if player := await holder_of(token, request):
            await site.note_page(player, request)
        return _identity(player, token or (page_token(player) if player else PLACEHOLDER))

    async def keep_session(request: Request) -> Reply[BrowserSession]:
        """Says whom the token or else the cookie signs in, and sets the cookie. The page uses it."""
        if site.own_sign_in:
            return await by_own_sign_in(request)
        if site.origins.is_foreign(request):
            raise foreign_origin(request)
        origin = origin_of(request) or f"{request.scope['scheme']}://{request.headers.get('Host')}"
        secure = origin.startswith("https:")
        # Browsers share a host's cookies among its ports.
        name = f"{'__Secure-' if secure else ''}cardhall-{port_of(origin)}"
        for token in filter(None, (token_of(request), request.cookies.get(name))):
            if player := await holder_of(token, request):
                response = _identity(player, token)
                # With no path it goes to this route's folder alone, under whatever prefix the browser sees.
                response.set_cookie(
                    name, token, _LASTS_S, path=None, secure=secure, httponly=True, samesite="strict"
                )
                return response
        return Reply(BrowserSession(None))

    return Operation("POST", "/api/browser/session", keep_session, token="optional", refuses=[RateLimited])


def _identity(player: Player | None, token: str) -> Reply[BrowserSession]:
    return Reply(BrowserSession(Identity.of(player, token) if player else None))
