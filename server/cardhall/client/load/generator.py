"""Keeps rooms playing: each plays a real game, one move at a time, and is replaced when it ends."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import anyio

from cardhall.client.api import Client
from cardhall.client.load.table import Seat, Table
from cardhall.client.load.workload import Tally, Workload
from cardhall.client.session import Json
from cardhall.client.tasks import background_tasks

_OPENING_AT_ONCE = 8


@asynccontextmanager
async def generate_load(url: str, workload: Workload) -> AsyncIterator[Tally]:
    """Plays as long as the block lasts, which begins, with the first moves, once every room is dealt.

    No move is retried: a refusal, a lost socket, a stalled room, or seats that disagree raise an error.
    """
    tally = Tally()
    opening = anyio.Semaphore(_OPENING_AT_ONCE)

    waiting: list[Table] = []
    all_dealt = anyio.Event()

    def on_dealt(table: Table) -> None:
        waiting.append(table)
        if all_dealt.is_set() or len(waiting) == workload.rooms:
            all_dealt.set()
            if not tally.games:
                tally.clear()  # The bytes of joining.
            while waiting:
                waiting.pop().begin()

    async def play_games(players: list[Json]) -> None:
        # With its seats kept, a room starts when the last player joins.
        settings = {"options": workload.options, "players": [player["player"] for player in players]}
        async with Client(url, players[0]["token"]) as host:
            while True:
                with ExitStack() as sockets:
                    async with opening:
                        state = await host.create_room(workload.game, workload.seats, **settings)
                        table = Table(workload, tally, on_dealt)
                        sockets.callback(table.stop)
                        for player in players:
                            seat = Seat(table, host.address.socket_url(state["room"]), player["token"])
                            await seat.socket.open()
                            sockets.callback(seat.socket.close)
                    await table.play_out()
                tally.games += 1

    async with Client(url) as lobby, background_tasks() as tasks:
        players = [await lobby.sign_up("Load", bot=True) for _ in range(workload.rooms * workload.seats)]
        for room in range(workload.rooms):
            tasks.start_soon(play_games, players[room :: workload.rooms])
        await all_dealt.wait()
        yield tally
