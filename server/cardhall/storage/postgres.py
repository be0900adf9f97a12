"""The journal in PostgreSQL."""

import re
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from typing import Any

import anyio

from cardhall.protocol.messages import Player
from cardhall.storage import postgres_schema
from cardhall.storage.group_commit import Append, GroupCommit
from cardhall.storage.journal import Conflict, NotOwner, Rating, StorageError, Write
from cardhall.storage.postgres_pool import Pool, transaction
from cardhall.storage.shared import Claim, SharedJournal

_RATING = "SELECT player, name, bot, mu, sigma, games FROM ratings WHERE game = $1"
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
"""What PostgreSQL's `text` cannot hold."""


class PostgresJournal(SharedJournal):
    def __init__(self, url: str) -> None:
        self._url = url
        self._node = ""
        self._epochs: dict[str, int] = {}
        # Apart, so that neither a commit nor the lease ever queues behind readers.
        self._general = Pool(url, size=4, timeout_s=8)
        self._writer = Pool(url, size=1, timeout_s=5)
        self._leasing = Pool(url, size=1, timeout_s=2)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with transaction(self._url) as connection:
            self.hall_id = await postgres_schema.migrate(connection)
        self._commits = GroupCommit(self._commit)
        async with (
            self._general.running(),
            self._writer.running(),
            self._leasing.running(),
            anyio.create_task_group() as tasks,
        ):
            tasks.start_soon(self._commits.run)
            yield
            tasks.cancel_scope.cancel()

    async def enrol(self, node: str, lease_s: float) -> None:
        await self._leasing.fetch(
            "INSERT INTO nodes VALUES ($1, clock_timestamp() + make_interval(secs => $2))", node, lease_s
        )
        self._node, self._epochs = node, {}

    async def renew(self, lease_s: float) -> frozenset[str]:
        rows = await self._leasing.fetch(
            "WITH renewed AS (UPDATE nodes SET expires_at = clock_timestamp() + make_interval(secs => $2)"
            "   WHERE id = $1 AND expires_at > clock_timestamp() RETURNING id),"
            " buried AS (DELETE FROM nodes WHERE expires_at < clock_timestamp() - interval '1 hour')"
            " SELECT id FROM renewed"
            " UNION SELECT id FROM nodes WHERE id <> $1 AND expires_at > clock_timestamp()",
            *(self._node, lease_s),
        )
        return frozenset(node for (node,) in rows)

    async def retire(self) -> None:
        await self._leasing.fetch(
            "WITH freed AS (UPDATE leases SET owner = NULL WHERE owner = $1) DELETE FROM nodes WHERE id = $1",
            self._node,
        )

    async def claim(self, room: str) -> Claim | None:
        rows = await self._find(
            "SELECT holder, taken_over FROM claim($1, $2, false) WHERE known", self._node, room
        )
        return Claim(*rows[0]) if rows else None

    async def take(self, room: str) -> list[bytes]:
        epochs = await self._column("SELECT at_epoch FROM claim($1, $2, true) WHERE known", self._node, room)
        if not epochs:
            return []
        if epochs[0] is None:
            raise NotOwner(f"Another node has room {room}.")
        self._epochs[room] = epochs[0]
        return await self.read(room)

    async def let_go(self, room: str) -> None:
        if (epoch := self._epochs.pop(room, None)) is not None:
            freeing = "UPDATE leases SET owner = NULL WHERE room = $1 AND owner = $2 AND epoch = $3"
            await self._fetch(freeing, room, self._node, epoch)

    def append(self, *writes: Write) -> Awaitable[None]:
        for write in writes:
            # Fixed now: by the time that its batch is sent, the room may have been taken anew.
            write.epoch = self._epochs.get(write.room, 0)
        return self._commits.append(writes)

    async def _commit(self, appends: list[Append]) -> list[StorageError | None]:
        plain, others = [], []
        among_others: set[str] = set()
        for number, writes in enumerate(appends):
            if not all(map(_storable, writes)):
                continue  # It would fail the whole batch.
            for write in writes:
                row = (number, write.room, write.seq, write.epoch, write.entry)
                # The plain ones are stored first, and must not overtake their room's others.
                if len(writes) == 1 and not write.listed and write.room not in among_others:
                    plain.append(row)
                else:
                    others.append((*row, *_listing(write)))
                    among_others.add(write.room)
        rows = await self._writer.fetch("SELECT append_batch($1, $2, $3)", self._node, plain, others)
        stored = {number for (number,) in rows}
        refusal = (
            "The entry is not the next in its room, or has a NUL in a key, or this node has lost the room."
        )
        return [None if number in stored else Conflict(refusal) for number in range(len(appends))]

    async def read(self, room: str) -> list[bytes]:
        return await self._column("SELECT entry FROM entries WHERE room = $1 ORDER BY seq", room)

    async def room_made_by(self, request_key: bytes) -> tuple[str, bytes] | None:
        rows = await self._fetch(
            "SELECT code, request_fingerprint FROM rooms WHERE request_key = $1", request_key
        )
        return tuple(rows[0]) if rows else None

    async def list_rooms(self, member: str | None, before: int, limit: int) -> list[tuple[int, bytes]]:
        if member is None:
            rows = await self._fetch(
                "SELECT number, summary FROM rooms WHERE public AND number < $1"
                " ORDER BY number DESC LIMIT $2",
                *(before, limit),
            )
        else:
            rows = await self._find(
                "SELECT number, summary FROM members JOIN rooms ON number = room"
                " WHERE player = $1 AND room < $2 ORDER BY room DESC LIMIT $3",
                *(member, before, limit),
            )
        return [tuple(row) for row in rows]

    async def rooms_to_wake(self) -> list[str]:
        return await self._column(
            "SELECT code FROM rooms JOIN leases ON room = code"
            " LEFT JOIN nodes ON id = owner AND id <> $1 AND expires_at > now() WHERE wake AND id IS NULL",
            self._node,
        )

    async def rooms_unchanged_since(self, status: str, wall_ms: int, skip: int, limit: int) -> list[str]:
        return await self._column(
            "SELECT code FROM rooms WHERE status = $1 AND changed_at < $2"
            " ORDER BY changed_at, number LIMIT $3 OFFSET $4",
            *(status, wall_ms, limit, skip),
        )

    async def delete_room(self, room: str, unchanged_since: int) -> bool:
        if not any(await self._column("SELECT delete_room($1, $2, $3)", self._node, room, unchanged_since)):
            return False
        self._epochs.pop(room, None)  # A new room with its code would start from epoch 0.
        return True

    async def probe(self) -> None:
        await self._fetch("UPDATE probes SET made = made + 1")

    async def add_player(self, player: Player, token_hash: bytes | None) -> None:
        await self._fetch(
            "INSERT INTO players VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET name = $2",
            *(player.player, player.name, player.bot, token_hash),
        )

    async def player_with_token(self, token_hash: bytes) -> Player | None:
        rows = await self._fetch("SELECT id, name, bot FROM players WHERE token_hash = $1", token_hash)
        return Player(*rows[0]) if rows else None

    async def player(self, player_id: str) -> Player | None:
        rows = await self._find("SELECT id, name, bot FROM players WHERE id = $1", player_id)
        return Player(*rows[0]) if rows else None

    async def next_unrated(self) -> tuple[str, str, bytes] | None:
        rows = await self._fetch("SELECT room, game, standings FROM unrated ORDER BY number LIMIT 1")
        return tuple(rows[0]) if rows else None

    async def ratings_of(self, game: str, players: Sequence[str]) -> list[Rating]:
        return await self._ratings(f"{_RATING} AND player = ANY ($2)", game, list(filter(_is_text, players)))

    async def count_game(self, room: str, game: str, ratings: Sequence[Rating]) -> None:
        rows = [rating.row(game) for rating in ratings]
        if await self._column("SELECT count_game($1, $2)", room, rows) != [True]:
            raise Conflict(f"Another node has counted room {room}, or a game of the same players.")

    async def best_rated(self, game: str, skip: int, limit: int) -> list[Rating]:
        return await self._ratings(
            f"{_RATING} ORDER BY ordinal DESC, player LIMIT $2 OFFSET $3", game, limit, skip
        )

    async def _ratings(self, sql: str, *values: Any) -> list[Rating]:
        return [Rating.from_row(row) for row in await self._find(sql, *values)]

    async def _column(self, sql: str, *values: Any) -> list[Any]:
        return [value for (value,) in await self._find(sql, *values)]

    async def _find(self, sql: str, *values: Any) -> list[Any]:
        """A key that could not have been stored matches nothing."""
        possible = all(_is_text(value) for value in values if isinstance(value, str))
        return await self._fetch(sql, *values) if possible else []

    def _fetch(self, sql: str, *values: Any) -> Awaitable[list[Any]]:
        return self._general.fetch(sql, *values)


def _is_text(value: str) -> bool:
    return not _NOT_TEXT.search(value)


def _storable(write: Write) -> bool:
    return _is_text(write.room) and (write.listed is None or all(map(_is_text, write.listed.members)))


def _listing(write: Write) -> tuple[Any, ...]:
    if (listed := write.listed) is None:
        return (None,) * 10
    return (
        *(listed.summary, listed.status, listed.public, listed.members, listed.wake, listed.changed_at),
        *(write.request or (None, None)),
        *(write.to_rate or (None, None)),
    )
