"""A position with all that cannot matter left out: suits, the ranks themselves, and which seat leads.

It is a string of bytes from the lowest rank up. A byte counts the leader's cards in its high half and the
follower's in its low half. A rank that both hold is one byte. Any other card is a byte of its own, so a run
of one player's cards reads the same whatever their ranks were, and stays canonical when a card is cut out.
"""

from collections import Counter
from collections.abc import Iterable

Position = bytes

LEADER, FOLLOWER = 0x10, 0x01

_MOST_PARTS = 100_000


def _spell(counts: int) -> Position:
    leader, follower = divmod(counts, LEADER)
    return bytes([counts] if leader and follower else [LEADER] * leader + [FOLLOWER] * follower)


SPELLING = [_spell(counts) for counts in range(256)]
SWAP_ROLES = bytes(counts % LEADER * LEADER + counts // LEADER for counts in range(256))
"""For `bytes.translate`."""


def position_of(leader: Iterable[int], follower: Iterable[int]) -> Position:
    """From the ranks in each hand, which holds at most 15."""
    leads, follows = Counter(leader), Counter(follower)
    return b"".join(SPELLING[leads[rank] * LEADER + follows[rank]] for rank in sorted(leads | follows))


class Removals(dict[Position, tuple[Position, ...]]):
    """For part of a position, each distinct way to take one of the follower's cards out, lowest first."""

    def __missing__(self, part: Position) -> tuple[Position, ...]:
        if len(self) == _MOST_PARTS:
            self.clear()  # Left to grow, this would outweigh the search's own memo.
        ways = self[part] = tuple(
            dict.fromkeys(
                part[:place] + SPELLING[counts - FOLLOWER] + part[place + 1 :]
                for place, counts in enumerate(part)
                if counts % LEADER
            )
        )
        return ways
