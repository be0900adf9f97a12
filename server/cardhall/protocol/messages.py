"""Messages other than commands, and the codes with which a socket closes."""

import unicodedata
from enum import IntEnum
from typing import Annotated, Any, Literal, Self, get_args

from msgspec import Meta, Struct

from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, Error, Refusal

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Level = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
RequestId = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]


def described_as(name: str) -> Meta:
    """For a field that is `Any` here, since its type is a game's or a higher layer's: its name in the API."""
    return Meta(extra_json_schema={"$ref": f"#/components/schemas/{name}"})


class Close(IntEnum):
    BAD_HELLO = 1008
    SHUTDOWN = 1012
    TRY_AGAIN = 1013
    UNAUTHORIZED = 4401
    NO_SUCH_ROOM = 4404


class Player(Struct, frozen=True):
    player: str
    name: str
    bot: bool = False


APP = Player("cardhall:app", "The site")
"""The embedding app, as the sender of a command. Nobody can sign in as it."""


class Hello(Struct, tag="hello"):
    token: str | None = None
    since: Count | None = None
    last: Annotated[int, Meta(ge=1, lt=2**53)] | None = None
    layouts: bool = False


class Ping(Struct, tag="ping"):
    pass


class Pong(Struct, tag="pong"):
    now: int


class Result(Struct, tag="result", frozen=True, omit_defaults=True, gc=False):
    id: str
    ok: bool
    duplicate: bool
    seq: int | None = None
    error: Error | None = None
    seat: int | None = None
    """Of a `join`."""
    next_room: str | None = None
    """Of a `rematch`."""

    @classmethod
    def refused(cls, request_id: str, refusal: Refusal) -> Self:
        return cls(request_id, ok=False, duplicate=False, error=refusal.error)


class ErrorFrame(Struct, tag="error"):
    error: Error


_NAME = f"One visible line of at most {limits.NAME_LENGTH} characters, once the space around it is trimmed."


class NewPlayer(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(description=_NAME, extra_json_schema={"minLength": 1})]
    bot: bool = False


_Seconds = Annotated[float, Meta(gt=0, le=limits.CLOCK_S)]


class ClockSettings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Either `turn_s`, or `total_s` with perhaps an `increment_s`."""

    turn_s: _Seconds | None = None
    total_s: _Seconds | None = None
    increment_s: Annotated[float, Meta(ge=0, le=limits.CLOCK_S)] | None = None
    on_timeout: Literal["move", "forfeit"] | None = None

    def __post_init__(self) -> None:
        if (self.turn_s is None) == (self.total_s is None):
            raise ValueError("A clock has either `turn_s` or `total_s`")
        if self.turn_s and self.increment_s is not None:
            raise ValueError("`increment_s` goes with `total_s`, not `turn_s`")

    @property
    def can_be_rated(self) -> bool:
        return (self.turn_s or 0) >= limits.RATED_TURN_S or (self.total_s or 0) >= limits.RATED_TOTAL_S


class MatchWanted(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    seats: Count | None = None


class NewRoom(Struct, forbid_unknown_fields=True):
    game: str
    seats: Count
    options: dict[str, Any] | None = None
    seed: Annotated[str, Meta(min_length=1, max_length=limits.SEED_LENGTH)] | None = None
    clock: ClockSettings | None = None
    public: bool = False
    rated: bool = False
    players: list[RequestId] | None = None
    draw_seats: bool = False
    id: RequestId | None = None


_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_INVISIBLE_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def is_invisible(letter: str) -> bool:
    """Alone, that is. A joiner or a variation selector may change how its neighbours look."""
    ranges = ("\u034f", "\u034f"), ("\u17b4", "\u17b5"), ("\u180b", "\u180f"), ("\ufe00", "\ufe0f")
    return (
        unicodedata.category(letter) == "Cf"
        or letter in _INVISIBLE_LETTERS
        or any(first <= letter <= last for first, last in (*ranges, ("\U000e0000", "\U000e0fff")))
    )


def clean_name(name: str) -> str:
    """A player's name without the space around it."""
    name = name.strip()
    if len(name) > limits.NAME_LENGTH:
        raise BadRequest(f"A name is at most {limits.NAME_LENGTH} characters.")
    kinds = [unicodedata.category(letter) for letter in name]
    if not {"Cc", "Cs", "Zl", "Zp"}.isdisjoint(kinds) or not _DIRECTION_CONTROLS.isdisjoint(name):
        raise BadRequest("A name is one line of valid Unicode, with no control characters.")
    if all(
        kind in ("Cf", "Zs", "Mn") or letter in _INVISIBLE_LETTERS
        for letter, kind in zip(name, kinds, strict=True)
    ):
        raise BadRequest("A name cannot be blank.")
    return name
