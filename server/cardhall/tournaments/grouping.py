"""Splitting a field into groups so that those who are put together cost little."""

import math
from collections.abc import Callable, Generator, Sequence
from functools import cache
from itertools import combinations, islice
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that gives way often, and returns its result."""

_MOST_SOLVED_EXACTLY = 12
_MOST_PASSES = 20


def grouped(items: Sequence[T], sizes: Sequence[int], cost: Callable[[T, T], float]) -> Steps[list[list[T]]]:
    """Splits the items as they come, and also greedily, and swaps members for as long as that helps.

    With pairs, swapping finds a split with no costly pair whenever each item has at least half of the
    others to choose from. Only a small field runs out of those, and it is searched in full.
    """
    costs = []
    for one in items:
        costs.append([0 if one is other else cost(one, other) for other in items])
        yield
    if set(sizes) == {2} and len(items) <= _MOST_SOLVED_EXACTLY:
        groups = _best_pairs(costs)
    else:
        places = iter(range(len(items)))
        starts = [[list(islice(places, size)) for size in sizes], (yield from _filled(costs, sizes))]
        for start in starts:
            for _ in range(_MOST_PASSES):
                if not (yield from _improved(start, costs)):
                    break
        groups = min(
            starts, key=lambda split: sum(costs[a][b] for each in split for a, b in combinations(each, 2))
        )
    return [[items[place] for place in sorted(group)] for group in sorted(groups, key=min)]


def _best_pairs(costs: list[list[float]]) -> list[list[int]]:
    @cache
    def best(left: tuple[int, ...]) -> tuple[float, list[list[int]]]:
        choices = []
        for other in left[1:]:
            total, pairs = best(tuple(each for each in left[1:] if each != other))
            choices.append((total + costs[left[0]][other], [[left[0], other], *pairs]))
        return min(choices, default=(0, []))

    return best(tuple(range(len(costs))))[1]


def _filled(costs: list[list[float]], sizes: Sequence[int]) -> Steps[list[list[int]]]:
    left, groups = list(range(len(costs))), []
    for size in sizes:
        group = [left.pop(0)]
        while len(group) < size:
            group.append(min((sum(costs[each][member] for member in group), each) for each in left)[1])
            left.remove(group[-1])
            yield
        groups.append(group)
    return groups


def _improved(groups: list[list[int]], costs: list[list[float]]) -> Steps[bool]:
    improved = False
    for group in groups:
        for place in range(len(group)):
            if any(costs[group[place]][member] for member in group):
                improved |= _swap(group, place, groups, costs)
                yield
    return improved


def _swap(group: list[int], place: int, groups: list[list[int]], costs: list[list[float]]) -> bool:
    """Of the swaps of that member which save anything, makes the one that leaves the least cost."""
    own = costs[group[place]]
    staying = sum(own[member] for member in group)
    least, best = math.inf, None
    for others in groups:
        if others is not group:
            joining = sum(own[member] for member in others)
            for spot, other in enumerate(others):
                theirs = costs[other].__getitem__
                after = joining + sum(map(theirs, group)) - 2 * own[other]
                if after < least and after < staying + sum(map(theirs, others)):
                    least, best = after, (others, spot)
    if best:
        others, spot = best
        group[place], others[spot] = others[spot], group[place]
    return bool(best)
