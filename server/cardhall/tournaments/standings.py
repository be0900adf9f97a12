"""The standings, as a pure function of the results."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardhall.protocol.tournaments import Settings, TableResult, TieBreak
from cardhall.tournaments.grouping import Steps
from cardhall.tournaments.scoring import share_against
from cardhall.tournaments.tournament import Game, Round, Tournament

_PAR = TieBreak("par", "Over par", "Points above the average of all who held the same cards.")
_BUCHHOLZ = TieBreak("buchholz", "Buchholz", "The sum of the opponents' points.")
_SONNEBORN_BERGER = TieBreak(
    "sonneborn_berger", "Sonneborn-Berger", "The points of opponents beaten, and half of those tied with."
)
_WINS = TieBreak("wins", "Wins", "Games won outright.")
_DIGITS = 6
"""Sums of thirds that should be equal must compare so."""


@dataclass
class Tally:
    entrant: int
    rank: int = 1
    points: float = 0
    games: int = 0
    wins: int = 0
    par: float = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    tie_breaks: list[float] = field(default_factory=list)


def tie_breaks_of(settings: Settings) -> list[TieBreak]:
    swiss = settings.format == "swiss"
    return [_PAR] * settings.duplicate + [_BUCHHOLZ] * swiss + [_SONNEBORN_BERGER, _WINS]


def shows_results(tournament: Tournament, round_: Round) -> bool:
    """Who won with which cards says something of a deal that others are still playing."""
    settings = tournament.settings
    return round_.closed_at is not None or not settings.duplicate or settings.open_tables


def standings_of(tournament: Tournament) -> Steps[list[Tally]]:
    """Best first. Equals share a rank, and are in the order in which they entered."""
    tallies = {number: Tally(number) for number in tournament.entrants}
    rounds = [(each, list(_results_of(tournament, each))) for each in tournament.rounds]
    for round_, results in rounds:
        for bye in round_.byes:
            tallies[bye.entrant].points += bye.points
        _count_points(results, tallies)
        yield
    for _, results in rounds:
        for game, result in results:
            _count_opponents(game, result, tournament.plan.shape.teams_at(len(game.entrants)), tallies)
        yield
    names = [each.id for each in tie_breaks_of(tournament.settings)]
    for tally in tallies.values():
        tally.points = round(tally.points, _DIGITS)
        tally.tie_breaks = [round(getattr(tally, name), _DIGITS) + 0.0 for name in names]
    ranked = sorted(tallies.values(), key=lambda tally: (tally.points, tally.tie_breaks), reverse=True)
    first_place: dict[tuple[float, ...], int] = {}
    for place, tally in enumerate(ranked, start=1):
        tally.rank = first_place.setdefault((tally.points, *tally.tie_breaks), place)
    return ranked


def _results_of(tournament: Tournament, round_: Round) -> Iterator[tuple[Game, TableResult]]:
    for game in round_.games if shows_results(tournament, round_) else ():
        if game.result and game.result.reason != "called_off":
            yield game, game.result


def _count_points(results: list[tuple[Game, TableResult]], tallies: dict[int, Tally]) -> None:
    same_cards: defaultdict[tuple[str, int, int], list[tuple[Tally, float]]] = defaultdict(list)
    for game, result in results:
        for entrant, seat in _seats_of(game).items():
            tally, points = tallies[entrant], result.points[seat]
            tally.points += points
            tally.games += 1
            tally.wins += points == 1
            if game.deal and result.dealt:
                same_cards[game.deal.seed, len(game.entrants), seat].append((tally, points))
    for holders in same_cards.values():
        par = sum(points for _, points in holders) / len(holders)
        for tally, points in holders:
            tally.par += points - par


def _count_opponents(game: Game, result: TableResult, teams: list[int], tallies: dict[int, Tally]) -> None:
    """At a table of several, each opponent counts for their share of the game."""
    seats = _seats_of(game)
    for entrant, seat in seats.items():
        tally = tallies[entrant]
        opponents = [(tallies[other], at) for other, at in seats.items() if teams[at] != teams[seat]]
        for opponent, at in opponents:
            worth = opponent.points / len(opponents)
            tally.buchholz += worth
            if not result.forfeits[seat]:
                tally.sonneborn_berger += worth * share_against(result.ranks[seat], result.ranks[at])


def _seats_of(game: Game) -> dict[int, int]:
    return {entrant: seat for seat, entrant in enumerate(game.entrants)}
