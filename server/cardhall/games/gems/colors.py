"""The kinds of gem, and counts of them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta

Color = Literal["B", "W", "G", "R", "Y"]

COLORS: Final = ("B", "W", "G", "R", "Y")
WILD: Final = "wild"
KINDS: Final = (*COLORS, WILD)
NAMES: Final = {"B": "blue", "W": "white", "G": "green", "R": "red", "Y": "yellow", WILD: WILD}

Counts = Annotated[dict[str, int], Meta(extra_json_schema={"propertyNames": {"enum": list(KINDS)}})]


def in_words(counts: Mapping[str, int]) -> str:
    """As in "2 blue, 1 red and 1 wild"."""
    *others, last = [f"{count} {NAMES[kind]}" for kind, count in counts.items() if count] or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def check_color(color: object) -> None:
    if color not in COLORS:
        raise ValueError(f"{color!r:.24} is not a colour: use one of {', '.join(COLORS)}.")


def check_count(kind: str, count: object) -> None:
    if type(count) is not int or count < 0:
        raise ValueError(f"A count of {NAMES[kind]} is a whole number, zero or more, not {count!r:.24}.")


class ColorCounts(Mapping[str, int]):
    """A read-only count of each colour. One that is not mentioned reads, and compares, as zero."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[str, int]) -> None:
        if not isinstance(counts, Mapping):
            raise ValueError(f'Gems are counted by colour, as in {{"W": 2}}, not {counts!r:.24}.')
        self._counts = dict(counts)
        for color, count in self._counts.items():
            check_color(color)
            check_count(color, count)

    def __getitem__(self, color: str) -> int:
        if color not in COLORS:
            raise KeyError(color)
        return self._counts.get(color, 0)

    def __contains__(self, color: object) -> bool:
        return color in self._counts

    def __iter__(self) -> Iterator[str]:
        # A snapshot, since another thread may add a colour to a purse.
        return iter(tuple(self._counts))

    def __len__(self) -> int:
        return len(self._counts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return all(self._counts.get(color, 0) == other.get(color, 0) for color in {*self, *other})

    def __repr__(self) -> str:
        return repr(self._counts)
