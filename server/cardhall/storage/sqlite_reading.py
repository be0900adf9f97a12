"""Reading a SQLite journal from outside its server: read-only, and without the server's lock."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cardhall.storage import sqlite_schema
from cardhall.storage.journal import StorageError


def read_room(path: Path, room: str) -> list[bytes]:
    with _reading(path) as db:
        # One statement, so that it cannot miss rows that the server is moving between the two tables.
        rows = db.execute(
            "SELECT seq, CAST(entry AS BLOB) FROM entries WHERE room = ?1"
            " UNION ALL SELECT seq, CAST(entry AS BLOB) FROM recent WHERE room = ?1 ORDER BY seq",
            (room,),
        )
        return [entry for _, entry in rows]


def copy_into(path: Path, empty_file: Path) -> tuple[int, int]:
    """Copies one moment of the database, checks the copy, and counts its rooms and players."""
    with _reading(path) as db:
        try:
            db.execute("VACUUM INTO ?", (str(empty_file.absolute()),))
        except sqlite3.Error as error:
            Path(f"{empty_file}-journal").unlink(missing_ok=True)
            raise StorageError(f"Copying it failed: {error}.") from None
    with _reading(empty_file) as copy:
        [(verdict,)] = copy.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise StorageError(f"This copy of {path} fails its check: {verdict}")
        [(rooms, players)] = copy.execute("SELECT (SELECT count(*) FROM rooms), count(*) FROM players")
    return rooms, players


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Name it with --db.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            if not sqlite_schema.version_of(db):
                raise StorageError("It is empty.")
            yield db
    except (StorageError, sqlite3.Error) as error:
        raise StorageError(f"The database {path}: {error}") from None
