"""What a bot did wrong, said with the line of its own code where it happened."""

import sysconfig
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

Kind = Literal["raised", "stalled", "illegal", "exited"]

_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
_LIBRARIES.append(Path(__file__).parents[2])
_LONGEST_QUOTE = 300


class Fault(Exception):
    """The message goes on from the bot's name: "raised KeyError: 'hand' at my_bot.py:4 in choose"."""

    def __init__(self, kind: Kind, message: str, place: str = "") -> None:
        super().__init__(f"{message} at {place}" if place else message)
        self.kind = kind


def place_in(stack: Sequence[traceback.FrameSummary]) -> str:
    """The innermost line that is the author's own, and not a library's."""
    for frame in reversed(stack):
        in_a_library = any(Path(frame.filename).is_relative_to(folder) for folder in _LIBRARIES)
        if not frame.filename.startswith("<") and not in_a_library:
            source = f": {frame.line}" if frame.line else ""
            return f"{Path(frame.filename).name}:{frame.lineno} in {frame.name}{source}"
    return ""


def raised(error: BaseException) -> Fault:
    what = f"{type(error).__name__}: {error}"[:_LONGEST_QUOTE].removesuffix(": ")
    return Fault("raised", f"raised {what}", place_in(traceback.extract_tb(error.__traceback__)))


def refused(move: Any, reason: str, place: str = "") -> Fault:
    return Fault("illegal", f"chose {quoted(move)} ({reason.rstrip('.')})", place)


def quoted(value: Any) -> str:
    try:
        return msgspec.json.encode(value).decode()[:_LONGEST_QUOTE]
    except (TypeError, ValueError, RecursionError):
        return f"a {type(value).__name__}"
