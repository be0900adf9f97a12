"""What an operator's commands ask of a database. None changes it, and all work while it is being served."""

import asyncio
import shlex
from pathlib import Path

from cardhall.storage import is_postgres, journal_at, sqlite_reading
from cardhall.storage.journal import StorageError
from cardhall.storage.new_file import new_private_file

_SQLITE_ENDINGS = ("", "-wal", "-shm", ".lock")


def stored_entries(place: str, room: str) -> list[bytes]:
    """A room's entries in order, as they are stored; none for an unknown room."""
    if is_postgres(place):
        journal_at(place)  # Says what to install, if the driver is missing.
        from cardhall.storage import postgres_reading

        return asyncio.run(postgres_reading.read_room(place, room))
    return sqlite_reading.read_room(_sqlite_path(place), room)


def back_up(place: str, target: Path, overwrite: bool) -> tuple[int, int]:
    """Returns how many rooms and players the copy holds."""
    if is_postgres(place):
        # The URL is left out, since it may hold a password.
        raise StorageError(
            "Back up PostgreSQL with its own tool, giving the database's URL: "
            f"pg_dump --format=custom --schema=cardhall --file={shlex.quote(str(target))} URL"
        )
    source = _sqlite_path(place)
    check_apart(place, target)
    with new_private_file(target, overwrite) as draft:
        return sqlite_reading.copy_into(source, draft)


def check_apart(place: str, target: Path) -> None:
    """Refuses a file to write that is one of the database's own."""
    if is_postgres(place):
        return
    source = _sqlite_path(place).resolve()
    if target.resolve() in {Path(f"{source}{ending}") for ending in _SQLITE_ENDINGS}:
        raise StorageError(f"{target} is part of the database itself. Choose another name.")


def _sqlite_path(place: str) -> Path:
    path = place.removeprefix("sqlite:///")
    if "://" in path:
        # The rest of a URL may hold a password.
        raise StorageError(f"This command cannot read a {path.partition('://')[0]}:// database.")
    return Path(path).expanduser()
