"""Copying a SQLite hall into an empty PostgreSQL database: all of it, checked, or nothing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import asyncpg
import msgspec

from cardhall.storage import postgres_schema
from cardhall.storage.journal import StorageError
from cardhall.storage.postgres_pool import transaction
from cardhall.storage.sqlite_source import COLUMNS, SqliteSource

Report = Callable[[str, int, int], None]
"""Hears a stage's name, the rows that it has done, and the rows that there are."""

_NUMBERED = ("rooms", "unrated")
_ROWS_A_FETCH = 2000


@dataclass
class _Tally:
    """The digest is a sum, so neither database has to sort its rows."""

    rows: int = 0
    digest: int = 0

    def add(self, rows: Iterable[Iterable[Any]]) -> None:
        for row in rows:
            self.rows += 1
            self.digest += int.from_bytes(blake2b(msgspec.msgpack.encode(tuple(row))).digest())


async def fill(url: str, source: SqliteSource, report: Report) -> dict[str, int]:
    """Returns the number of rows in each table."""
    counts = {table: source.count(table) for table in COLUMNS}
    total = sum(counts.values())
    sent = {table: _Tally() for table in COLUMNS}
    found = {table: _Tally() for table in COLUMNS}
    async with transaction(url) as connection:
        # It is idle while SQLite works, and no server is waiting for it.
        await connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        await postgres_schema.migrate(connection)
        await _reserve(connection)
        for table, columns in COLUMNS.items():
            for batch in source.batches(table):
                try:
                    await connection.copy_records_to_table(table, records=batch, columns=columns.split(", "))
                except (
                    asyncpg.DataError,
                    asyncpg.IntegrityConstraintViolationError,
                    TypeError,
                    OverflowError,
                ) as error:
                    raise StorageError(
                        f"A row of {table} is damaged, so nothing is copied. {error}"
                    ) from None
                sent[table].add(batch)
                report("Copying", sum(tally.rows for tally in sent.values()), total)
        for table in _NUMBERED:
            await connection.execute(f"ALTER TABLE {table} ALTER number RESTART {source.next_number(table)}")
        for table, columns in COLUMNS.items():
            cursor = await connection.cursor(f"SELECT {columns} FROM {table}")
            while rows := await cursor.fetch(_ROWS_A_FETCH):
                found[table].add(rows)
                report("Checking", sum(tally.rows for tally in found.values()), total)
            if found[table] != sent[table] or found[table].rows != counts[table]:
                raise StorageError(f"The copy of {table} differs from the original, so nothing is copied.")
        await connection.execute(f"ANALYZE {', '.join(COLUMNS)}")
    return counts


async def _reserve(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    # Asked before locking as well, so that naming a busy hall by mistake does not hold up its games.
    await _check_unused(connection)
    await connection.execute(f"LOCK TABLE nodes, {', '.join(COLUMNS)} IN EXCLUSIVE MODE")
    await _check_unused(connection)


async def _check_unused(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    for table in COLUMNS:
        if await connection.fetchval(f"SELECT EXISTS (SELECT FROM {table})"):
            raise StorageError(f"The PostgreSQL database is not empty: it has {table}. Give a new one.")
    if await connection.fetchval("SELECT EXISTS (SELECT FROM nodes WHERE expires_at > clock_timestamp())"):
        raise StorageError("The PostgreSQL database is being served. Stop its servers first.")
