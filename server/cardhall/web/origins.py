"""Telling the hall's own page from another site's, which a browser sends our cookies for too."""

import re
from collections.abc import Iterable

from starlette.requests import HTTPConnection

from cardhall.protocol.errors import BadRequest, Forbidden

_PAGE_HEADER = "Cardhall-Origin"
"""Our page names its origin in this. Another site's could add a header only by leave of CORS."""

_DEFAULT_PORTS = {"http": 80, "https": 443}
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")
_FORWARDED_HOST = re.compile(r'\bhost="?([^";,]+)', re.IGNORECASE)


class Origins:
    def __init__(self, allowed: Iterable[str]) -> None:
        self.allowed = frozenset(map(_setting, [allowed] if isinstance(allowed, str) else allowed))

    def is_foreign(self, connection: HTTPConnection) -> bool:
        return origin_of(connection) not in self.allowed and not is_own_page(connection)


def is_own_page(connection: HTTPConnection) -> bool:
    """True of a program too, which names no origin."""
    headers, origin = connection.headers, origin_of(connection)
    # The browser's own word, which it gives only over TLS, and not always for a socket.
    if site := headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    if origin is None:
        return "Origin" not in headers
    return origin == _tidy(headers.get(_PAGE_HEADER, "")) or names_hall(connection)


def origin_of(connection: HTTPConnection) -> str | None:
    """None if there is none, or if the browser withholds it."""
    return _tidy(connection.headers.get("Origin", ""))


def port_of(origin: str) -> str:
    scheme, _, host = origin.partition("://")
    port = re.search(r":([0-9]{1,5})\Z", host)
    return port[1] if port else str(_DEFAULT_PORTS.get(scheme, 0))


def names_hall(connection: HTTPConnection) -> bool:
    """Whether the origin is the address that was asked for. No page can set any of these headers."""
    headers, origin = connection.headers, origin_of(connection)
    hosts = [
        headers.get("Host", ""),
        *headers.get("X-Forwarded-Host", "").split(","),
        *_FORWARDED_HOST.findall(headers.get("Forwarded", "")),
    ]
    # A proxy may have taken the TLS off without saying so.
    secure = connection.scope.get("scheme") in ("https", "wss") or headers.get("X-Forwarded-Proto") == "https"
    schemes = ["https"] if secure else ["https", "http"]
    return origin is not None and any(
        origin == _tidy(f"{scheme}://{host.strip()}") for scheme in schemes for host in hosts
    )


def without_cookies(connection: HTTPConnection) -> HTTPConnection:
    headers = [(name, value) for name, value in connection.scope["headers"] if name != b"cookie"]
    return HTTPConnection({**connection.scope, "headers": headers})


def foreign_origin(connection: HTTPConnection) -> Forbidden:
    return Forbidden(
        f"A page at {origin_of(connection) or 'another site'} may not use this site's sign-in."
        " If it is yours, name it in `allowed_origins` or with `--allowed-origin`."
    )


def _tidy(text: str) -> str | None:
    """As a browser writes an origin, or None if it is not one."""
    origin = text.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        return None
    return origin.removesuffix(f":{_DEFAULT_PORTS.get(origin.partition(':')[0])}")


def _setting(text: str) -> str:
    if origin := _tidy(text):
        return origin
    raise BadRequest(
        f"An allowed origin is a scheme and one host in ASCII, as in https://example.org, not {text!r}."
    )
