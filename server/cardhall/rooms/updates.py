"""What one accepted command changes for each viewer, encoded once however many watch."""

from typing import Any

from cardhall.engine import Event
from cardhall.engine.showing import play_fields, room_fields, seat_fields, time_fields
from cardhall.engine.table import Table
from cardhall.protocol.encodings import MSGPACK, Encoding

OwnFields = dict[str | None, dict[str, Any]]
"""By player id. What stands under None is for everyone else."""


class Update:
    """Shares objects with the table, so its frames must be made before the table moves on."""

    __slots__ = ("_public_frames", "own", "public")

    def __init__(self, public: dict[str, Any], own: OwnFields) -> None:
        self.public = public
        self.own = own
        self._public_frames: dict[Encoding, bytes] = {}

    def frame(self, encoding: Encoding, player: str | None) -> bytes:
        public = self._public_frames.get(encoding)
        if public is None:
            public = self._public_frames[encoding] = encoding.encode(self.public)
        own = self.own[player] if player in self.own else self.own.get(None)
        return encoding.merge(public, encoding.encode(own)) if own else public


class Updates:
    """Remembers what each seat was last told, so that an update after a move need not repeat it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._private: dict[int, bytes] = {}
        self._had_moves = table.to_act

    def after(self, event: Event, kind: str) -> Update:
        """The update for the entry just applied, whose command is of that kind."""
        table = self._table
        public: dict[str, Any] = {"type": "update", "event": event}
        if kind == "chat":
            return Update(public | time_fields(table), {})
        public |= play_fields(table)
        if table.routine:
            own = self._changes_by_seat()
        else:
            public |= room_fields(table)
            own = {player: seat_fields(table, seat) for player, seat in table.seating.seat_of.items()}
            own[None] = seat_fields(table, None)
            self._private.clear()
        self._had_moves = table.to_act
        return Update(public, own)

    def _changes_by_seat(self) -> OwnFields:
        table = self._table
        own: OwnFields = {}
        rules, state = table.rules, table.state
        for player, seat in table.seating.seat_of.items():
            changed: dict[str, Any] = {}
            private = rules.private(state, seat)
            if (encoded := MSGPACK.encode(private)) != self._private.get(seat):
                self._private[seat] = encoded
                changed["private"] = private
            if seat in table.to_act:
                changed["legal"] = rules.legal(state, seat)
            elif seat in self._had_moves:
                changed["legal"] = ()
            if changed:
                own[player] = changed
        return own
