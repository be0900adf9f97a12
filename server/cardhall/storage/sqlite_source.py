"""A SQLite hall that is held still, and read as the rows of PostgreSQL's tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import filelock

from cardhall.storage import sqlite_schema
from cardhall.storage.journal import StorageError

Row = tuple[Any, ...]

# In the order in which they must be filled.
COLUMNS = {
    "players": "id, name, bot, token_hash",
    "rooms": "number, code, summary, status, public, wake, changed_at, request_key, request_fingerprint",
    "members": "player, room",
    "entries": "room, seq, entry",
    "leases": "room, head",
    "ratings": "game, player, name, bot, mu, sigma, games, ordinal",
    "unrated": "number, room, game, standings",
}

_BOOLEANS = ("bot", "public", "wake")
_ALL_ENTRIES = "(SELECT * FROM entries UNION ALL SELECT * FROM recent)"
_DERIVED = {
    # An entry that was mended by hand may have become text.
    "entries": f"(SELECT room, seq, CAST(entry AS BLOB) AS entry FROM {_ALL_ENTRIES})",
    "leases": f"(SELECT room, max(seq) AS head FROM {_ALL_ENTRIES} GROUP BY room)",
}
_ROWS_A_BATCH = 2000


class SqliteSource:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def count(self, table: str) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM {_DERIVED.get(table, table)}").fetchone()[0])

    def batches(self, table: str) -> Iterator[list[Row]]:
        rows = self._db.execute(f"SELECT {COLUMNS[table]} FROM {_DERIVED.get(table, table)}")
        booleans = {at for at, column in enumerate(rows.description) if column[0] in _BOOLEANS}
        while batch := rows.fetchmany(_ROWS_A_BATCH):
            if booleans:
                batch = [tuple(bool(v) if at in booleans else v for at, v in enumerate(row)) for row in batch]
            yield batch

    def next_number(self, table: str) -> int:
        """Past those of deleted rooms too, which a list's cursor may still hold."""
        [(highest,)] = self._db.execute(
            f"SELECT max(number) FROM (SELECT number FROM {table}"
            " UNION ALL SELECT seq FROM sqlite_sequence WHERE name = ?)",
            (table,),
        )
        return int(highest or 0) + 1


@contextmanager
def held_still(path: Path) -> Iterator[SqliteSource]:
    """Holds the server's lock, so none is running and none can start."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}.")
    resolved = path.resolve()
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(f"{resolved}.lock", timeout=0))
            # With no log to read, `immutable` keeps SQLite from leaving an empty one beside the file.
            mode = "mode=ro" if Path(f"{resolved}-wal").exists() else "immutable=1"
            db = held.enter_context(closing(sqlite3.connect(f"{resolved.as_uri()}?{mode}", uri=True)))
            _check(db)
        except filelock.Timeout:
            raise StorageError(f"{path} is being served. Stop its server first.") from None
        except (StorageError, sqlite3.Error, OSError) as error:
            raise StorageError(f"The database {path} cannot be opened. {error}") from None
        try:
            yield SqliteSource(db)
        except sqlite3.Error as error:
            raise StorageError(f"The database {path} cannot be read. {error}") from None


def _check(db: sqlite3.Connection) -> None:
    version = sqlite_schema.version_of(db)
    if not version:
        raise StorageError("It is empty.")
    if version < len(sqlite_schema.MIGRATIONS):
        raise StorageError("It has an older schema. Serve it once with this cardhall first.")
    [(verdict,)] = db.execute("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise StorageError(f"It is damaged: {verdict}")
