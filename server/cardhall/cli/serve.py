"""`cardhall serve`"""

import asyncio
import gc
import signal
import socket
from enum import StrEnum
from typing import Annotated

import typer
import uvicorn

from cardhall.app import DEFAULT_DB, Hall
from cardhall.cli.game_files import GameFiles, games_with
from cardhall.cli.output import fail
from cardhall.cli.sockets import allow_many_sockets
from cardhall.cli.welcome import print_welcome
from cardhall.web.serving import UVICORN_SETTINGS


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def serve(
    host: Annotated[
        str,
        typer.Option(envvar="CARDHALL_HOST", help="The address to listen on; 0.0.0.0 opens it to the LAN."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar=["CARDHALL_PORT", "PORT"], min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    db: Annotated[
        str, typer.Option(envvar=["CARDHALL_DB", "DATABASE_URL"], help="A SQLite file.")
    ] = DEFAULT_DB,
    rate_limits: Annotated[
        Switch, typer.Option(envvar="CARDHALL_RATE_LIMITS", help="Turn them off for load tests.")
    ] = Switch.ON,
    bot_pace: Annotated[
        float,
        typer.Option(envvar="CARDHALL_BOT_PACE", min=0, max=100, help="Scales the pause before bots move."),
    ] = 1,
    game: GameFiles = None,
) -> None:
    """Run a server."""
    hall = Hall(db, games_with(game), rate_limits=rate_limits is Switch.ON, bot_pace=bot_pace)
    config = uvicorn.Config(hall.app, lifespan="off", log_config=None, **UVICORN_SETTINGS)
    # uvicorn stops on these, and then raises them again, which would skip the closing of the hall.
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
        runner.run(_run(hall, server, host, port))


async def _run(hall: Hall, server: uvicorn.Server, host: str, port: int) -> None:
    async with hall:
        with _listen(host, port) as listener:
            _spare_the_collector()
            allow_many_sockets()
            print_welcome(host, listener.getsockname()[1])
            await server.serve([listener])


def _spare_the_collector() -> None:
    # What exists by now lives for ever, and nearly all that a move makes is freed by its reference count.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        fail(f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
