"""The HTTP routes for players and rooms."""

from functools import partial
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.routing import Route

from cardhall.engine.commands.base import Command
from cardhall.lobby.rooms import OneAnswer
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import (
    Forbidden,
    GameError,
    IdReused,
    NoSuchGame,
    NotSeated,
    NotYourTurn,
    RateLimited,
)
from cardhall.protocol.messages import MatchWanted, NewPlayer, NewRoom, Player, Result, clean_name
from cardhall.protocol.reading import convert
from cardhall.protocol.replies import Hint, Identity, Leaderboard, RoomList
from cardhall.protocol.states import RoomState
from cardhall.rooms.requests import read_request, request_from
from cardhall.storage.rooms import Part
from cardhall.web.addresses import address_of
from cardhall.web.cookie import cookie_route
from cardhall.web.devices import device_routes
from cardhall.web.http import body_of, token_of
from cardhall.web.offers import offers_route
from cardhall.web.operations import Body, Operation
from cardhall.web.own_sign_in import PLACEHOLDER
from cardhall.web.replies import Created, Reply
from cardhall.web.site import Site

_Position = Annotated[
    str, Meta(description="The `next` of the page before.", extra_json_schema={"pattern": "^[0-9]{0,18}$"})
]


class Page(Struct):
    after: _Position | None = None


class PublicRooms(Page):
    only: Literal["unfinished", "finished"] | None = None


class OwnRooms(Page):
    only: Part | None = None


class Api:
    def __init__(self, site: Site) -> None:
        self._site = site

    def routes(self) -> list[Route]:
        making = [NoSuchGame, GameError, RateLimited]
        return [
            Operation("POST", "/api/rooms/{room}/commands", self.send_command, token="needed"),
            Operation("GET", "/api/rooms/{room}", self.get_room, token="optional"),
            Operation(
                "GET",
                "/api/rooms/{room}/hint",
                self.get_hint,
                token="needed",
                refuses=[NotSeated, NotYourTurn],
            ),
            Operation("GET", "/api/rooms", self.list_public_rooms, token="optional"),
            Operation("POST", "/api/rooms", self.create_room, token="needed", refuses=[*making, IdReused]),
            Operation("POST", "/api/match", self.find_match, token="needed", refuses=making),
            Operation("POST", "/api/players", self.create_player, token="optional", refuses=[RateLimited]),
            Operation("GET", "/api/me", self.get_me, token="needed"),
            Operation("PATCH", "/api/me", self.rename, token="needed", refuses=[RateLimited]),
            Operation("GET", "/api/me/rooms", self.list_my_rooms, token="needed"),
            Operation("GET", "/api/games/{game}/ratings", self.list_ratings),
            *device_routes(self._site),
            cookie_route(self._site),
            offers_route(self._site),
        ]

    async def create_player(self, request: Request, body: Body[NewPlayer]) -> Created[Identity]:
        """Makes a player. Where the site has its own sign-in, it gives the one who is signed in."""
        asked = await body.read("a new player")
        if self._site.own_sign_in:
            # The embedder's sign-in decides who this is. The page needs some token to hold.
            player = await self._site.player(request)
            await self._site.note_page(player, request)
            return Created(Identity.of(player, token_of(request) or PLACEHOLDER))
        name = clean_name(asked.name)
        self._site.rates.new_players.charge(address_of(request))
        with self._site.lobby.in_time():
            player, token = await self._site.lobby.players.create(name, asked.bot)
        return Created(Identity.of(player, token))

    async def get_me(self, request: Request) -> Reply[Player]:
        """Says whose token this is."""
        return Reply(await self._site.player(request))

    async def rename(self, request: Request, body: Body[NewPlayer]) -> Reply[Player]:
        """Changes your name. Rooms that you join from now on show it."""
        player = await self._site.player(request)
        asked = await body.read("a new name")
        if self._site.own_sign_in:
            raise Forbidden("Your name comes from this site's own sign-in.")
        renamed = replace(player, name=clean_name(asked.name))
        self._site.rates.own_changes.charge(player.player)
        with self._site.lobby.in_time():
            return Reply(await self._site.lobby.players.remember(renamed))

    async def list_my_rooms(self, request: Request, query: OwnRooms) -> Reply[RoomList]:
        """Lists the rooms that you host, or where you have a seat."""
        player, lobby = await self._site.player(request), self._site.lobby
        with lobby.in_time():
            return Reply(await lobby.list_rooms(player.player, query.after, query.only))

    async def list_public_rooms(self, request: Request, query: PublicRooms) -> Reply[RoomList]:
        """Lists the public rooms."""
        viewer = await self._site.asker(request)
        with self._site.lobby.in_time():
            return Reply(await self._site.lobby.list_rooms(None, query.after, query.only, viewer))

    async def create_room(self, request: Request, body: Body[NewRoom]) -> Created[RoomState]:
        """Makes a room. You are its host, and have no seat until you `join`."""
        host, lobby = await self._site.player(request), self._site.lobby
        settings = await body.message()
        asked: NewRoom = convert(settings, NewRoom, "a room's settings")
        with lobby.in_time():
            await lobby.access.check_new_room(host, "request", asked.game, asked)
            code = await lobby.maker.make(
                host, settings, partial(self._site.rates.new_rooms.charge, address_of(request))
            )
            return Created(await self._site.new_rooms_state(request, code, host))

    async def find_match(self, request: Request, body: Body[MatchWanted]) -> Reply[RoomState]:
        """Gives the room where those who seek this game meet. `join` it, and ask again on `room_full`."""
        seeker, lobby = await self._site.player(request), self._site.lobby
        wanted = await body.read("a match to look for")
        charge = partial(self._site.rates.new_rooms.charge, address_of(request))
        with lobby.in_time():
            await lobby.access.check_new_room(seeker, "match", wanted.game, wanted)
            code = await lobby.matchmaker.find(seeker, wanted, charge)
            return Reply(await self._site.new_rooms_state(request, code, seeker))

    async def get_room(self, request: Request) -> Reply[RoomState]:
        """Gives a room's state, as you or a spectator see it."""
        viewer, lobby = await self._site.viewer(request), self._site.lobby
        await self._site.vouch(request, viewer)
        with self._site.visiting(request) as code, lobby.in_time():
            await lobby.access.check_watching(viewer, code)
            return Reply(await lobby.rooms.state_json(code, viewer.player if viewer else None))

    async def send_command(self, request: Request, body: Body[Command]) -> Reply[Result]:
        """Sends a command. Its result comes with 200, even if that is a refusal."""
        player, sender = await self._site.player(request), OneAnswer()
        command = read_request(await body_of(request), JSON, player, sender)
        if isinstance(command, dict):
            command = request_from(command, player, sender)
        await self._site.vouch(request, player)
        with self._site.visiting(request) as code:
            await self._site.check_command(player, code, command)
            return Reply(await self._site.lobby.submit(code, command))

    async def get_hint(self, request: Request) -> Reply[Hint]:
        """Suggests a move, on your turn in a room that gives hints."""
        player, room = await self._site.player(request), request.path_params["room"]
        await self._site.addresses.charge_hint(self._site.lobby, address_of(request), room, player)
        await self._site.vouch(request, player)
        with self._site.visiting(request) as code, self._site.lobby.in_time():
            return Reply(cast(Hint, await self._site.lobby.rooms.hint(code, player.player)))

    async def list_ratings(self, request: Request, query: Page) -> Reply[Leaderboard]:
        """Lists a game's ratings."""
        with self._site.lobby.in_time():
            return Reply(await self._site.lobby.leaderboard(request.path_params["game"], query.after))
