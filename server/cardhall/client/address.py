"""Where a server is, read from its URL or from an invite link."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, urlsplit

_INVITE = re.compile(r"(?P<prefix>.*)/(?:r/(?P<room>[A-Za-z0-9]+)|t/(?P<tournament>[A-Za-z0-9]{6}))")


@dataclass(frozen=True)
class Address:
    base: str
    """The server's root, with any path prefix and no slash at the end."""
    room: str | None = None
    """The room's code, when the address was an invite link."""
    tournament: str | None = None

    @classmethod
    def parse(cls, url: str) -> Self:
        try:
            parts = urlsplit(url.strip())
            usable = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable and "://" not in url and _INVITE.fullmatch(url.strip().rstrip("/")):
            raise ValueError(f"Put http:// or https:// before {url!r}.")  # A projector shows it with neither.
        if not usable:
            raise ValueError(f"{url!r} is not a server's address or an invite link, like http://host:8000/.")
        origin, path = f"{parts.scheme}://{parts.netloc}", parts.path.rstrip("/")
        if invite := _INVITE.fullmatch(path):
            return cls(origin + invite["prefix"], invite["room"], invite["tournament"])
        return cls(origin + path)

    def invite_link(self, room: str) -> str:
        return f"{self.base}/r/{path_segment(room)}"

    def tournament_link(self, tournament: str) -> str:
        return f"{self.base}/t/{path_segment(tournament)}"

    def socket_url(self, room: str) -> str:
        return f"ws{self.base.removeprefix('http')}/ws/{path_segment(room)}"


def path_segment(text: str) -> str:
    # Dots too, or ".." would name another route.
    return quote(text, safe="").replace(".", "%2E")


def is_loopback(url: str) -> bool:
    """Whether `url` names this machine, which a proxy from the environment could not reach."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
