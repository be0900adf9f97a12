"""cardhall: a multiplayer card-game server. `Hall` runs a server and `Game` plays without one."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardhall.app import Hall
    from cardhall.engine import Game
    from cardhall.lobby.access import Access
    from cardhall.lobby.results import GameResult
    from cardhall.web.branding import Branding

__all__ = ["Access", "Branding", "Game", "GameResult", "Hall"]

_HOMES = {
    "Access": "cardhall.lobby.access",
    "Branding": "cardhall.web.branding",
    "Game": "cardhall.engine",
    "GameResult": "cardhall.lobby.results",
    "Hall": "cardhall.app",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the rules and the client don't pay for loading a web server.
    if name not in _HOMES:
        raise AttributeError(f"module 'cardhall' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
