"""What the routes share: the running lobby, who is asking, and the rate limits."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from starlette.requests import HTTPConnection, Request

from cardhall.clock import Clock
from cardhall.engine import Registry
from cardhall.engine.commands.moves import MakeMove
from cardhall.engine.commands.rematch import Rematch
from cardhall.lobby.lobby import Lobby
from cardhall.protocol.errors import BadRequest, Unauthorized, Unavailable
from cardhall.protocol.limits import Limits
from cardhall.protocol.messages import Player
from cardhall.rooms.requests import Request as CommandRequest
from cardhall.web.addresses import Addresses, address_of
from cardhall.web.branding import Branding, check_link
from cardhall.web.http import no_token, token_of
from cardhall.web.origins import Origins
from cardhall.web.own_sign_in import Authenticate as Authenticate
from cardhall.web.own_sign_in import OwnSignIn, signed_out
from cardhall.web.rates import Rates
from cardhall.web.sign_outs import SignOuts


class Site:
    def __init__(
        self,
        games: Registry,
        limits: Limits,
        clock: Clock,
        rate_limits: bool,
        authenticate: Authenticate | None,
        allowed_origins: Iterable[str],
        metrics_token: str | None,
        branding: Branding,
        sign_in_url: str | None,
    ) -> None:
        if sign_in_url is not None:
            check_link(sign_in_url, "`sign_in_url`")
            if authenticate is None:
                raise BadRequest("`sign_in_url` needs `authenticate`, which says who has signed in there.")
        self.branding = branding
        self.sign_in_url = sign_in_url
        self.games = games
        self.limits = limits
        self.clock = clock
        self.origins = Origins(allowed_origins)
        self.metrics_token = metrics_token
        self.running: Lobby | None = None

        self.rates = Rates(limits, clock, on=rate_limits)
        self.addresses = Addresses(self.rates, limits.sockets_an_address)
        self.own_sign_in = (
            OwnSignIn(authenticate, self.origins, self.rates.own_changes) if authenticate else None
        )
        self.sign_outs = SignOuts()

    @property
    def lobby(self) -> Lobby:
        if self.running is None:
            raise Unavailable("The hall is not running. If it is mounted, enter it in your lifespan.")
        return self.running

    @contextmanager
    def visiting(self, request: Request) -> Iterator[str]:
        """Gives the code of the room that a request names."""
        with self.addresses.visiting(address_of(request), request.path_params["room"]) as code:
            yield code

    async def vouch(self, request: Request, player: Player | None) -> None:
        """Before `visiting`, so that others' wrong codes do not keep a player from their own room."""
        await self.addresses.vouch(self.lobby, address_of(request), request.path_params["room"], player)

    async def new_rooms_state(self, request: Request, code: str, host: Player) -> bytes:
        self.addresses.note_visit(address_of(request), code)
        return await self.lobby.rooms.state_json(code, host.player)

    async def identify(self, token: str | None, connection: HTTPConnection) -> Player | None:
        """The player, or None for a spectator. A token that is not known is refused."""
        if self.own_sign_in is None:
            return None if token is None else await self.lobby.players.with_token(token)
        if player := await self.own_sign_in.identify(self.lobby, token, connection):
            return player
        if token is not None:
            raise signed_out()
        return None

    async def note_page(self, player: Player, request: Request) -> None:
        if self.own_sign_in:
            with self.lobby.in_time():
                await self.own_sign_in.note_page(self.lobby, player, request)

    async def viewer(self, request: Request) -> Player | None:
        with self.lobby.in_time():
            return await self.identify(token_of(request), request)

    async def asker(self, request: Request) -> Player | None:
        """Who `authorize` is asked about, on a route that needs no token. A stale one counts as none."""
        with suppress(Unauthorized):
            return await self.viewer(request) if self.lobby.access.on else None
        return None

    async def check_command(self, player: Player, code: str, request: CommandRequest) -> None:
        """One that comes with no socket, and so with no check on watching. A move needs a seat anyway."""
        access = self.lobby.access
        if access.on and not isinstance(request.command, MakeMove):
            with self.lobby.in_time():
                await access.check_watching(player, code)
                if isinstance(request.command, Rematch):
                    await access.check_rematch(player, code, request.command)

    async def player(self, request: Request) -> Player:
        if player := await self.viewer(request):
            return player
        raise signed_out() if self.own_sign_in else no_token()
