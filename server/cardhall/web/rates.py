"""Rate limits."""

import math
from collections import OrderedDict
from ipaddress import IPv6Address, ip_address

from starlette.requests import HTTPConnection

from cardhall.protocol.errors import Refusal
from cardhall.protocol.limits import Rate
from cardhall.rooms.clock import Clock

_KEYS_KEPT = 50_000


class Limiter:
    """A token bucket for each key. With no rate, everything is allowed."""

    def __init__(self, rate: Rate | None, what: str, clock: Clock) -> None:
        self._rate = rate
        self._what = what
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()
        """By key, when its bucket will be full again."""

    def charge(self, key: str) -> None:
        if self._rate is None:
            return
        now = self._clock.steady_ms() / 1000
        full_at = max(now, self._full_at.get(key, now)) + 1 / self._rate.per_second
        wait = full_at - now - self._rate.burst / self._rate.per_second
        if wait > 1e-6:
            raise Refusal("rate_limited", f"Too many {self._what}. Try again in {math.ceil(wait)} s.")
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > _KEYS_KEPT:
            self._full_at.popitem(last=False)


def address_of(connection: HTTPConnection) -> str:
    """Whom a limit counts against. One household has a whole IPv6 /64, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or int(address) >> 64)
    return host
