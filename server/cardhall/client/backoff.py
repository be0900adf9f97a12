"""How long to wait between tries, and when to give up."""

import logging
from random import Random

import anyio

from cardhall.client.errors import ServerUnreachable

PATIENCE_S = 60.0
_FIRST_DELAY_S = 0.05
_LONGEST_DELAY_S = 2.0

_log = logging.getLogger("cardhall.client")


class Backoff:
    def __init__(self, url: str, patience_s: float, rng: Random) -> None:
        self._url = url
        self._patience_s = patience_s
        self._rng = rng
        self._failing_since: float | None = None
        self._delay_s = _FIRST_DELAY_S

    def reset(self) -> None:
        self._failing_since = None
        self._delay_s = _FIRST_DELAY_S

    async def wait(self, cause: str) -> None:
        """Sleeps before the next try, or raises `ServerUnreachable` once patience has run out."""
        now = anyio.current_time()
        if self._failing_since is None:
            self._failing_since = now
        if now - self._failing_since >= self._patience_s:
            raise ServerUnreachable(f"Gave up on {self._url} after {self._patience_s:g} s: {cause}")
        _log.info("Trying %s again: %s", self._url, cause)
        # The jitter keeps a restarted server's clients from all returning in the same instant.
        await anyio.sleep(self._delay_s * self._rng.uniform(0.5, 1))
        self._delay_s = min(2 * self._delay_s, _LONGEST_DELAY_S)
