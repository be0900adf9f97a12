"""What every command prints the same way."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from cardhall.cluster.relay import RelayError
from cardhall.engine import BrokenGame, Refusal
from cardhall.storage import StorageError


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def spell_out_unencodable() -> None:
    """A name that the output's encoding lacks, as in a pipe on Windows, must not end a command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def fail(message: str) -> NoReturn:
    print(f"cardhall: {printable(message)}", file=sys.stderr)
    raise SystemExit(1)


@contextmanager
def plain_failures() -> Iterator[None]:
    """What the user can put right is one line, not a traceback."""
    try:
        yield
    except (Refusal, BrokenGame, StorageError, RelayError) as error:
        fail(str(error))
