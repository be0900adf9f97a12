"""A record that a command was given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardhall.cli.game_files import ADD_THE_FILE
from cardhall.cli.output import fail
from cardhall.engine.record_files import Record, read_record
from cardhall.protocol.errors import BadRecord


@contextmanager
def opened_record(file: Path) -> Iterator[Record]:
    """Ends the command with the cause if the file is no record, or turns out not to replay."""
    try:
        data = file.read_bytes()
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    try:
        yield read_record(data)
    except BadRecord as error:
        fail(f"{error} {ADD_THE_FILE}" if "(no_such_game)" in str(error) else str(error))
