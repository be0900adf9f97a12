"""A real room in a test: its own task, queue and SQLite journal, with no network."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from cardhall.app import Hall
from cardhall.engine import RulesLike, find_rules, installed_games
from cardhall.protocol.encodings import JSON, Encoding
from cardhall.protocol.messages import Player
from cardhall.storage import Journal, SqliteJournal
from cardhall.testing.clock import ManualClock

_COMPASS = ("North", "East", "South", "West")


class Watcher:
    """Stands where a socket would, and keeps what it is sent."""

    def __init__(self, player_id: str | None, encoding: Encoding = JSON, layouts: bool = False) -> None:
        self.layouts = layouts
        self.player_id = player_id
        self.encoding = encoding
        self.frames: list[dict[str, Any]] = []
        self.state: dict[str, Any] = {}
        """Kept as a client keeps it: the welcome, with each update copied over it."""
        self.events: list[dict[str, Any]] = []
        self.closed_with: int | None = None

    def welcome(self, frame: bytes) -> None:
        self.send(frame)

    def send(self, frame: bytes, more: bool = False) -> None:
        message = self.encoding.decode(frame)
        self.frames.append(message)
        if message["type"] == "welcome":
            self.state, self.events = dict(message["state"]), list(message["events"])
        elif message["type"] == "update":
            self.state |= {name: value for name, value in message.items() if name not in ("type", "event")}
            self.events.append(message["event"])

    def close(self, code: int) -> None:
        self.closed_with = code


class LocalRoom:
    """`async with LocalRoom("gems", seats=2, seed="x") as room:`

    Players are known by name, and the host is "North". `settings` are those of `POST /api/rooms`, and `hall`
    holds further arguments for `Hall`.
    """

    def __init__(
        self,
        game: RulesLike,
        seats: int | None = None,
        *,
        journal: Journal | None = None,
        hall: dict[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        self.rules = find_rules(game)
        self.seats = self.rules.min_seats if seats is None else seats
        self.names = [
            _COMPASS[seat] if seat < len(_COMPASS) else f"Seat {seat}" for seat in range(self.seats)
        ]
        self.clock = ManualClock()
        self.code = ""
        self._journal = journal
        self._hall_settings = {"games": [*installed_games(), self.rules], **(hall or {})}
        self._settings = {"refereed": False, **settings}

    async def __aenter__(self) -> Self:
        self._folder = TemporaryDirectory(prefix="cardhall-")
        journal = self._journal or SqliteJournal(str(Path(self._folder.name) / "room.db"))
        self.hall = Hall(journal, clock=self.clock, **self._hall_settings)
        await self.hall.__aenter__()
        try:
            if kept := self._settings.get("players"):
                self._settings["players"] = [self.player(name) for name in kept]
            made = await self.hall.create_room(
                self.player("North"), self.rules.id, self.seats, **self._settings
            )
        except BaseException:
            await self.__aexit__()
            raise
        self.code = made["room"]
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.hall.__aexit__()
        self._folder.cleanup()

    @staticmethod
    def player(name: str) -> Player:
        return Player(f"p_{name}", name)

    async def send(self, name: str, type: str, **fields: Any) -> dict[str, Any]:
        """Sends a command as that player, and returns its result."""
        return await self.hall.submit(self.code, self.player(name), {"type": type, **fields})

    async def move(self, name: str, move: dict[str, Any], **fields: Any) -> dict[str, Any]:
        return await self.send(name, "move", move=move, **fields)

    async def start(self, names: Iterable[str] | None = None) -> None:
        """Seats these players, or else fills every seat from `names`, and starts the game."""
        results = [await self.send(name, "join") for name in (self.names if names is None else names)]
        if (await self.state())["status"] == "not_started":
            results.append(await self.send("North", "start"))
        if refused := [result["error"] for result in results if not result["ok"]]:
            raise AssertionError(f"The game did not start: {refused[0]}")

    async def state(self, name: str | None = None) -> dict[str, Any]:
        return await self.hall.state(self.code, None if name is None else self.player(name))

    async def watch(
        self,
        name: str | None = None,
        since: int | None = None,
        encoding: Encoding = JSON,
        layouts: bool = False,
    ) -> Watcher:
        watcher = Watcher(None if name is None else self.player(name).player, encoding, layouts)
        await self.hall.lobby.rooms.subscribe(self.code, watcher, since)
        return watcher

    def unwatch(self, watcher: Watcher) -> None:
        self.hall.lobby.rooms.unsubscribe(self.code, watcher)

    async def advance(self, ms: int) -> None:
        """Lets time pass. Each timer fires at its own moment, and the room deals with it before the next."""
        until = self.clock.steady_ms() + ms
        while self.clock.step_towards(until):
            await self._settle()

    async def restart(self, down_ms: int = 0) -> None:
        """Stops the server, and starts it again on the same journal."""
        await self.hall.__aexit__()
        self.clock.jump(down_ms)
        await self.hall.__aenter__()
        await self._settle()

    async def record(self) -> dict[str, Any]:
        return await self.hall.record(self.code)

    async def _settle(self) -> None:
        lobby = self.hall.lobby
        while not (lobby.waker.idle and all(room.mailbox.idle for room in lobby.rooms.loaded.values())):  # noqa: ASYNC110
            await asyncio.sleep(0)
