"""The values that rules take and give."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from cardhall.cards import Shuffler
from cardhall.protocol.errors import Refusal

Event = dict[str, Any]
"""What a move did, in public: a `type`, any fields, and `steps` if it set off several things."""

SeatState = dict[str, Any]
"""A room's state as the protocol sends it to one seat: `seat`, `view`, `private`, `legal`, `options`, `t`…"""

Bot = Callable[[SeatState, Random], dict[str, Any] | None]
"""Chooses a move from what its seat sees. In a real-time game, None means "nothing just now"."""


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name.rpartition(".")[2]).lower()


class Move(Struct, frozen=True, tag=_snake_case, forbid_unknown_fields=True, omit_defaults=True):
    """Subclass once for each kind of move. `class GiveBack(Move)` travels as `{"type": "give_back", …}`."""


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Subclass with a default for every field. A field named `setup` is never shown to players."""


class Context(Struct, frozen=True):
    """What a move may know beyond the state: game time in milliseconds, and the room's shuffler."""

    t: int
    rng: Shuffler


class Pile(Struct, frozen=True):
    """A place where cards lie, and the seats that may see them (None for everyone)."""

    name: str
    cards: Sequence[Any]
    seen_by: Collection[int] | None = None


class Range(Struct, frozen=True):
    """The moves that are `move` with any whole number from `least` to `most` in that `field`."""

    move: Move
    field: str
    least: int
    most: int


class Prospect(Struct, frozen=True):
    """A move, and each seat's chance of winning after it, as far as the mover could tell."""

    move: Move | Mapping[str, Any]
    chances: Sequence[float]
    words: str | None = None
    """Such as "Take 2 red". By default the move's gesture says it."""


class Judgement(Struct, frozen=True):
    """The move that was made, beside the best one."""

    played: Prospect
    best: Prospect
    noise: float = 0
    """The standard error of the gap between the mover's two chances."""
    chance_noise: float = 0
    """That of the chances themselves. A swing within it is not called luck."""


class IllegalMove(Refusal):
    """Raised by rules, in the player's words, before anything has changed."""

    def __init__(self, message: str, code: str = "illegal_move") -> None:
        super().__init__(code, message)


class BadOptions(Refusal):
    """Options of the right shape with which the game cannot be played."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_request", message)
