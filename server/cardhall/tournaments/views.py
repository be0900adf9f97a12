"""A tournament as it is shown. Its seeds are never part of that."""

from typing import NamedTuple

from cardhall.protocol.messages import Player
from cardhall.protocol.tournaments import (
    EntrantStanding,
    Participation,
    TournamentRound,
    TournamentState,
    TournamentTable,
)
from cardhall.storage.tournaments import People
from cardhall.tournaments.commands import open_commands
from cardhall.tournaments.grouping import Steps
from cardhall.tournaments.names import players_of
from cardhall.tournaments.standings import Tally, shows_results, standings_of, tie_breaks_of
from cardhall.tournaments.tables import arrive_by
from cardhall.tournaments.tournament import Round, Tournament


class View(NamedTuple):
    """What all viewers of one version share."""

    version: int
    people: People
    rounds: int
    standings: list[EntrantStanding]
    pairings: list[TournamentRound]


def view_of(tournament: Tournament, people: People) -> Steps[View]:
    players = yield from players_of(tournament, people.accounts)
    tallies = yield from standings_of(tournament)
    pairings = []
    for round_ in tournament.rounds:
        pairings.append(_shown(tournament, round_))
        yield
    rounds = len(pairings) + tournament.rounds_left()
    if tournament.status == "open":
        rounds = tournament.settings.rounds or rounds
    standings = [_standing(tournament, tally, players) for tally in tallies]
    return View(tournament.version, people, rounds, standings, pairings)


def state_of(
    tournament: Tournament, view: View, player: str | None, from_round: int, now: int, reachable_since: int
) -> TournamentState:
    settings, in_play = tournament.settings, tournament.round_in_play
    waiting = [game for game in in_play.games if game.status == "waiting"] if in_play else []
    return TournamentState(
        tournament=tournament.code,
        version=view.version,
        title=view.people.title,
        organiser=view.people.accounts[tournament.plan.organiser].player,
        settings=settings,
        status=tournament.status,
        round=len(view.pairings),
        rounds=view.rounds,
        fewest_entrants=tournament.plan.shape.fewest,
        now=now,
        arrive_by=min((arrive_by(tournament, game, reachable_since) for game in waiting), default=None),
        next_round_at=tournament.next_round_at,
        watchable=settings.open_tables or not settings.duplicate,
        tie_breaks=tie_breaks_of(settings),
        standings=view.standings,
        pairings=view.pairings[max(0, from_round - 1) :],
        me=participation_of(tournament, view, player) if player else None,
    )


def participation_of(tournament: Tournament, view: View, player: str) -> Participation:
    entrant, in_play, room = tournament.entrant_of(player), tournament.round_in_play, None
    for game in in_play.games if entrant and in_play and not tournament.cancelled else ():
        is_theirs = entrant and entrant.number in game.entrants and entrant.number not in game.withdrawn
        if is_theirs and game.deal and game.status in ("waiting", "playing"):
            room = game.deal.room
    return Participation(
        version=view.version,
        status=tournament.status,
        round=len(view.pairings),
        rounds=view.rounds,
        entrants=len(view.standings),
        standing=next((each for each in view.standings if entrant and each.entrant == entrant.number), None),
        room=room,
        commands=open_commands(tournament, player),
    )


def _standing(tournament: Tournament, tally: Tally, players: dict[str, Player]) -> EntrantStanding:
    entrant = tournament.entrants[tally.entrant]
    own = [players[member.player] for member in entrant.members]
    return EntrantStanding(
        entrant=entrant.number,
        name=" & ".join(player.name for player in own),
        players=own,
        level=next((member.level for member in entrant.members if member.level), None),
        status=entrant.status,
        rank=tally.rank,
        points=tally.points,
        games=tally.games,
        wins=tally.wins,
        tie_breaks=tally.tie_breaks,
    )


def _shown(tournament: Tournament, round_: Round) -> TournamentRound:
    public = shows_results(tournament, round_)
    tables = [
        TournamentTable(
            table=game.number,
            entrants=game.entrants,
            sides=tournament.plan.shape.teams_at(len(game.entrants)),
            status=game.status,
            room=game.deal.room if game.deal and game.status != "seating" else None,
            result=game.result if public else None,
        )
        for game in round_.games
    ]
    return TournamentRound(round_.number, round_.closed_at is not None, tables, round_.byes)
