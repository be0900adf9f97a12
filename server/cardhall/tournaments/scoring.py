"""What one game is worth to each of its seats."""

from collections.abc import Sequence

from cardhall.protocol.states import ForfeitReason, Outcome
from cardhall.protocol.tournaments import TableResult

UNPLAYED = ("called_off", "cancelled", "closed", "damaged")
"""The endings that say nothing of who was better. They count as draws."""


def result_of(
    outcome: Outcome, teams: Sequence[int], forfeits: Sequence[ForfeitReason | None], dealt: bool
) -> TableResult:
    """A side scores the share of the other sides that it beat, with a half for a tie. A forfeit scores 0."""
    last = len(teams) + 1
    best = dict.fromkeys(teams, last)
    for seat, team in enumerate(teams):
        if not forfeits[seat]:
            best[team] = min(best[team], outcome.ranks[seat])

    def points(seat: int) -> float:
        own, others = best[teams[seat]], [rank for team, rank in best.items() if team != teams[seat]]
        if not others:
            return 0.5 if outcome.reason in UNPLAYED else float(seat in outcome.winners)
        return sum(share_against(own, rank) for rank in others) / len(others)

    def place(rank: int) -> int:
        return 1 + sum(other < rank for other in best.values())

    return TableResult(
        points=[0.0 if forfeit else points(seat) for seat, forfeit in enumerate(forfeits)],
        ranks=[place(last if forfeit else best[team]) for team, forfeit in zip(teams, forfeits, strict=True)],
        scores=outcome.scores,
        forfeits=list(forfeits),
        reason=outcome.reason,
        dealt=dealt,
    )


def unplayed(teams: Sequence[int], forfeits: Sequence[ForfeitReason | None], reason: str) -> TableResult:
    return result_of(Outcome([], [0] * len(teams), [1] * len(teams), reason), teams, forfeits, dealt=False)


def share_against(own_rank: int, other_rank: int) -> float:
    return 1 if own_rank < other_rank else 0.5 if own_rank == other_rank else 0
