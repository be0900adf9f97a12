"""Requests that wait. A server that is stopping would wait for them, while its players' clocks ran on."""

import math
from collections.abc import Mapping
from typing import Any

import anyio


class Waits:
    """Those of one request. Its connection ends them when it is lost, or when the server stops."""

    def __init__(self) -> None:
        self.ended = False
        self._wait: anyio.CancelScope | None = None

    def up_to(self, seconds: float = math.inf) -> anyio.CancelScope:
        self._wait = anyio.move_on_after(0 if self.ended else seconds)
        return self._wait

    def end(self) -> None:
        self.ended = True
        if self._wait:
            self._wait.cancel()


def waits_of(scope: Mapping[str, Any]) -> Waits:
    waits: Waits = scope.get("state", {}).setdefault("cardhall.waits", Waits())
    return waits
