"""Keeps rooms playing: each plays a real game, one move at a time, and is replaced when it ends."""

from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from itertools import cycle

import anyio

from cardhall.client.address import Address
from cardhall.client.load.lobby import make_room
from cardhall.client.load.table import Table
from cardhall.client.load.workload import Tally, Workload
from cardhall.client.session import Json
from cardhall.client.tasks import background_tasks

_OPENING_AT_ONCE = 16


@asynccontextmanager
async def generate_load(
    urls: str | Sequence[str], workload: Workload, tally: Tally | None = None, *, made_at: str | None = None
) -> AsyncIterator[Tally]:
    """Plays as long as the block lasts, which begins, with the first moves, once every room is dealt.

    A room's sockets take the `urls` in turn, and so does the making of rooms, unless `made_at` names a node.
    Nothing is resent: a refusal, a lost socket, a stalled room, or clients that disagree raise an error.
    """
    nodes = [Address.parse(url) for url in ([urls] if isinstance(urls, str) else urls)]
    load = _Load(nodes, [Address.parse(made_at)] if made_at else nodes, workload, tally or Tally())
    async with background_tasks() as tasks:
        for number in range(workload.rooms):
            tasks.start_soon(load.play_games, number / workload.rooms)
        await load.all_dealt.wait()
        load.begin()
        yield load.tally


class _Load:
    def __init__(self, nodes: list[Address], makers: list[Address], workload: Workload, tally: Tally) -> None:
        self.tally = tally
        self.all_dealt = anyio.Event()
        self._nodes = cycle(nodes)
        self._makers = cycle(makers)
        self._workload = workload
        self._opening = anyio.Semaphore(_OPENING_AT_ONCE)
        self._waiting: set[Table] = set()
        self._begun = False

    def begin(self) -> None:
        self._begun = True
        self.tally.bytes_received = self.tally.games = 0
        while self._waiting:
            self._waiting.pop().begin()

    async def play_games(self, phase: float) -> None:
        """At a set rate, `phase` is how far into each period these games move."""
        workload = self._workload
        players: list[Json] = []
        while True:
            with ExitStack() as closers:
                async with self._opening:
                    room = await anyio.to_thread.run_sync(make_room, next(self._makers), workload, players)
                    table = Table(room, phase, workload, self.tally, self._dealt)
                    closers.callback(table.close)
                    tokens = [player["token"] for player in players] + [None] * workload.spectators
                    # The nodes are taken all at once, before other rooms can take some in between.
                    for token, node in list(zip(tokens, self._nodes, strict=False)):
                        await table.connect(node.socket_url(room), token)
                await table.play_out()
            self._waiting.discard(table)  # A game's own timer can end it before its first move.
            self.tally.games += 1

    def _dealt(self, table: Table) -> None:
        if self._begun:
            table.begin()
            return
        self._waiting.add(table)
        self.tally.first_rooms.append(table.room)
        if len(self._waiting) == self._workload.rooms:
            self.all_dealt.set()
