"""Connections to PostgreSQL on which a statement either ends in time or raises `StorageError`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import anyio
import asyncpg

from cardhall.storage.journal import StorageError
from cardhall.storage.postgres_schema import SCHEMA

FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_SETTINGS = {
    "application_name": "cardhall",
    "search_path": SCHEMA,
    "default_transaction_isolation": "read committed",
    "idle_in_transaction_session_timeout": "30s",
}


async def _insist_on_durability(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    # Any stronger setting, such as waiting for a replica, is the operator's and stays.
    if await connection.fetchval("SHOW synchronous_commit") == "off":
        await connection.execute("SET synchronous_commit = on")


async def _leave_as_it_is(connection: object) -> None:
    """In place of asyncpg's reset, which costs a round trip. Nothing here changes a session."""


async def connect(url: str) -> "asyncpg.Connection[asyncpg.Record]":
    try:
        connection = await asyncpg.connect(url, server_settings=_SETTINGS, timeout=10)
        await _insist_on_durability(connection)
    except (*FAILURES, ValueError) as error:
        # A URL that cannot be parsed is quoted in the error, password and all.
        reason = "Its URL is malformed." if isinstance(error, ValueError) else error
        raise StorageError(
            f"The PostgreSQL database cannot be opened. {reason or 'It did not answer.'}"
        ) from None
    return connection


class Pool:
    def __init__(self, url: str, size: int, timeout_s: float) -> None:
        self._url = url
        self._size = size
        self._timeout_s = timeout_s

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._pool = await asyncpg.create_pool(
            self._url,
            min_size=0,
            max_size=self._size,
            server_settings=_SETTINGS,
            init=_insist_on_durability,
            reset=_leave_as_it_is,
        )
        try:
            yield
        finally:
            self._pool.terminate()

    async def fetch(self, sql: str, *values: Any) -> list[Any]:
        try:
            with anyio.fail_after(self._timeout_s):
                async with self._pool.acquire() as connection:
                    try:
                        return await connection.fetch(sql, *values)
                    except anyio.get_cancelled_exc_class():
                        # Asking a server that has gone silent to cancel would only wait again.
                        connection.terminate()
                        raise
        except FAILURES as error:
            raise StorageError(f"The database failed: {error!r}") from None
