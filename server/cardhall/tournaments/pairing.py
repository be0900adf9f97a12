"""Who plays whom in the next round, and in which seats. It is pure, and uses no chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import chain, combinations, permutations
from typing import NamedTuple

from cardhall.tournaments.grouping import Steps, grouped
from cardhall.tournaments.meetings import Meetings
from cardhall.tournaments.plan import Shape

Cost = Callable[[int, int], float]

_A_REPEAT = 10**9
"""It outweighs any differences in points."""
_MOST_PERMUTED = 4


class Pairing(NamedTuple):
    tables: list[list[int]]
    """Each has its entrants by seat."""
    byes: list[int]


def swiss(shape: Shape, ranked: Sequence[int], points: Mapping[int, float], past: Meetings) -> Steps[Pairing]:
    """Those with like points meet, and nobody meets anyone again if that can be helped."""

    # Head to head, two who are both due the same seat meet only if points call for it.
    lean = {each: 2 * past.seats[each].count(0) - len(past.seats[each]) for each in ranked}

    def cost(met: Mapping[int, Counter[int]], one: int, other: int) -> float:
        same_seat = min(max(0, lean[one] * lean[other]), 9) if shape.full == 2 else 0
        return met[one][other] ** 2 * _A_REPEAT + round(12 * (points[one] - points[other])) ** 2 + same_seat

    sizes = shape.tables_for(len(ranked))
    byes = _byes(ranked, sizes, past)
    playing = [entrant for entrant in ranked if entrant not in byes]
    if shape.draws_partners:
        size = len(shape.sides[0])
        sides = yield from grouped(playing, [size] * (len(playing) // size), partial(cost, past.partnered))
        return Pairing((yield from _tables_of(sides, shape, partial(cost, past.shared), past)), byes)
    groups = yield from grouped(playing, sizes, partial(cost, past.shared))
    return Pairing([_seated([[each] for each in group], shape, past) for group in groups], byes)


class RoundRobin:
    """Rounds go on until everyone has met everyone: as partners if those rotate, and else at a table."""

    def __init__(
        self, shape: Shape, field: Sequence[int], gone: Collection[int], cycles: int, past: Meetings
    ) -> None:
        self._shape = shape
        self._past = past
        self._cycles = cycles
        self._met = past.partnered if shape.draws_partners else past.shared
        self._group = len(shape.sides[0]) if shape.draws_partners else shape.full
        self._gone = gone
        # Head to head, those who have gone stay in the schedule, so that everyone gets a point from them.
        self._field = [entrant for entrant in field if shape.full == 2 or entrant not in gone]
        self._owed: defaultdict[int, int] = defaultdict(int)
        for one, other in combinations(self._field, 2):
            self._owed[one] += (due := self._due(one, other))
            self._owed[other] += due

    @property
    def rounds_left(self) -> int:
        """At the least. It is exact for an unchanged field that plays head to head."""
        if self._group == 1:
            return self._cycles - max((len(self._past.seats[each]) for each in self._field), default=0)
        seated, owed = sum(self._shape.tables_for(len(self._field))), self._owed.values()
        if not seated:
            return 0
        return -(-max(max(owed, default=0) * seated, sum(owed)) // (seated * (self._group - 1)))

    def pair(self) -> Steps[Pairing]:
        shape, past = self._shape, self._past
        pairs = (yield from self._due_pairs()) if self._group == 2 else []
        if shape.full == 2:
            byes = [each for each in self._field if each not in self._gone and each not in chain(*pairs)]
            return Pairing([_seated([[one], [other]], shape, past) for one, other in pairs], byes)
        sizes, wanted = shape.tables_for(len(self._field)), list(chain(*pairs))
        order = wanted + sorted(set(self._field) - set(wanted), key=self._most_owed_first)
        byes = _byes(order, sizes, past)
        playing = [entrant for entrant in order if entrant not in byes]
        if not shape.draws_partners:
            groups = yield from grouped(playing, sizes, self._cost)
            return Pairing([_seated([[each] for each in group], shape, past) for group in groups], byes)
        sides = [list(pair) for pair in pairs if set(pair).isdisjoint(byes)]
        rest = [entrant for entrant in playing if entrant not in chain(*sides)]
        sides += yield from grouped(rest, [self._group] * (len(rest) // self._group), self._cost)
        tables = yield from _tables_of(sides, shape, lambda one, other: past.shared[one][other] ** 2, past)
        return Pairing(tables, byes)

    def _due(self, one: int, other: int) -> int:
        both_gone = one in self._gone and other in self._gone
        return 0 if both_gone else max(0, self._cycles - self._met[one][other])

    def _cost(self, one: int, other: int) -> float:
        return self._met[one][other] ** 2 + (0 if self._due(one, other) else _A_REPEAT)

    def _most_owed_first(self, entrant: int) -> tuple[int, int]:
        return -self._owed[entrant], self._field.index(entrant)

    def _due_pairs(self) -> Steps[list[tuple[int, int]]]:
        """The round of the circle method that has the most games to be played, and any that fit beside it."""
        field, turning = self._field, (len(self._field) - 1) | 1
        most, pairs = 0, []
        for turn in range(turning):
            places = [
                ((turn + step) % turning, (turn - step) % turning) for step in range(1, turning // 2 + 1)
            ]
            places += [(turn, turning)] * (turning < len(field))
            due = [(field[one], field[other]) for one, other in places if self._due(field[one], field[other])]
            if (games := sum(self._due(*pair) for pair in due)) > most:
                most, pairs = games, due
            yield
        free = set(field).difference(self._gone, *pairs)
        for one, other in combinations(sorted(free, key=self._most_owed_first), 2):
            if one in free and other in free and self._due(one, other):
                pairs.append((one, other))
                free -= {one, other}
        return pairs


def _byes(order: Sequence[int], sizes: Sequence[int], past: Meetings) -> list[int]:
    """Those who have had the fewest, and of those the last."""
    last_first = order[::-1]
    return sorted(last_first, key=past.byes.__getitem__)[: len(order) - sum(sizes)]


def _tables_of(sides: list[list[int]], shape: Shape, cost: Cost, past: Meetings) -> Steps[list[list[int]]]:
    def between(one: list[int], other: list[int]) -> float:
        return sum(cost(each, opponent) for each in one for opponent in other)

    size = len(shape.sides)
    return [
        _seated(table, shape, past)
        for table in (yield from grouped(sides, [size] * (len(sides) // size), between))
    ]


def _seated(units: list[list[int]], shape: Shape, past: Meetings) -> list[int]:
    """Gives everyone the seats that they have had least. A unit is an entrant, or partners for this round."""
    by_side = shape.partners == "fixed" or shape.draws_partners
    places = shape.sides if by_side else [[seat] for seat in range(len(units))]

    def wear(entrant: int, seat: int) -> int:
        had = past.seats[entrant]
        return 2 * had.count(seat) + (had[-1:] == [seat])

    def fit(unit: list[int], seats: list[int]) -> tuple[int, list[int]]:
        turns = (unit[turn:] + unit[:turn] for turn in range(len(unit)))
        return min((sum(map(wear, turned, seats)), turned) for turned in turns)

    fits = [[fit(unit, seats) for seats in places] for unit in units]

    def badness(order: Sequence[int]) -> tuple[int, int]:
        return_game = past.led[units[order[0]][0], units[order[-1]][0]]
        return return_game, sum(fits[unit][place][0] for place, unit in enumerate(order))

    first = list(range(len(units)))
    turned = (first[turn:] + first[:turn] for turn in first)
    order = min(permutations(first) if len(units) <= _MOST_PERMUTED else turned, key=badness)
    entrants = {
        seat: entrant
        for place, unit in enumerate(order)
        for seat, entrant in zip(places[place], fits[unit][place][1] * shape.members, strict=True)
    }
    return [entrants[seat] for seat in range(len(entrants))]
