"""What a command declares."""

from typing import ClassVar, Literal, Protocol

from msgspec import Struct

from cardhall.engine.entries import Creation, Entry
from cardhall.engine.registry import Registry
from cardhall.engine.search import Contact
from cardhall.engine.seating import NO_SEAT, SPECTATOR, Role
from cardhall.engine.table import Table
from cardhall.engine.values import Event
from cardhall.protocol.errors import Forbidden, NotSeated, Refusal
from cardhall.protocol.messages import Player
from cardhall.protocol.states import RoomEvent
from cardhall.protocol.status import (
    COMPLETED,
    IN_PROGRESS,
    NOT_STARTED,
    PAUSED,
    Status,
    wrong_status,
)

ANYONE = SPECTATOR
HOST: frozenset[Role] = frozenset({"host"})
SEATED: frozenset[Role] = frozenset({"seated"})
PARTICIPANTS: frozenset[Role] = frozenset({"host", "seated", "resigned", "away"})
THE_APP: frozenset[Role] = frozenset({"app"})
SERVER: frozenset[Role] = frozenset()

Statuses = tuple[Status, ...]
PLAYING: Statuses = (IN_PROGRESS, PAUSED)
UNFINISHED: Statuses = (NOT_STARTED, *PLAYING)
ALWAYS: Statuses = (*UNFINISHED, COMPLETED)


Change = Literal["time", "play", "room"]
"""How much of the state an entry has changed, and so what its update repeats."""


class Admission(Protocol):
    """What a live room knows and can do beyond its journal, for one player's command."""

    player: Player

    @property
    def games(self) -> Registry: ...

    def away_ms(self, player: str) -> int: ...

    def contact_with(self, player: str) -> Contact: ...

    def note_request(self) -> None:
        """Counts the sender as in touch, though they have no seat yet."""

    def name_at_table(self) -> str:
        """The player's name, marked if it could be taken for another's here, or for a bot's."""

    def check_space(self, share: float = 1) -> None:
        """Refuses if the room has used that share of its entries or of its bytes."""

    def charge(self, rate: str) -> None:
        """Counts the command against the player's rate of that name in `Limits`."""

    def make_room(self, creation: Creation) -> str:
        """Gives it a code and a seed, and has it stored together with this entry."""


class Command(Struct, forbid_unknown_fields=True):
    """A command without its `id`. Its tag is its `type`, and its fields are its shape.

    `statuses` and `effect` also fold what earlier releases stored, so they may only ever allow more. The rest
    is policy, which is judged once, on the way in, and can change freely.
    """

    senders: ClassVar[frozenset[Role]]
    statuses: ClassVar[Statuses]
    when_rated: ClassVar[Statuses] = ALWAYS
    """The statuses in which a rated room allows it too."""
    without_a_host: ClassVar[bool] = True
    """Whether a table of equals allows it too."""
    when_refereed: ClassVar[bool] = True
    """Whether a refereed room allows it too. That also forbids all that a rated room does."""
    changes: ClassVar[Change] = "room"

    @classmethod
    def obstacle(
        cls, roles: frozenset[Role], status: Status, rated: bool, host: str | None, refereed: bool = False
    ) -> Refusal | None:
        """Checks the sender, and then the status. `host` is the host's name."""
        if host is None and (cls.senders == HOST or not cls.without_a_host):
            return Forbidden("This table has no host, and none of its players may do that.")
        if cls.senders.isdisjoint(roles):
            if cls.senders == THE_APP:
                return Forbidden("Only the app that runs this hall can do that.")
            only_host = cls.senders == HOST
            return Forbidden(f"Only the host, {host}, can do that.") if only_host else NotSeated(NO_SEAT)
        if status not in cls.statuses:
            return wrong_status(status)
        if refereed and not (cls.when_refereed and status in cls.when_rated):
            return Forbidden("A refereed game allows no pause, take-back, change of seat or rematch.")
        if rated and status not in cls.when_rated:  # No one may dodge a result, or have it played for them.
            return Forbidden(
                "Once it is dealt, a rated game allows no pause, abort, take-back or change of seat."
            )
        return None

    def check_shape(self, table: Table, games: Registry) -> None:
        """Refuses what is wrong with a request itself, whoever sends it and whenever."""

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        """Refuses what the room does not allow just now, and writes into `entry` what it decides."""
        room.check_space()

    def apply(self, table: Table, entry: Entry) -> Event:
        seat, name = table.seating.seat_and_name_of(entry.player)
        return {
            "type": entry.command["type"],
            "seat": seat,
            "name": name,
            **(self.effect(table, entry) or {}),
        }

    def effect(self, table: Table, entry: Entry) -> RoomEvent | None:
        """Checks in full, then changes the table, and returns what the event adds to its sender's name."""
        raise NotImplementedError(f"{type(self).__name__} declares no effect.")
