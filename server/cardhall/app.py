"""`Hall` puts the parts together."""

import uuid
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from os import PathLike, fspath
from random import Random, SystemRandom
from typing import Any, Self

import anyio
from starlette.applications import Starlette

from cardhall.bots.pool import ThinkingPool
from cardhall.clock import Clock
from cardhall.cluster.node import Node
from cardhall.cluster.relay import Relay, RelayError
from cardhall.engine import Registry, RulesLike, installed_games, plain
from cardhall.engine.record_files import Record
from cardhall.hearing import Hearing
from cardhall.lobby.access import Authorize
from cardhall.lobby.app_data import packed
from cardhall.lobby.directory import Directory
from cardhall.lobby.lobby import Lobby
from cardhall.lobby.new_rooms import FromApp
from cardhall.lobby.reopening import Reopening
from cardhall.lobby.reporter import OnFinished, Reporter
from cardhall.lobby.results import GameResult, result_of
from cardhall.lobby.rooms import OneAnswer, Rooms, room_code
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import BadRequest, Error
from cardhall.protocol.limits import Limits
from cardhall.protocol.messages import APP, Player
from cardhall.protocol.reading import convert
from cardhall.protocol.tournaments import NewTournament, TournamentCommand
from cardhall.rooms.requests import request_from
from cardhall.rooms.services import PlayerRates, Services
from cardhall.storage import Journal, StorageError
from cardhall.storage.places import journal_at
from cardhall.storage.shared import SharedJournal
from cardhall.tournaments.service import tournament_code
from cardhall.web.application import build_app
from cardhall.web.branding import Branding
from cardhall.web.site import Authenticate, Site

DEFAULT_DB = "cardhall.db"


class Hall:
    """A card-game server. `async with Hall(db=…) as hall:` runs it, and `hall.app` is its ASGI app.

    Served by itself, the app runs the hall in its own lifespan. A mounted app's lifespan never runs, so
    whoever mounts it enters the hall in theirs. docs/embedding.md describes each argument.
    """

    def __init__(
        self,
        db: str | PathLike[str] | Journal = DEFAULT_DB,
        games: Iterable[RulesLike] | None = None,
        *,
        redis: str | Relay | None = None,
        authenticate: Authenticate | None = None,
        sign_in_url: str | None = None,
        authorize: Authorize | None = None,
        branding: Branding | None = None,
        allowed_origins: Iterable[str] = (),
        metrics_token: str | None = None,
        on_finished: OnFinished | None = None,
        rate_limits: bool = True,
        limits: Limits | None = None,
        bot_pace: float = 1,
        thinkers: int | None = None,
        clock: Clock | None = None,
        chance: Random | None = None,
    ) -> None:
        self.games = Registry(installed_games() if games is None else games)
        self._journal = db if isinstance(db, Journal) else journal_at(fspath(db))
        self._relay = _relay_at(redis) if isinstance(redis, str) else redis
        if self._relay and not isinstance(self._journal, SharedJournal):
            raise StorageError(
                "Redis joins servers that share a PostgreSQL database; a SQLite file has one server."
            )
        self._authorize = authorize
        self._on_finished = on_finished
        self._bot_pace = bot_pace
        self._thinkers = thinkers
        self._chance = chance or SystemRandom()
        self._site = Site(
            self.games,
            limits or Limits(),
            clock or Clock(),
            rate_limits,
            authenticate,
            allowed_origins,
            metrics_token,
            branding or Branding(),
            sign_in_url,
        )
        self.app = build_app(self._site, self._lifespan)

    async def __aenter__(self) -> Self:
        if self._site.running:
            raise RuntimeError("This hall is already running.")
        self._parts = AsyncExitStack()
        try:
            await self._start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._site.running = None
        # The caller's exception is not handed on, or the task groups would wrap it in a group.
        try:
            await self._parts.aclose()
        except BaseException as error:
            # The stack chains an error that passes two task groups to itself, and anyio would spin on that.
            if error.__context__ is error:
                error.__context__ = None
            raise

    @property
    def lobby(self) -> Lobby:
        return self._site.lobby

    async def create_player(self, name: str, bot: bool = False) -> tuple[Player, str]:
        """A new player, and the token with which they connect."""
        with self.lobby.in_time():
            return await self.lobby.players.create(name, bot)

    async def create_room(
        self,
        host: Player | None,
        game: str,
        seats: int,
        *,
        refereed: bool | None = None,
        data: Any = None,
        **settings: Any,
    ) -> dict[str, Any]:
        """Takes what `POST /api/rooms` does, and returns the room's state. `players` may be `Player`s.

        A room whose `players` fill it is refereed unless told otherwise: no player controls it.
        """
        kept = settings.get("players")
        if refereed is None:
            refereed = host is None or len(kept or ()) == seats
        if not (refereed or host):
            raise BadRequest("A room that is not `refereed` needs a host.")
        app = FromApp(refereed, packed(data))
        with self.lobby.in_time():
            if kept:
                remember = self.lobby.players.remember
                settings["players"] = [
                    (await remember(p)).player if isinstance(p, Player) else p for p in kept
                ]
            body = plain({"game": game, "seats": seats, **settings})
            code = await self.lobby.maker.make(host or APP, body, app=app)
        return await self.state(code, host)

    async def end_room(self, room: str, losers: Iterable[Player | str] = ()) -> GameResult:
        """Ends the game against those players, or with none cancels it. One that is over keeps its result."""
        ids = [loser.player if isinstance(loser, Player) else loser for loser in losers]
        error = (await self.submit(room, APP, {"type": "end", "losers": ids})).get("error")
        if error and not (await self.state(room))["outcome"]:
            raise Error(**error).as_refusal()
        return await self.result(room)

    async def submit(self, room: str, player: Player, command: Mapping[str, Any]) -> dict[str, Any]:
        """Sends a command as that player and returns its `result`. One with no `id` gets a random one."""
        request = request_from(plain({"id": uuid.uuid4().hex, **command}), player, OneAnswer())
        result: dict[str, Any] = plain(await self.lobby.submit(room_code(room), request))
        return result

    async def state(self, room: str, player: Player | None = None) -> dict[str, Any]:
        """The room as that player, or else a spectator, sees it."""
        with self.lobby.in_time():
            encoded = await self.lobby.rooms.state_json(room_code(room), player.player if player else None)
        state: dict[str, Any] = JSON.decode(encoded)
        return state

    async def record(self, room: str) -> dict[str, Any]:
        record: dict[str, Any] = plain(await self._record(room))
        return record

    async def result(self, room: str) -> GameResult:
        """Who played and won a finished game, with the room's `data`."""
        record = await self._record(room)
        with self.lobby.in_time():
            return await result_of(self.lobby.services, record)

    async def create_tournament(self, organiser: Player, game: str, **settings: Any) -> dict[str, Any]:
        """Takes what `POST /api/tournaments` does, and returns the tournament's state."""
        asked = convert(plain({"game": game, **settings}), NewTournament, "a tournament's settings")
        with self.lobby.in_time():
            code = await self.lobby.tournaments.make(await self.lobby.players.remember(organiser), asked)
        return await self.tournament(code, organiser)

    async def command_tournament(
        self, code: str, player: Player, command: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Sends a command as that player. Returns the tournament's state, or raises `Refusal`."""
        asked = convert(plain(dict(command)), TournamentCommand, "a command to a tournament")
        with self.lobby.in_time():
            await self.lobby.tournaments.submit(
                tournament_code(code), await self.lobby.players.remember(player), asked
            )
        return await self.tournament(code, player)

    async def tournament(self, code: str, player: Player | None = None) -> dict[str, Any]:
        with self.lobby.in_time():
            state = await self.lobby.tournaments.state(
                tournament_code(code), player.player if player else None
            )
        shown: dict[str, Any] = plain(state)
        return shown

    async def _record(self, room: str) -> Record:
        with self.lobby.in_time():
            return await self.lobby.rooms.record(room_code(room))

    async def _start(self) -> None:
        site, parts, pool = self._site, self._parts, ThinkingPool(self._thinkers)
        await parts.enter_async_context(self._journal.running())
        review_pool = ThinkingPool(max(1, pool.size // 2), niceness=10)
        await parts.enter_async_context(pool.running())
        await parts.enter_async_context(review_pool.running())
        tasks = await parts.enter_async_context(anyio.create_task_group())
        parts.callback(tasks.cancel_scope.cancel)
        hearing = Hearing(site.clock)
        if site.clock.runs_by_itself:
            parts.enter_context(hearing.watching_the_loop())
        services = Services(
            journal=self._journal,
            games=self.games,
            clock=site.clock,
            hearing=hearing,
            limits=site.limits,
            rates=PlayerRates(site.limits, site.clock, on=site.rates.on),
            tasks=tasks,
            pool=pool,
            review_pool=review_pool,
            started_at=site.clock.wall_ms(),
            bot_pace=self._bot_pace,
            on_finished=self._finished,
            chance=self._chance,
        )
        journal = self._journal
        rooms: Rooms = (
            Node(services, journal, self._relay)
            if isinstance(journal, SharedJournal)
            else Directory(services)
        )
        self._reporter = Reporter(services, self._on_finished, self._record)
        await self._reporter.begin()
        site.running = Lobby(services, rooms, self._authorize)
        tasks.start_soon(site.running.ratings.run)
        tasks.start_soon(site.running.upkeep.run)
        await parts.enter_async_context(rooms.running())
        await Reopening(services, rooms).tell_all()
        waking = await parts.enter_async_context(anyio.create_task_group())
        parts.callback(waking.cancel_scope.cancel)
        waking.start_soon(site.running.waker.run)
        waking.start_soon(self._reporter.run)
        waking.start_soon(site.running.moderation.run)
        waking.start_soon(site.running.tournaments.director.run)

    def _finished(self, room: str, rated: bool) -> None:
        if rated and self._site.running:
            self.lobby.ratings.nudge()
        if self._site.running:
            self._reporter.report(room)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if not self._site.running:
                await stack.enter_async_context(self)
            yield


def _relay_at(url: str) -> Relay:
    try:
        from cardhall.cluster.redis_relay import RedisRelay
    except ImportError:
        raise RelayError("Redis needs cardhall's `cluster` extra: pip install '.[cluster]'") from None
    return RedisRelay(url)
