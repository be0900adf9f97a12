"""The client's front door: one player's dealings with one server."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import cache
from random import Random, SystemRandom
from typing import Any, Self, TypeVar

import httpx
from msgspec import convert

from cardhall.client.address import Address, is_loopback, path_segment
from cardhall.client.backoff import PATIENCE_S, Backoff
from cardhall.client.connection import RoomConnection, connect_room, random_text, with_id
from cardhall.client.errors import ClientError
from cardhall.client.link import OpenLink, open_websocket
from cardhall.client.replies import read_reply
from cardhall.client.session import Json, Result
from cardhall.protocol.encodings import MSGPACK, Encoding
from cardhall.protocol.errors import Refusal, Unavailable, WrongStatus
from cardhall.protocol.limits import TOURNAMENT_POLL_S

T = TypeVar("T")

_REPLY_TIMEOUT_S = 20
_FIRST_CONTACT_S = 3  # An address that has never answered is more likely mistyped than restarting.
_WORTH_RETRYING = {502, 503, 504}
_KEEP_ALIVE_S = 2  # Well under the server's 5 s, or a request may race the closing of an idle connection.

_shared_tls_context = cache(httpx.create_ssl_context)  # Loading certificates takes tens of milliseconds.


class Client:
    """`url` is a server's address or an invite link. With no token, the client is a spectator.

    Every request is safe to repeat, and is repeated for up to `patience_s` while the server is away.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience_s: float = PATIENCE_S,
        open_link: OpenLink = open_websocket,
        transport: httpx.AsyncBaseTransport | None = None,
        rng: Random | None = None,
    ) -> None:
        self.address = Address.parse(url)
        self.token = token
        self._patience_s = patience_s
        self._open_link = open_link
        self._rng = rng or SystemRandom()
        self._has_answered = False
        self._realtime_games: set[str] | None = None
        self._http = httpx.AsyncClient(
            transport=transport,
            limits=httpx.Limits(keepalive_expiry=_KEEP_ALIVE_S),
            trust_env=not is_loopback(self.address.base),
            verify=_shared_tls_context(),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def sign_up(self, name: str, *, bot: bool = False) -> Json:
        """Makes a player, and acts as them from now on. Keep `token` to be them again."""
        player = await self.request("POST", "api/players", {"name": name, "bot": bot})
        self.token = player["token"]
        return player

    async def me(self) -> Json:
        return await self.request("GET", "api/me")

    async def games(self) -> list[Json]:
        return list((await self.request("GET", "api/games"))["games"])

    async def game(self, game: str) -> Json:
        return await self.request("GET", f"api/games/{path_segment(game)}")

    async def create_room(self, game: str, seats: int, **settings: Any) -> Json:
        """The new room's state. The request has an id, so a retry cannot make a second room."""
        body = {"game": game, "seats": seats, "id": random_text(self._rng), **settings}
        return await self.request("POST", "api/rooms", body)

    async def rooms(self, *, mine: bool = False) -> AsyncIterator[Json]:
        """The public rooms or this player's own, newest first, fetched a page at a time."""
        query: Json = {}
        while True:
            page = await self.request("GET", "api/me/rooms" if mine else "api/rooms", query=query)
            for room in page["rooms"]:
                yield room
            if page["next"] is None:
                return
            query = {"after": page["next"]}

    async def state(self, room: str | None = None) -> Json:
        return await self.request("GET", self._room_path(room))

    async def record(self, room: str | None = None) -> Json:
        return await self.request("GET", f"{self._room_path(room)}/record")

    async def submit(self, room: str, command: Mapping[str, Any]) -> Result:
        """One command over HTTP, with no connection. Returns its result, accepted or refused."""
        path = f"{self._room_path(room)}/commands"
        return convert(await self.request("POST", path, with_id(command, self._rng)), Result)

    async def create_tournament(self, game: str, **settings: Any) -> Json:
        """The new tournament's state. This player is its organiser."""
        return await self.request(
            "POST", "api/tournaments", {"game": game, "id": random_text(self._rng), **settings}
        )

    async def tournament(self, code: str | None = None, *, after: int | None = None) -> Json:
        """Its state. With `after`, the server first waits a while for another `version` than that."""
        return await self._poll(self._tournament_path(code), after)

    async def participation(self, code: str | None = None, *, after: int | None = None) -> Json:
        """The `me` of its state."""
        return await self._poll(f"{self._tournament_path(code)}/me", after)

    async def command_tournament(self, command_type: str, code: str | None = None, /, **fields: Any) -> Json:
        """Returns the tournament's state, or raises `Refusal`."""
        command = with_id({"type": command_type, **fields}, self._rng)
        return await self.request("POST", f"{self._tournament_path(code)}/commands", command)

    async def tournament_rooms(self, code: str | None = None) -> AsyncIterator[str]:
        """Yields each room in which this entrant is to play, until the tournament ends or they leave it."""
        version, played = None, None
        while (me := await self.participation(code, after=version))["status"] in ("open", "running"):
            version, status = me["version"], me["standing"] and me["standing"]["status"]
            if status == "absent":
                with suppress(WrongStatus):  # It has ended meanwhile.
                    await self.command_tournament("join", code)
            elif status not in ("active", "needs_partner"):
                return
            elif me["room"] not in (None, played):
                yield (played := me["room"])

    async def standings_csv(self, code: str | None = None) -> bytes:
        return await self._exchange("GET", f"{self._tournament_path(code)}/standings.csv", _as_it_is)

    @asynccontextmanager
    async def connect(
        self, room: str | None = None, *, encoding: Encoding = MSGPACK, since: int | None = None
    ) -> AsyncIterator[RoomConnection]:
        """Connects to a room, by default the invite link's. Its log starts after `since`, or now."""
        socket_url = self.address.socket_url(self._room_code(room))
        if self._realtime_games is None:
            self._realtime_games = {game["id"] for game in await self.games() if game.get("realtime")}
        async with connect_room(
            socket_url,
            self.token,
            since=since,
            encoding=encoding,
            realtime_games=self._realtime_games,
            patience_s=self._patience_s,
            open_link=self._open_link,
            rng=self._rng,
        ) as connection:
            yield connection

    async def request(
        self, method: str, path: str, body: Json | None = None, query: Json | None = None
    ) -> Json:
        """Any route, by its path under the server's root. An error reply is raised as a `Refusal`."""
        return await self._exchange(method, path, read_reply, body, query)

    async def _poll(self, path: str, after: int | None) -> Json:
        query = None if after is None else {"after": after}
        return await self._exchange("GET", path, read_reply, query=query, waits_s=TOURNAMENT_POLL_S)

    async def _exchange(
        self,
        method: str,
        path: str,
        read: Callable[[str, int, bytes], T],
        body: Json | None = None,
        query: Json | None = None,
        waits_s: float = 0,
    ) -> T:
        url = f"{self.address.base}/{path}"
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        patience_s = self._patience_s if self._has_answered else min(self._patience_s, _FIRST_CONTACT_S)
        backoff = Backoff(url, patience_s, self._rng)
        while True:
            try:
                response = await self._http.request(
                    method, url, json=body, params=query, headers=headers, timeout=_REPLY_TIMEOUT_S + waits_s
                )
            except httpx.LocalProtocolError:
                # Its own message would quote the token.
                raise ValueError("The token holds characters that no token has.") from None
            except httpx.TransportError as error:
                await backoff.wait(str(error) or type(error).__name__)
                continue
            self._has_answered = True
            try:
                return read(url, response.status_code, response.content)
            except (Refusal, ClientError) as error:
                if response.status_code not in _WORTH_RETRYING and not isinstance(error, Unavailable):
                    raise
                cause = error.message if isinstance(error, Refusal) else f"HTTP {response.status_code}"
            await backoff.wait(cause)

    def _room_code(self, room: str | None) -> str:
        if code := room or self.address.room:
            return code
        raise ValueError("Name a room, or give the client an invite link as its address.")

    def _room_path(self, room: str | None) -> str:
        return f"api/rooms/{path_segment(self._room_code(room))}"

    def _tournament_path(self, code: str | None) -> str:
        if code := code or self.address.tournament:
            return f"api/tournaments/{path_segment(code)}"
        raise ValueError("That needs a tournament's code or its link, like http://host:8000/t/K7QF2M.")


def _as_it_is(url: str, status: int, content: bytes) -> bytes:
    if status != 200:
        read_reply(url, status, content)
    return content
