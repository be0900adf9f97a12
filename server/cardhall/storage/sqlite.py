"""The embedded journal: one SQLite file, and one thread that waits for its disk."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import anyio

from cardhall.protocol.messages import Player
from cardhall.storage.group_commit import GroupCommit
from cardhall.storage.journal import Journal, Rating, Write
from cardhall.storage.sqlite_file import SqliteFile
from cardhall.storage.worker import Worker


class SqliteJournal(Journal):
    def __init__(self, path: str) -> None:
        self.path = path

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._worker = Worker()
        try:
            self._file = await self._worker.run(SqliteFile, self.path)
            try:
                self._commits = GroupCommit(partial(self._worker.run, self._file.commit))
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(self._commits.run)
                    yield
                    tasks.cancel_scope.cancel()
            finally:
                with anyio.CancelScope(shield=True):
                    await self._worker.run(self._file.close)
        finally:
            self._worker.stop()

    def append(self, *writes: Write) -> Awaitable[None]:
        return self._commits.append(writes)

    async def read(self, room: str) -> list[bytes]:
        return await self._worker.run(self._file.read, room)

    async def room_made_by(self, request_key: bytes) -> tuple[str, bytes] | None:
        rows = await self._query(
            "SELECT code, request_fingerprint FROM rooms WHERE request_key = ?", request_key
        )
        return rows[0] if rows else None

    async def list_rooms(self, member: str | None, before: int, limit: int) -> list[tuple[int, bytes]]:
        if member is None:
            return await self._query(
                "SELECT number, summary FROM rooms WHERE public AND number < ? ORDER BY number DESC LIMIT ?",
                *(before, limit),
            )
        return await self._query(
            "SELECT number, summary FROM members JOIN rooms ON number = room"
            " WHERE player = ? AND room < ? ORDER BY room DESC LIMIT ?",
            *(member, before, limit),
        )

    async def rooms_to_wake(self) -> list[str]:
        return [code for (code,) in await self._query("SELECT code FROM rooms WHERE wake")]

    async def rooms_unchanged_since(self, status: str, wall_ms: int, skip: int, limit: int) -> list[str]:
        rows = await self._query(
            "SELECT code FROM rooms WHERE status = ? AND changed_at < ? ORDER BY changed_at LIMIT ? OFFSET ?",
            *(status, wall_ms, limit, skip),
        )
        return [code for (code,) in rows]

    async def delete_room(self, room: str, unchanged_since: int) -> bool:
        return await self._worker.run(self._file.delete_room, room, unchanged_since)

    async def probe(self) -> None:
        await self._query("UPDATE probes SET made = made + 1")

    async def add_player(self, player: Player, token_hash: bytes | None) -> None:
        await self._query(
            "INSERT INTO players VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name",
            *(player.player, player.name, player.bot, token_hash),
        )

    async def player_with_token(self, token_hash: bytes) -> Player | None:
        return _player(
            await self._query("SELECT id, name, bot FROM players WHERE token_hash = ?", token_hash)
        )

    async def player(self, player_id: str) -> Player | None:
        return _player(await self._query("SELECT id, name, bot FROM players WHERE id = ?", player_id))

    async def next_unrated(self) -> tuple[str, str, bytes] | None:
        rows = await self._query("SELECT room, game, standings FROM unrated ORDER BY number LIMIT 1")
        return rows[0] if rows else None

    async def ratings_of(self, game: str, players: Sequence[str]) -> list[Rating]:
        return await self._ratings(f"AND player IN ({','.join('?' * len(players))})", game, *players)

    async def count_game(self, room: str, game: str, ratings: Sequence[Rating]) -> None:
        await self._worker.run(self._file.count_game, room, game, ratings)

    async def best_rated(self, game: str, skip: int, limit: int) -> list[Rating]:
        return await self._ratings("ORDER BY ordinal DESC, player LIMIT ? OFFSET ?", game, limit, skip)

    async def _ratings(self, narrowing: str, *values: Any) -> list[Rating]:
        columns = "player, name, bot, mu, sigma, games"
        rows = await self._query(f"SELECT {columns} FROM ratings WHERE game = ? {narrowing}", *values)
        return [Rating.from_row(row) for row in rows]

    def _query(self, sql: str, *values: Any) -> Awaitable[list[Any]]:
        return self._worker.run(self._file.query, sql, *values)


def _player(rows: list[Any]) -> Player | None:
    return next((Player(player, name, bool(bot)) for player, name, bot in rows), None)
