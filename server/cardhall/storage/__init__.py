"""Where players and rooms' entries are kept."""

from os import PathLike, fspath

from cardhall.storage.journal import Conflict, Journal, Listed, Rating, StorageError, Write
from cardhall.storage.sqlite import SqliteJournal

__all__ = ["Conflict", "Journal", "Listed", "Rating", "SqliteJournal", "StorageError", "Write", "journal_at"]


def journal_at(place: str | PathLike[str]) -> Journal:
    """The journal for a file's path, a `sqlite:///` URL or ":memory:"."""
    place = fspath(place).removeprefix("sqlite:///")
    if "://" in place:
        # The rest of a URL may hold a password.
        raise StorageError(f"A {place.partition('://')[0]}:// database is not supported: give a file's path.")
    return SqliteJournal(place)
