"""`cardhall serve`"""

import asyncio
import gc
import logging
import os
import signal
import socket
from enum import StrEnum
from ipaddress import ip_network
from typing import Annotated, Any

import typer
import uvicorn

from cardhall.app import DEFAULT_DB, Hall
from cardhall.cli.game_files import GameFiles, games_with
from cardhall.cli.logs import LogLevel, set_log_level
from cardhall.cli.output import fail
from cardhall.cli.sockets import allow_many_sockets
from cardhall.cli.welcome import print_welcome
from cardhall.protocol.limits import Limits
from cardhall.web.serving import UVICORN_SETTINGS

_PLATFORMS_THAT_WIPE = {
    "DYNO": "Heroku",
    "K_SERVICE": "Cloud Run",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
}

log = logging.getLogger("cardhall")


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
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="CARDHALL_TRUSTED_PROXY",
            help="An address or network whose X-Forwarded-For counts. May be repeated.",
        ),
    ] = None,
    keep_days: Annotated[
        float | None,
        typer.Option(
            envvar="CARDHALL_KEEP_DAYS", min=1, max=36_500, help="Delete finished rooms after so long."
        ),
    ] = None,
    log_level: Annotated[LogLevel, typer.Option(envvar="CARDHALL_LOG_LEVEL")] = LogLevel.WARNING,
    game: GameFiles = None,
) -> None:
    """Run a server."""
    set_log_level(log_level)
    _warn_if_the_disk_is_wiped(db)
    limits = Limits(finished_days=keep_days)
    hall = Hall(db, games_with(game), rate_limits=rate_limits is Switch.ON, limits=limits, bot_pace=bot_pace)
    settings = UVICORN_SETTINGS | _proxy_settings(trusted_proxy or [])
    config = uvicorn.Config(hall.app, lifespan="off", log_config=None, **settings)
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


def _proxy_settings(proxies: list[str]) -> dict[str, Any]:
    try:
        networks = [ip_network(each.strip(), strict=False) for given in proxies for each in given.split(",")]
    except ValueError as error:
        fail(f"--trusted-proxy takes addresses and networks, such as 10.0.0.0/8: {error}.")
    if any(network.prefixlen == 0 for network in networks):
        fail("--trusted-proxy cannot trust every address: clients could then forge their own.")
    return {"proxy_headers": True, "forwarded_allow_ips": list(map(str, networks))} if networks else {}


def _warn_if_the_disk_is_wiped(db: str) -> None:
    platform = next((name for sign, name in _PLATFORMS_THAT_WIPE.items() if sign in os.environ), None)
    if platform and "://" not in db.removeprefix("sqlite:///"):
        log.warning(
            "This looks like %s, where a restart wipes the disk, and all rooms and players with it. "
            "Use PostgreSQL, or put --db on a volume that lasts.",
            platform,
        )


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
