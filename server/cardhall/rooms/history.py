"""What a room remembers of its entries, beside the table that they fold to."""

from collections.abc import Sequence
from typing import Self

from cardhall.engine import Event, Registry
from cardhall.engine.checksums import checked
from cardhall.engine.entries import Entry
from cardhall.engine.fold import apply, table_from
from cardhall.engine.table import Table
from cardhall.pacer import Pacer
from cardhall.protocol.encodings import JSON
from cardhall.protocol.messages import Result
from cardhall.protocol.reading import fingerprint
from cardhall.rooms.requests import Answered


class History:
    __slots__ = (
        "answered",
        "app_data",
        "checksum",
        "command_bytes",
        "embedded",
        "events",
        "last_at",
        "names",
    )

    def __init__(self, first: Entry, checksum: int, answered: Answered) -> None:
        self.answered = answered
        self.checksum = checksum
        self.embedded = first.embedded
        self.app_data = first.app_data
        self.events: list[bytes] = []
        """As JSON, from `seq` 1. Only stored entries are here, so its length is the published `seq`."""
        self.last_at = first.at
        self.names: dict[str, str] = {}
        """By player, the name under which they last sat or spoke here. It stays theirs when they leave."""
        self.command_bytes: dict[str | None, int] = {}
        """What each player's commands other than moves take up, and under None all players'."""

    @classmethod
    async def fold(
        cls, games: Registry, stored: Sequence[bytes], answered: Answered, pacer: Pacer
    ) -> tuple[Self, Table]:
        await pacer.turn()
        entries = checked(stored)
        first, checksum = next(entries)
        await pacer.turn()
        history, table = cls(first, checksum, answered), table_from(games, first)
        async for _ in pacer.over(table.play_opening()):
            pass
        async for entry, checksum in pacer.over(entries):
            event = apply(table, entry).event
            history.note(entry, len(stored[entry.seq]), checksum, event, JSON.encode(event))
        return history, table

    def note(
        self, entry: Entry, size: int, checksum: int, event: Event, event_json: bytes, content: bytes = b""
    ) -> Result | None:
        """Remembers a stored entry, and returns its result if a player sent it."""
        self.events.append(event_json)
        self.last_at, self.checksum = entry.at, checksum
        if entry.player is None or entry.id is None:
            return None
        if entry.name:
            self.names[entry.player] = entry.name
        if (kind := entry.command["type"]) != "move":
            for who in (entry.player, None):
                self.command_bytes[who] = self.command_bytes.get(who, 0) + size
        seat = event["seat"] if kind == "join" else None
        result = Result(entry.id, True, False, entry.seq, None, seat, entry.next_room)
        self.answered.accepted[entry.player, entry.id] = (content or fingerprint(entry.command), result)
        return result
