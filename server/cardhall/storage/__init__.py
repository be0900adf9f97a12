"""Where players and rooms' entries are kept."""

from os import PathLike, fspath

from cardhall.storage.journal import Conflict, Journal, Listed, NotOwner, Rating, StorageError, Write
from cardhall.storage.sqlite import SqliteJournal

__all__ = [
    "Conflict",
    "Journal",
    "Listed",
    "NotOwner",
    "Rating",
    "SqliteJournal",
    "StorageError",
    "Write",
    "is_postgres",
    "journal_at",
]


def is_postgres(place: str) -> bool:
    return place.startswith(("postgres://", "postgresql://"))


def journal_at(place: str | PathLike[str]) -> Journal:
    """The journal for a PostgreSQL URL, a file's path, a `sqlite:///` URL or ":memory:"."""
    place = fspath(place).removeprefix("sqlite:///")
    if is_postgres(place):
        try:
            from cardhall.storage.postgres import PostgresJournal
        except ImportError:
            raise StorageError(
                "PostgreSQL needs cardhall's `cluster` extra: pip install '.[cluster]'"
            ) from None
        return PostgresJournal(place)
    if "://" in place:
        # The rest of a URL may hold a password.
        scheme = place.partition("://")[0]
        raise StorageError(
            f"A {scheme}:// database is not supported: give a file's path or a postgres:// URL."
        )
    return SqliteJournal(place)
