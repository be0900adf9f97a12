"""All that a room knows from its journal."""

import asyncio
from collections.abc import Sequence
from typing import Self

from cardhall.engine import Event, Registry
from cardhall.engine.entries import Entry, decode_entry
from cardhall.engine.table import Table
from cardhall.protocol.encodings import JSON
from cardhall.protocol.messages import Result
from cardhall.protocol.reading import fingerprint
from cardhall.rooms.requests import Answered

_ENTRIES_BETWEEN_BREATHS = 200


class History:
    __slots__ = ("answered", "events", "last_at", "table")

    def __init__(self, table: Table, answered: Answered) -> None:
        self.table = table
        self.answered = answered
        self.events: list[bytes] = []
        """As JSON, from `seq` 1. Only stored entries are here, so its length is the published `seq`."""
        self.last_at = table.created_at

    @classmethod
    async def fold(cls, games: Registry, stored: Sequence[bytes], answered: Answered) -> Self:
        history = cls(Table.from_entry(games, decode_entry(stored[0])), answered)
        for seq in range(1, len(stored)):
            entry = decode_entry(stored[seq])
            event = history.table.apply(entry)
            history.note(entry, event, JSON.encode(event))
            if seq % _ENTRIES_BETWEEN_BREATHS == 0:
                await asyncio.sleep(0)  # A long room must not hold up the others.
        return history

    def note(self, entry: Entry, event: Event, event_json: bytes, content: bytes = b"") -> Result | None:
        """Remembers a stored entry, and returns its result if a player sent it."""
        self.events.append(event_json)
        self.last_at = entry.at
        if entry.player is None or entry.id is None:
            return None
        seat = event["seat"] if entry.command["type"] == "join" else None
        result = Result(entry.id, True, False, entry.seq, None, seat, entry.next_room)
        self.answered.accepted[entry.player, entry.id] = (content or fingerprint(entry.command), result)
        return result
