"""Names that can be told apart at a table. No name is refused for this: a later one gets a mark."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count

import msgspec

from cardhall.protocol.limits import NAME_LENGTH
from cardhall.protocol.messages import LEVELS, is_invisible

_ASCII_LOOK_ALIKES = str.maketrans("i1|0", "lllo")
_MARK = re.compile(r" \((?:player|player \d+|\d+)\)\Z")


class _LookAlike(msgspec.Struct):
    c: str


def told_apart(name: str, others: Iterable[str], held: str | None = None) -> str:
    """The name, marked if it looks like another or like a bot's. A mark that they have `held` is kept."""
    taken = {shape for other in others for shape in shapes_of(other)}
    return next(each for each in _candidates(name, held) if taken.isdisjoint(shapes_of(each)))


@lru_cache(maxsize=4096)
def shapes_of(name: str) -> frozenset[str]:
    """Two names look alike if they have a shape in common."""
    return frozenset(shape.replace(" ", "") for shape in _spaced_shapes(name))


def _candidates(name: str, held: str | None) -> Iterator[str]:
    def marked(mark: str) -> str:
        return name[: NAME_LENGTH - len(mark)] + mark

    if held and (mark := _MARK.search(held)) and held == marked(mark[0]):
        yield held
    like_a_bot = any(map(_bot_names().fullmatch, _spaced_shapes(name)))
    yield marked(" (player)") if like_a_bot else name
    for number in count(2):
        yield marked(f" (player {number})" if like_a_bot else f" ({number})")


def _spaced_shapes(name: str) -> tuple[str, str]:
    """Case is folded both after and before, since a letter's two cases may look like different ones."""
    seen = "".join(each for each in unicodedata.normalize("NFKD", name) if not is_invisible(each))
    return _skeleton(seen), _skeleton(seen.casefold())


def _skeleton(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_prototypes()))
    return " ".join(text.casefold().translate(_ASCII_LOOK_ALIKES).replace("m", "rn").split())


@cache
def _bot_names() -> re.Pattern[str]:
    levels = "|".join(map(_skeleton, LEVELS))
    return re.compile(rf"(?:{levels}) ?bot[ \dlo]*|bot ?for .+")


@cache
def _prototypes() -> dict[int, str]:
    """For each character in Unicode's table of confusables, one that stands for all that look like it."""
    # Read when a name first needs it, and not by the library's own loader, which takes ten times as long.
    data = (files("confusable_homoglyphs") / "confusables.json").read_bytes()
    listed = msgspec.json.decode(data, type=dict[str, list[_LookAlike]])
    prototypes: dict[int, str] = {}
    for prototype, others in listed.items():
        # Each character lists its prototype alone, and a prototype lists all of its characters.
        if len(others) > 1 or len(listed[others[0].c]) == 1:
            alike = [text.strip("\u200e") for text in (prototype, *(other.c for other in others))]
            chosen = alike[0] if len(others) > 1 else min(alike)
            prototypes |= {ord(text): chosen for text in alike if len(text) == 1 and not text.isascii()}
    return prototypes
