"""What every command prints the same way."""

import sys
from typing import NoReturn


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def fail(message: str) -> NoReturn:
    print(f"cardhall: {printable(message)}", file=sys.stderr)
    raise SystemExit(1)
