"""Null-window alpha-beta over canonical positions. Margins and pots are counted in tricks of two cards."""

from collections import defaultdict

from cardhall.engine import Refusal
from cardhall.games.duel.position import FOLLOWER, LEADER, SPELLING, SWAP_ROLES, Position, Removals

MOST_POSITIONS = 600_000


class TooHard(Refusal):
    """The position is past the solver's limit."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_request", message)


class Search:
    """Remembers what it has proved, so each question about a deal makes the next one cheaper."""

    def __init__(self, most_positions: int = MOST_POSITIONS) -> None:
        self.positions = 0
        self._most_positions = most_positions
        self._bounds: defaultdict[int, dict[Position, tuple[int, int]]] = defaultdict(dict)
        self._removals = Removals()

    def reaches(self, position: Position, tricks: int, pot: int, target: int) -> bool:
        """Whether the leader, with so many tricks to play, can gain at least `target` on the follower."""
        stake = tricks + pot
        if not tricks or not -stake < target <= stake:
            return target <= 0
        bounds = self._bounds[pot]
        known = bounds.get(position)
        if known is None:
            self.positions += 1
            if self.positions > self._most_positions:
                raise TooHard(
                    f"This deal is too hard: the solver stops at {self._most_positions:,} positions."
                )
            known = bounds[position] = (-stake, stake)
        least, most = known
        if target <= least:
            return True
        if target > most:
            return False
        reached = self._some_lead_reaches(position, tricks - 1, pot + 1, target)
        bounds[position] = (target, most) if reached else (least, target - 1)
        return reached

    def _some_lead_reaches(self, position: Position, left: int, prize: int, target: int) -> bool:
        reaches, removals = self.reaches, self._removals
        if_won, if_lost = target - prize, 1 - target - prize
        previous = 0
        for place, counts in enumerate(position):
            repeat = counts == previous == LEADER
            previous = counts
            if counts < LEADER or repeat:
                continue
            below, above = position[:place], position[place + 1 :]
            rest = SPELLING[counts - LEADER]
            head, tail = below + rest, rest + above
            overs, unders = removals[above], removals[below]
            if overs and reaches((head + overs[0]).translate(SWAP_ROLES), left, 0, if_lost):
                continue
            if unders and not reaches(unders[0] + tail, left, 0, if_won):
                continue
            if counts != LEADER and not reaches(
                below + SPELLING[counts - LEADER - FOLLOWER] + above, left, prize, target
            ):
                continue
            if any(reaches((head + over).translate(SWAP_ROLES), left, 0, if_lost) for over in overs[1:]):
                continue
            if all(reaches(under + tail, left, 0, if_won) for under in unders[1:]):
                return True
        return False
