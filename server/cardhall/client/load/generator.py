"""Keeps rooms playing: each plays a real game, one move at a time, and is replaced when it ends."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing
from itertools import cycle, islice

import anyio

from cardhall.client.address import Address
from cardhall.client.api import Client
from cardhall.client.load.table import Table
from cardhall.client.load.workload import Tally, Workload
from cardhall.client.session import Json
from cardhall.client.tasks import background_tasks

_OPENING_AT_ONCE = 16
_PATIENCE_S = 10


@asynccontextmanager
async def generate_load(
    urls: str | Sequence[str], workload: Workload, tally: Tally | None = None, *, made_at: str | None = None
) -> AsyncIterator[Tally]:
    """Plays as long as the block lasts, which begins, with the first moves, once every room is dealt.

    A room's sockets take the `urls` in turn, and so does the making of rooms, unless `made_at` names a node.
    Nothing is resent: a refusal, a lost socket, a stalled room, or clients that disagree raise an error.
    """
    urls = [urls] if isinstance(urls, str) else urls
    load = _Load([Address.parse(url) for url in urls], workload, tally or Tally())
    async with AsyncExitStack() as clients:
        for url in islice(cycle([made_at] if made_at else urls), _OPENING_AT_ONCE):
            load.clients.put_nowait(await clients.enter_async_context(Client(url, patience_s=_PATIENCE_S)))
        async with background_tasks() as tasks:
            for _ in range(workload.rooms):
                tasks.start_soon(load.play_games)
            await load.all_dealt.wait()
            load.begin()
            yield load.tally


class _Load:
    def __init__(self, nodes: list[Address], workload: Workload, tally: Tally) -> None:
        self.tally = tally
        # Lent to one room at a time: httpx's own pool costs the square of the requests that wait in it.
        self.clients: asyncio.Queue[Client] = asyncio.Queue()
        self.all_dealt = anyio.Event()
        self._nodes = cycle(nodes)
        self._workload = workload
        self._waiting: set[Table] = set()
        self._begun = False

    def begin(self) -> None:
        self._begun = True
        self.tally.bytes_received = self.tally.games = 0
        while self._waiting:
            self._waiting.pop().begin()

    async def play_games(self) -> None:
        players: list[Json] = []
        while True:
            with ExitStack() as closers:
                client = await self.clients.get()
                while len(players) < self._workload.seats:
                    players.append(await client.sign_up("Load", bot=True))
                room = await self._make_room(client, players)
                table = closers.enter_context(closing(Table(room, self._workload, self.tally, self._dealt)))
                tokens = [player["token"] for player in players] + [None] * self._workload.spectators
                for token, node in list(zip(tokens, self._nodes, strict=False)):
                    await table.connect(node.socket_url(room), token)
                self.clients.put_nowait(client)
                await table.play_out()
            self._waiting.discard(table)  # A game's own timer can end it before its first move.
            self.tally.games += 1

    async def _make_room(self, client: Client, players: list[Json]) -> str:
        """With its seats kept, a room starts when the last player joins."""
        workload, kept = self._workload, [player["player"] for player in players]
        client.token = players[0]["token"]
        state = await client.create_room(workload.game, len(kept), options=workload.options, players=kept)
        return str(state["room"])

    def _dealt(self, table: Table) -> None:
        if self._begun:
            table.begin()
            return
        self._waiting.add(table)
        self.tally.first_rooms.append(table.room)
        if len(self._waiting) == self._workload.rooms:
            self.all_dealt.set()
