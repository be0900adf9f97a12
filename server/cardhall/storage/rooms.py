"""Finding rooms without loading them. The journal writes these rows, with the entries that change them."""

from collections.abc import Sequence
from typing import Literal

from cardhall.storage.database import Database
from cardhall.storage.members import invited

Part = Literal["unfinished", "finished", "invited"]

_STATUS_OF: dict[Part, str] = {
    "unfinished": "status <> 'completed'",
    "finished": "status = 'completed'",
    "invited": "status = 'not_started'",
}
_ASLEEP = "slept_on = changed_at AND status <> 'completed'"


class RoomStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def made_by(self, request_key: bytes) -> tuple[str, bytes] | None:
        """The room that a request made, and the fingerprint of that request."""
        return await self._db.find_one(
            "SELECT code, request_fingerprint FROM rooms WHERE request_key = $1", request_key
        )

    async def summary(self, room: str) -> bytes | None:
        row = await self._db.find_one("SELECT summary FROM rooms WHERE code = $1", room)
        return row[0] if row else None

    async def summaries(self, rooms: Sequence[str]) -> list[tuple[str, bytes]]:
        marks = ", ".join(f"${number + 1}" for number in range(len(rooms)))
        sql = f"SELECT code, summary FROM rooms WHERE code IN ({marks}) ORDER BY code"
        return await self._db.find(sql, *rooms) if rooms else []

    async def page(
        self, member: str | None, before: int, limit: int, only: Part | None = None
    ) -> list[tuple[int, bytes]]:
        """Numbers and summaries, newest first: of a player's rooms, or with None of the public ones."""
        status = f"AND {_STATUS_OF[only]}" if only else ""
        if member is None:
            sql = f"SELECT number, summary FROM rooms WHERE public AND number < $1 {status}"
            return await self._db.find(f"{sql} ORDER BY 1 DESC LIMIT $2", before, limit)
        keys, accepted = [invited(member) if only == "invited" else member], ""
        if only in ("unfinished", "finished"):
            keys.append(invited(member))
            accepted = "AND NOT EXISTS (SELECT 1 FROM members WHERE player = $4 AND room = number)"
        return await self._db.find(
            "SELECT number, summary FROM members JOIN rooms ON number = room"
            f" WHERE player = $3 AND room < $1 {status} {accepted} ORDER BY room DESC LIMIT $2",
            *(before, limit, *keys),
        )

    async def put_to_sleep(self, room: str, last_entry_at: int, wake_at: int, runs_from: int) -> None:
        """Does nothing if a later entry has been listed, as by another node."""
        await self._db.execute(
            "UPDATE rooms SET slept_on = changed_at, wake_at = $3, runs_from = $4"
            " WHERE code = $1 AND changed_at <= $2",
            *(room, last_entry_at, wake_at, runs_from),
        )

    async def runs_from(self, room: str) -> int:
        row = await self._db.find_one("SELECT runs_from FROM rooms WHERE code = $1", room)
        return int(row[0]) if row else 0

    async def make_timers_due(self, now: int) -> None:
        """For the rooms that had a timer running when their server stopped."""
        await self._make_due("wake AND slept_on <> changed_at", now)

    async def make_left_games_due(self, unchanged_since: int) -> bool:
        """For games that have no timer and never went to sleep, as when their server was killed."""
        running = "status IN ('in_progress', 'paused') AND slept_on <> changed_at"
        return await self._make_due(
            f"{running} AND NOT wake AND changed_at < {unchanged_since:d}", unchanged_since
        )

    async def next_due(self) -> int | None:
        row = await self._db.find_one(f"SELECT wake_at FROM rooms WHERE {_ASLEEP} ORDER BY wake_at LIMIT 1")
        return int(row[0]) if row else None

    async def take_due(self, now: int, again_at: int, limit: int) -> list[str]:
        """They come due again unless they change or go back to sleep, so a crash loses none."""
        due = f"SELECT code FROM rooms WHERE {_ASLEEP} AND wake_at <= $1 ORDER BY wake_at LIMIT $3"
        taking = f"UPDATE rooms SET wake_at = $2 WHERE wake_at <= $1 AND code IN ({due}) RETURNING code"
        return sorted(code for (code,) in await self._db.execute(taking, now, again_at, limit))

    async def postpone(self, room: str, wake_at: int) -> None:
        await self._db.execute("UPDATE rooms SET wake_at = $2 WHERE code = $1", room, wake_at)

    async def unchanged_since(self, status: str, wall_ms: int, skip: int, limit: int) -> list[str]:
        rows = await self._db.find(
            "SELECT code FROM rooms WHERE status = $1 AND changed_at < $2"
            " ORDER BY changed_at, number LIMIT $3 OFFSET $4",
            *(status, wall_ms, limit, skip),
        )
        return [code for (code,) in rows]

    async def _make_due(self, condition: str, at: int) -> bool:
        # Asked first, so that a server with none such starts without writing.
        if found := await self._db.find_one(f"SELECT 1 FROM rooms WHERE {condition} LIMIT 1"):
            await self._db.execute(
                f"UPDATE rooms SET slept_on = changed_at, wake_at = $1 WHERE {condition}", at
            )
        return bool(found)
