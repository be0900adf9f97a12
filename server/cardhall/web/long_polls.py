"""Requests that wait. A server that is stopping would wait for them, while its players' clocks ran on."""

from collections.abc import Mapping
from typing import Any

import anyio


def until_shutdown(scope: Mapping[str, Any]) -> anyio.CancelScope:
    """The request's handler waits in it, and its connection cancels it."""
    waiting: anyio.CancelScope = scope.get("state", {}).setdefault("cardhall.waiting", anyio.CancelScope())
    return waiting
