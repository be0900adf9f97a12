"""Who has sat with whom, and where."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations


class Meetings:
    def __init__(self) -> None:
        self.shared: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """By two entrants, how often they have been at one table."""
        self.partnered: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.seats: defaultdict[int, list[int]] = defaultdict(list)
        """By entrant, their first seat in each game."""
        self.led: Counter[tuple[int, int]] = Counter()
        """How often the first has sat before the second."""
        self.byes: Counter[int] = Counter()

    def note_table(self, entrants: Sequence[int], teams: Sequence[int]) -> None:
        seat_of = {entrant: entrants.index(entrant) for entrant in entrants}
        for entrant, seat in seat_of.items():
            self.seats[entrant].append(seat)
        for (one, seat), (other, other_seat) in permutations(seat_of.items(), 2):
            self.shared[one][other] += 1
            if teams[seat] == teams[other_seat]:
                self.partnered[one][other] += 1
            if len(seat_of) == 2 and seat < other_seat:
                self.led[one, other] += 1
