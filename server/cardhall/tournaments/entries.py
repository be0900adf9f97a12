"""What a tournament's log is made of. This is a stored format: add optional fields, and change none.

As in a room, whatever is policy or chance is decided once, and the entry carries the decision.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from cardhall.protocol.messages import Level
from cardhall.protocol.tournaments import Bye, Change, TableResult


class Member(Struct, frozen=True, omit_defaults=True):
    player: str
    level: Level | None = None
    """Set for a built-in bot."""


class Joined(Struct, tag="joined", omit_defaults=True):
    """A new entrant, a partner for one, or with no `members` the return of one who had gone."""

    entrant: int
    members: list[Member] = []
    lot: int = 0
    """It orders those whom nothing else does."""
    team: str | None = None
    """A hash of the word that their partners will give."""


class Left(Struct, tag="left"):
    entrant: int
    why: Literal["withdrawn", "absent", "removed"]
    player: str | None = None
    """One who goes alone, before the entrant has been paired."""


class Started(Struct, tag="started"):
    rounds: int | None


class Changed(Struct, tag="changed"):
    change: Change


class Deal(Struct, frozen=True):
    room: str
    seed: str


class PairedTable(Struct):
    entrants: list[int]
    deal: Deal | None
    """None if an entrant has gone, and the other wins without playing."""


class Paired(Struct, tag="paired"):
    round: int
    tables: list[PairedTable]
    byes: list[Bye]


class Progressed(Struct, tag="progressed", omit_defaults=True):
    """What the rooms of a round have come to, by table."""

    round: int
    made: list[int] = []
    began: list[int] = []
    results: dict[int, TableResult] = {}
    redealt: dict[int, Deal] = {}


class CutShort(Struct, tag="cut_short"):
    round: int


class RoundClosed(Struct, tag="round_closed"):
    round: int


class Stopped(Struct, tag="stopped"):
    """There will be no further round."""

    cancelled: bool = False


Fact = Joined | Left | Started | Changed | Paired | Progressed | CutShort | RoundClosed | Stopped


class Entry(Struct, omit_defaults=True):
    at: int
    fact: Fact
    request: tuple[bytes, bytes] | None = None
    """The fingerprints of a command's sender and `id`, and of its content."""


encode_entry = msgspec.json.Encoder().encode
