"""The HTTP routes for tournaments."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.routing import Route

from cardhall.lobby.lobby import position_after
from cardhall.protocol import limits
from cardhall.protocol.errors import (
    DamagedRoom,
    Forbidden,
    GameError,
    IdReused,
    NoSuchGame,
    NoSuchTournament,
    RateLimited,
    TooLarge,
    WrongStatus,
)
from cardhall.protocol.messages import Count, Player
from cardhall.protocol.tournaments import (
    NewTournament,
    Participation,
    TournamentCommand,
    TournamentList,
    TournamentState,
)
from cardhall.tournaments.service import tournament_code
from cardhall.tournaments.spreadsheet import standings_csv
from cardhall.web.addresses import address_of
from cardhall.web.api import Page
from cardhall.web.long_polls import waits_of
from cardhall.web.operations import Body, Operation
from cardhall.web.replies import Created, Csv, Reply
from cardhall.web.site import Site


class Waiting(Struct):
    after: Annotated[Count, Meta(description="A `version`. The answer waits a while for another.")] | None = (
        None
    )


class FromRound(Waiting):
    from_round: Annotated[Count, Meta(description="Leaves earlier rounds out of `pairings`.")] = 1


class TournamentApi:
    def __init__(self, site: Site) -> None:
        self._site = site

    def routes(self) -> list[Route]:
        one, finding = (
            "/api/tournaments/{tournament}",
            [NoSuchTournament, DamagedRoom, Forbidden, RateLimited],
        )
        making = [NoSuchGame, GameError, Forbidden, RateLimited, IdReused]
        changing = [*finding, NoSuchGame, WrongStatus, TooLarge, IdReused]
        return [
            Operation("POST", "/api/tournaments", self.create_tournament, token="needed", refuses=making),
            Operation("GET", one, self.get_tournament, token="optional", refuses=finding),
            Operation("GET", f"{one}/me", self.get_participation, token="needed", refuses=finding),
            Operation("POST", f"{one}/commands", self.command_tournament, token="needed", refuses=changing),
            Operation("GET", f"{one}/standings.csv", self.get_standings, token="optional", refuses=finding),
            Operation("GET", "/api/me/tournaments", self.list_my_tournaments, token="needed"),
        ]

    async def create_tournament(
        self, request: Request, body: Body[NewTournament]
    ) -> Created[TournamentState]:
        """Makes a tournament, of which you are the organiser."""
        organiser, lobby, address = await self._site.player(request), self._site.lobby, address_of(request)
        asked = await body.read("a tournament's settings")
        with lobby.in_time():
            await lobby.access.check_new_tournament(organiser, asked)
            charge = partial(self._site.rates.new_tournaments.charge, address)
            code = await lobby.tournaments.make(organiser, asked, charge)
            self._site.addresses.note_visit(address, visit_to(code))
            return Created(await lobby.tournaments.state(code, organiser.player))

    async def get_tournament(self, request: Request, query: FromRound) -> Reply[TournamentState]:
        """Gives a tournament's standings, rounds and tables."""
        viewer = await self._site.viewer(request)
        player = viewer.player if viewer else None
        async with self._visiting(request, viewer, query.after) as code:
            return Reply(await self._site.lobby.tournaments.state(code, player, query.from_round))

    async def get_participation(self, request: Request, query: Waiting) -> Reply[Participation]:
        """Gives your own standing in a tournament, and the room where you should be now."""
        player = await self._site.player(request)
        async with self._visiting(request, player, query.after) as code:
            return Reply(await self._site.lobby.tournaments.participation(code, player.player))

    async def command_tournament(
        self, request: Request, body: Body[TournamentCommand]
    ) -> Reply[TournamentState]:
        """Joins or leaves a tournament, or as its organiser starts, changes or ends it."""
        player, lobby = await self._site.player(request), self._site.lobby
        command = await body.read("a command to a tournament")
        async with self._visiting(request, player) as code:
            await lobby.access.check_tournament_command(
                player, await lobby.tournaments.outline(code), command
            )
            await lobby.tournaments.submit(code, player, command)
            return Reply(await lobby.tournaments.state(code, player.player))

    async def get_standings(self, request: Request) -> Csv:
        """Gives a tournament's standings as a spreadsheet."""
        async with self._visiting(request, await self._site.viewer(request)) as code:
            sheet = standings_csv(await self._site.lobby.tournaments.state(code, None))
        disposition = f'attachment; filename="standings-{code}.csv"'
        return Csv(sheet, headers={"Cache-Control": "no-store", "Content-Disposition": disposition})

    async def list_my_tournaments(self, request: Request, query: Page) -> Reply[TournamentList]:
        """Lists the tournaments that you have made or joined."""
        player, lobby = await self._site.player(request), self._site.lobby
        with lobby.in_time():
            return Reply(await lobby.tournaments.list_for(player.player, position_after(query.after)))

    @asynccontextmanager
    async def _visiting(
        self, request: Request, viewer: Player | None, after: int | None = None
    ) -> AsyncIterator[str]:
        """Gives the code, once the tournament may be seen and is no longer at version `after`."""
        site, lobby, address = self._site, self._site.lobby, address_of(request)
        code = tournament_code(request.path_params["tournament"])
        with site.addresses.guessing(address, visit_to(code)), lobby.in_time():
            outline = await lobby.tournaments.outline(code)
            await lobby.access.check_following(viewer, outline)
        if after == outline.version:
            if not (place := site.addresses.take_socket(address)):
                raise site.addresses.too_many_sockets()
            try:
                with waits_of(request.scope).up_to():
                    await lobby.tournaments.changed_from(code, after, 1000 * limits.TOURNAMENT_POLL_S)
            finally:
                site.addresses.give_back(place)
        with lobby.in_time():
            yield code


def visit_to(code: str) -> str:
    """A room may have the same code."""
    return f"t/{code}"
