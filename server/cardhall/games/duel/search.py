"""Null-window alpha-beta over canonical positions. Margins and pots are counted in tricks of two cards."""

from collections import defaultdict

from cardhall.engine import Refusal
from cardhall.games.duel.position import FOLLOWER, LEADER, SPELLING, SWAP_ROLES, Position, Removals

MOST_POSITIONS = 400_000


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
        # Few pairs of bounds occur, so one tuple of each keeps the memo small.
        self._shared: dict[tuple[int, int], tuple[int, int]] = {}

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
            known = _sure_bounds(position, tricks, pot)
            bounds[position] = self._shared.setdefault(known, known)
        least, most = known
        if target <= least:
            return True
        if target > most:
            return False
        reached = self._some_lead_reaches(position, tricks - 1, pot + 1, target)
        known = (target, most) if reached else (least, target - 1)
        bounds[position] = self._shared.setdefault(known, known)
        return reached

    def _some_lead_reaches(self, position: Position, left: int, prize: int, target: int) -> bool:
        reaches, removals = self.reaches, self._removals
        # What the next leader then needs: this one to reach the target, or the other to deny it.
        if_won, if_lost = target - prize, 1 - target - prize
        previous = 0
        # A low lead is the likeliest to work, unless there is a pot to take.
        for place in range(len(position)) if prize == 1 else reversed(range(len(position))):
            counts = position[place]
            same_as_last, previous = counts == previous == LEADER, counts
            if counts < LEADER or same_as_last:
                continue
            below, rest, above = position[:place], SPELLING[counts - LEADER], position[place + 1 :]
            head, tail = below + rest, rest + above
            overs, unders = removals[above], removals[below]
            # The cheapest winner, the lowest card and a tie refute most leads, so they go first. Now and
            # then only another answer does, so none may be left out.
            if overs and reaches((head + overs[0]).translate(SWAP_ROLES), left, 0, if_lost):
                continue
            if unders and not reaches(unders[0] + tail, left, 0, if_won):
                continue
            if counts != LEADER:
                tied = below + SPELLING[counts - LEADER - FOLLOWER] + above
                if not reaches(tied, left, prize, target):
                    continue
            for over in overs[1:]:
                if reaches((head + over).translate(SWAP_ROLES), left, 0, if_lost):
                    break
            else:
                for under in unders[1:]:
                    if not reaches(under + tail, left, 0, if_won):
                        break
                else:
                    return True
        return False


_SURPLUS = [counts // LEADER - counts % LEADER for counts in range(256)]


def _sure_bounds(position: Position, tricks: int, pot: int) -> tuple[int, int]:
    """Whoever holds k more cards above some rank than the other wins k tricks, however the play goes."""
    follower_ahead = leader_wins = follower_wins = 0
    for counts in position:
        follower_ahead += _SURPLUS[counts]
        if follower_ahead > follower_wins:
            follower_wins = follower_ahead
        elif -follower_ahead > leader_wins:
            leader_wins = -follower_ahead
    holds_top_card = position[-1] == LEADER
    return 2 * leader_wins - tricks + (pot if holds_top_card else -pot), tricks + pot - 2 * follower_wins
