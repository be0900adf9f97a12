"""Five colour counts in one integer, so that a search prices a card in a few operations.

Packed counts add and subtract as plain integers, and `counts % LANE` is their total.
"""

from collections.abc import Iterable

from cardhall.games.gems.colors import COLORS, Counts

_BITS = 11  # Ten hold any count that the options allow. The last shows a borrow.
_SHIFTS = range(0, _BITS * len(COLORS), _BITS)

LANE = (1 << _BITS) - 1
ONE = {color: 1 << shift for color, shift in zip(COLORS, _SHIFTS, strict=True)}
_GUARDS = sum(ONE.values()) << _BITS - 1


def pack(counts: Iterable[tuple[str, int]]) -> int:
    """Leaves out wilds."""
    return sum(ONE.get(kind, 0) * count for kind, count in counts)


def unpack(counts: int) -> list[int]:
    return [counts >> shift & LANE for shift in _SHIFTS]


def named(counts: int) -> Counts:
    return {color: count for color, count in zip(COLORS, unpack(counts), strict=True) if count}


def beyond(cost: int, cover: int) -> int:
    """What is left of a cost, colour by colour, never below zero."""
    difference = (cost | _GUARDS) - cover
    unborrowed = difference & _GUARDS
    return difference & unborrowed - (unborrowed >> 10)
