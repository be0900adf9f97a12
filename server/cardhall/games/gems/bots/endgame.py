"""Alpha-beta over the last rounds of `gems`, with all rivals in league, for forced wins and for blocks."""

from collections.abc import Sequence

from cardhall.games.gems.bots.board import Board, Offer
from cardhall.games.gems.bots.packed import LANE
from cardhall.games.gems.bots.steps import Step, after, buys, reserves, takes

_MOST_POSITIONS = 5000
_MOST_ROUNDS = 3
_LOST, _OPEN, _WON = -1, 0, 1
_WAIT = Step("take")


class _OutOfWork(Exception):
    pass


class Endgame:
    def __init__(self, seat: int, goals: Sequence[Sequence[Offer]]) -> None:
        """`goals` says, by seat, which gems are kept when some must go back."""
        self._seat, self._goals = seat, goals
        self._positions = 0

    def choose(self, board: Board, steps: Sequence[Step]) -> Step:
        """The first step that wins soonest, or else the first that puts off losing longest."""
        seats, choice = len(board.hands), steps[0]
        safe = list(steps)
        try:
            for rounds in range(1, _MOST_ROUNDS + 1):
                plies = rounds * seats - self._seat
                if plies > 2 * seats + 1:
                    break
                while self._result(board, safe[0], plies, _LOST, _OPEN) == _LOST:
                    del safe[0]
                    if not safe:
                        return choice
                choice = safe[0]
                for step in safe:
                    if self._result(board, step, plies, _OPEN, _WON) == _WON:
                        return step
        except _OutOfWork:
            pass
        return choice

    def _result(self, board: Board, step: Step, plies: int, low: int, high: int) -> int:
        seat = self._seat
        return self._search(after(board, seat, step), (seat + 1) % len(board.hands), plies - 1, low, high)

    def _search(self, board: Board, seat: int, plies: int, low: int, high: int) -> int:
        self._positions += 1
        if self._positions > _MOST_POSITIONS:
            raise _OutOfWork
        if seat == 0 and max([hand.points for hand in board.hands]) >= board.target:
            standings = [(hand.points, -(hand.discounts % LANE)) for hand in board.hands]
            mine, best = standings.pop(self._seat), max(standings)
            return (mine > best) - (mine < best)
        if not plies:
            return _OPEN
        following = (seat + 1) % len(board.hands)
        for step in self._steps(board, seat, plies):
            result = self._search(after(board, seat, step), following, plies - 1, low, high)
            low, high = (max(low, result), high) if seat == self._seat else (low, min(high, result))
            if low >= high:
                break
        return low if seat == self._seat else high

    def _steps(self, board: Board, seat: int, plies: int) -> list[Step]:
        """On a seat's last turn within the search, only buying and blocking can matter."""
        goals = self._goals[seat]
        steps = sorted(buys(board, seat), key=lambda step: -step.card.points if step.card else 0)
        later = board.hands[seat + 1 :]
        if plies <= len(board.hands):
            threats = [card for hand in later for card in board.market if hand.affords(card)]
            return [*steps, *(reserves(board, seat, threats, goals) if threats else ()), _WAIT]
        wanted = [card for plan in self._goals for card in plan[:2]]
        wanted += [card for card in board.market if card.points > 2]
        return [*steps, *reserves(board, seat, wanted, goals), *takes(board, seat, goals)] or [_WAIT]
