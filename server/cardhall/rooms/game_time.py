"""A room's game time. It runs while the game does, and stands still for whatever is no player's fault."""

import math
from typing import NamedTuple

from cardhall.clock import Clock
from cardhall.engine.table import Table
from cardhall.hearing import Hearing
from cardhall.protocol.status import IN_PROGRESS

_OUTAGE_ENDS_AFTER_MS = 15_000


class _Outage(NamedTuple):
    seq: int
    """Of the entry that could not be stored."""
    t: int
    failed_at: int


class GameTime:
    __slots__ = ("_began", "_clock", "_hearing", "_outage", "_up_since")

    def __init__(self, clock: Clock, hearing: Hearing, up_since: int) -> None:
        self._clock = clock
        self._hearing = hearing
        self._up_since = up_since
        """Wall time. What passed before it is downtime."""
        self._began = 0
        self._outage: _Outage | None = None

    def now(self, table: Table) -> int:
        if table.status != IN_PROGRESS:
            return table.t
        now = self._hearing.ms() - self._began
        return now if now > table.t else table.t

    def run_from(self, t: int) -> None:
        self._began = self._hearing.ms() - t

    def stand_still(self, table: Table, ms: float) -> None:
        """For a tournament's pace, which is thereby charged to no one."""
        self.run_from(table.t - math.ceil(ms))

    def still_ms(self, table: Table) -> int:
        """How much longer it stands still."""
        return max(0, table.t + self._began - self._hearing.ms()) if table.status == IN_PROGRESS else 0

    def run_on(self, table: Table, since: int, until: int) -> None:
        """Time has run on while the room was unloaded, but not while the server was down or deaf."""
        since = max(since, self._up_since)
        self.run_from(table.t + max(0, until - since - self._hearing.lost_since(since)))

    def note_downtime(self) -> None:
        """The room has been out of reach until now."""
        self._up_since = self._clock.wall_ms()

    def credited_ms(self, table: Table, last_entry_at: int) -> int:
        """How long the server was down, at most, since the latest entry of a running game."""
        return max(0, self._up_since - last_entry_at) if table.status == IN_PROGRESS else 0

    def hold(self, seq: int, t: int, tried_for_ms: float) -> None:
        """The journal has failed at `t`, and a player whose move cannot be stored must not lose on time."""
        now, outage = self._clock.steady_ms(), self._outage
        if outage and outage.seq == seq and now - tried_for_ms - outage.failed_at < _OUTAGE_ENDS_AFTER_MS:
            t = outage.t
        self._outage = _Outage(seq, t, now)
        self.run_from(t)
