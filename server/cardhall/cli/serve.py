"""`cardhall serve`"""

import logging
import os
import socket
from enum import StrEnum
from functools import partial
from ipaddress import ip_network
from typing import Annotated, Any

import typer

from cardhall.app import DEFAULT_DB
from cardhall.cli.game_files import GameFiles
from cardhall.cli.logs import LogLevel
from cardhall.cli.output import fail
from cardhall.cli.server_process import ServerPlan
from cardhall.cli.welcome import print_welcome
from cardhall.cli.workers import supervise
from cardhall.protocol.limits import Limits
from cardhall.storage.places import is_postgres
from cardhall.web.branding import Branding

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
        int, typer.Option(envvar=["CARDHALL_PORT", "PORT"], min=0, max=65535, help="0 picks a free port.")
    ] = 8000,
    db: Annotated[
        str | None,
        typer.Option(
            envvar=["CARDHALL_DB", "DATABASE_URL"],
            show_default=DEFAULT_DB,
            help="A SQLite file or a postgres:// URL.",
        ),
    ] = None,
    redis: Annotated[
        str | None,
        typer.Option(envvar=["CARDHALL_REDIS", "REDIS_URL"], help="A redis:// URL, to join other servers."),
    ] = None,
    workers: Annotated[
        int,
        typer.Option(
            envvar="CARDHALL_WORKERS", min=1, max=256, help="More than 1 needs PostgreSQL and Redis."
        ),
    ] = 1,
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
    allowed_origin: Annotated[
        list[str] | None,
        typer.Option(
            envvar="CARDHALL_ALLOWED_ORIGIN",
            help="Another origin whose pages may call the API. May be repeated.",
        ),
    ] = None,
    metrics_token: Annotated[
        str | None, typer.Option(envvar="CARDHALL_METRICS_TOKEN", help="Opens /metrics to this bearer token.")
    ] = None,
    keep_days: Annotated[
        float | None,
        typer.Option(
            envvar="CARDHALL_KEEP_DAYS", min=1, max=36_500, help="Delete finished rooms after so long."
        ),
    ] = None,
    site_name: Annotated[
        str, typer.Option(envvar="CARDHALL_SITE_NAME", help="The name in the page's title and top bar.")
    ] = Branding.name,
    felt: Annotated[
        str | None, typer.Option(envvar="CARDHALL_FELT", help="The colour of the tables, such as #17605c.")
    ] = None,
    accent: Annotated[
        str | None, typer.Option(envvar="CARDHALL_ACCENT", help="The colour of the main buttons.")
    ] = None,
    home_url: Annotated[
        str | None, typer.Option(envvar="CARDHALL_HOME_URL", help="Where the name in the top bar leads.")
    ] = None,
    log_level: Annotated[
        LogLevel, typer.Option(envvar="CARDHALL_LOG_LEVEL", help="With info, rooms are logged too.")
    ] = LogLevel.WARNING,
    game: GameFiles = None,
) -> None:
    """Run a server."""
    db = db or _default_database()
    if redis and not is_postgres(db) and redis == os.environ.get("REDIS_URL"):
        log.warning("REDIS_URL is ignored: only servers on PostgreSQL use Redis.")
        redis = None
    if workers > 1 and not is_postgres(db):
        fail("--workers needs PostgreSQL: a SQLite file has no leases, so two processes could run one room.")
    if workers > 1 and not redis:
        fail("--workers needs --redis, by which a worker reaches the rooms that the others have.")
    _warn_if_the_disk_is_wiped(db)
    hall = {
        "db": db,
        "redis": redis or None,
        "allowed_origins": allowed_origin or (),
        "metrics_token": metrics_token,
        "branding": Branding(site_name, felt, accent, home_url),
        "rate_limits": rate_limits is Switch.ON,
        "limits": Limits(finished_days=keep_days),
        "bot_pace": bot_pace,
        "thinkers": 1 if workers > 1 else None,
    }
    proxies = _proxy_settings(trusted_proxy or [])
    with _listen(host, port) as listener:
        plan = ServerPlan(listener, game, log_level, hall, proxies)
        welcome = partial(print_welcome, host, listener.getsockname()[1])
        supervise(workers, plan.run, welcome) if workers > 1 else plan.run(welcome)


def _proxy_settings(proxies: list[str]) -> dict[str, Any]:
    try:
        networks = [ip_network(each.strip(), strict=False) for given in proxies for each in given.split(",")]
    except ValueError as error:
        fail(f"--trusted-proxy takes addresses and networks, such as 10.0.0.0/8: {error}.")
    if any(network.prefixlen == 0 for network in networks):
        fail("--trusted-proxy cannot trust every address: clients could then forge their own.")
    return {"proxy_headers": True, "forwarded_allow_ips": list(map(str, networks))} if networks else {}


def _platform_that_wipes() -> str | None:
    return next((name for sign, name in _PLATFORMS_THAT_WIPE.items() if sign in os.environ), None)


def _default_database() -> str:
    if platform := _platform_that_wipes():
        fail(
            f"This looks like {platform}, where a restart wipes the disk, and all rooms and players with it. "
            "Name a database: set DATABASE_URL to PostgreSQL's, or CARDHALL_DB to a file on a volume."
        )
    return DEFAULT_DB


def _warn_if_the_disk_is_wiped(db: str) -> None:
    if (platform := _platform_that_wipes()) and not is_postgres(db):
        log.warning(
            "This looks like %s, where a restart wipes the disk, and all rooms and players with it. "
            "Use PostgreSQL, or put --db on a volume that lasts.",
            platform,
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        fail(f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
