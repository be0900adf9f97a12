"""What the routes share: the running lobby, who is asking, and the rate limits."""

from collections.abc import Awaitable, Callable

from starlette.requests import HTTPConnection, Request

from cardhall.engine import Registry
from cardhall.lobby.lobby import Lobby
from cardhall.protocol.errors import Refusal
from cardhall.protocol.limits import Limits, Rate
from cardhall.protocol.messages import Player
from cardhall.rooms.clock import Clock
from cardhall.web.http import token_of
from cardhall.web.rates import Limiter

Authenticate = Callable[[str | None, HTTPConnection], Awaitable[Player | None]]
"""An embedder's own sign-in: given the token, if any, and the request, says who this is."""


class Site:
    def __init__(
        self,
        games: Registry,
        limits: Limits,
        clock: Clock,
        rate_limits: bool,
        authenticate: Authenticate | None,
    ) -> None:
        self.games = games
        self.limits = limits
        self.clock = clock
        self.authenticate = authenticate
        self.running: Lobby | None = None

        def limiter(rate: Rate, what: str) -> Limiter:
            return Limiter(rate if rate_limits else None, what, clock)

        self.new_players = limiter(limits.new_players, "new players from your address")
        self.new_rooms = limiter(limits.new_rooms, "new rooms from your address")
        self.replays = limiter(limits.replays, "replays and QR codes from your address")

    @property
    def lobby(self) -> Lobby:
        if self.running is None:
            raise Refusal(
                "unavailable", "The hall is not running. If it is mounted, enter it in your lifespan."
            )
        return self.running

    async def identify(self, token: str | None, connection: HTTPConnection) -> Player | None:
        """The player, or None for a spectator. A token that is not known is refused."""
        if self.authenticate is None:
            return None if token is None else await self.lobby.players.with_token(token)
        if player := await self.authenticate(token, connection):
            return await self.lobby.players.remember(player)
        if token is not None:
            raise Refusal("unauthorized", "That token is not known here.")
        return None

    async def viewer(self, request: Request) -> Player | None:
        with self.lobby.in_time():
            return await self.identify(token_of(request), request)

    async def player(self, request: Request) -> Player:
        if player := await self.viewer(request):
            return player
        raise Refusal("unauthorized", "This needs a player's token, as `Authorization: Bearer …`.")
