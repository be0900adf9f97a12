"""What `cardhall simulate` reports."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from statistics import fmean, median

from msgspec import Struct

from cardhall.bots.self_play import Played
from cardhall.bots.statistics import Bin, histogram, wilson_interval, win_shares


class SeatResult(Struct, frozen=True):
    seat: int
    wins: float
    win_rate: float
    interval: tuple[float, float]
    mean_score: float


class Lengths(Struct, frozen=True):
    """In moves."""

    min: int
    median: float
    mean: float
    max: int
    histogram: list[Bin]


class Summary(Struct, frozen=True):
    games: int
    by_seat: list[SeatResult]
    shared_wins: int
    no_winner: int
    lengths: Lengths
    endings: dict[str, int]


def summarize(played: Sequence[Played], teams: Sequence[int]) -> Summary:
    """Sums up one or more games at the same table."""
    games, outcomes, moves = len(played), [game.outcome for game in played], [game.moves for game in played]
    shares = [win_shares(outcome.winners, teams) for outcome in outcomes]
    by_seat = []
    for seat in range(len(teams)):
        wins = fsum(share[seat] for share in shares)
        mean_score = fmean(outcome.scores[seat] for outcome in outcomes)
        by_seat.append(SeatResult(seat, wins, wins / games, wilson_interval(wins, games), mean_score))
    return Summary(
        games,
        by_seat,
        shared_wins=sum(0 < max(share) < 1 for share in shares),
        no_winner=sum(not outcome.winners for outcome in outcomes),
        lengths=Lengths(min(moves), median(moves), fmean(moves), max(moves), histogram(moves)),
        endings=dict(Counter(outcome.reason for outcome in outcomes).most_common()),
    )
