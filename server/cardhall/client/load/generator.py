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
    """Plays for as long as the block lasts, which begins once every room is open.

    No move is retried: a refusal, a lost socket, a stalled room, or seats that disagree raise an error.
    """
    tally = Tally()
    opening = anyio.Semaphore(_OPENING_AT_ONCE)

    async def play_games(players: list[Json], opened: anyio.Event) -> None:
        # With its seats kept, a room starts when the last player joins.
        settings = {"options": workload.options, "players": [player["player"] for player in players]}
        async with Client(url, players[0]["token"]) as host:
            while True:
                with ExitStack() as sockets:
                    async with opening:
                        state = await host.create_room(workload.game, workload.seats, **settings)
                        table = Table(workload, tally)
                        sockets.callback(table.stop)
                        for player in players:
                            seat = Seat(table, host.address.socket_url(state["room"]), player["token"])
                            await seat.socket.open()
                            sockets.callback(seat.socket.close)
                    opened.set()
                    await table.play_out()
                tally.games += 1

    async with Client(url) as lobby, background_tasks() as tasks:
        players = [await lobby.sign_up("Load", bot=True) for _ in range(workload.rooms * workload.seats)]
        openings = [anyio.Event() for _ in range(workload.rooms)]
        for room, opened in enumerate(openings):
            tasks.start_soon(play_games, players[room :: workload.rooms], opened)
        for opened in openings:
            await opened.wait()
        yield tally
