"""Judging what players and the organiser ask of a tournament."""

from hashlib import sha256

from msgspec.structs import replace

from cardhall.engine import AnyRules
from cardhall.engine.plain_data import parse_options
from cardhall.protocol import limits
from cardhall.protocol import tournaments as wire
from cardhall.protocol.errors import BadRequest, Forbidden, TooLarge, WrongStatus
from cardhall.tournaments import entries
from cardhall.tournaments.entries import Fact, Member
from cardhall.tournaments.meetings import Meetings
from cardhall.tournaments.pairing import RoundRobin
from cardhall.tournaments.plan import check_change
from cardhall.tournaments.tournament import Entrant, Tournament


def decide(
    tournament: Tournament, player: str, command: wire.TournamentCommand, rules: AnyRules, lot: int
) -> Fact | None:
    """What the command comes to, or None if that is so already."""
    if not isinstance(command, wire.Enter | wire.Withdraw) and player != tournament.plan.organiser:
        raise Forbidden("Only the organiser can do that.")
    fact = _fact_for(tournament, player, command, rules, lot)
    if fact and (tournament.is_over or tournament.cancelled):
        raise WrongStatus("The tournament is over.")
    if isinstance(fact, entries.Joined | entries.Changed) and tournament.version >= limits.TOURNAMENT_ENTRIES:
        raise TooLarge("This tournament has no space left for that. What remains is kept for its games.")
    return fact


def open_commands(tournament: Tournament, player: str) -> list[str]:
    if tournament.is_over or tournament.cancelled:
        return []
    entrant, organises = tournament.entrant_of(player), player == tournament.plan.organiser
    is_in = entrant is not None and entrant.status in ("active", "needs_partner")
    may_join = not (is_in or tournament.stopped or player in tournament.barred)
    offered = {
        "join": may_join and (entrant is not None or _takes_entries(tournament)),
        "withdraw": is_in,
        "add_bot": organises and _takes_entries(tournament),
        "remove": organises,
        "start": organises and not tournament.started,
        "change": organises,
        "end_round": organises and tournament.round_in_play is not None,
        "finish": organises and tournament.started and not tournament.stopped,
        "cancel": organises,
    }
    return [kind for kind, is_open in offered.items() if is_open]


def _fact_for(
    tournament: Tournament, player: str, command: wire.TournamentCommand, rules: AnyRules, lot: int
) -> Fact | None:
    match command:
        case wire.Enter():
            return _join(tournament, player, command.team, lot)
        case wire.Withdraw():
            entrant = tournament.entrant_of(player)
            if not entrant or entrant.status in ("withdrawn", "removed"):
                return None
            return entries.Left(entrant.number, "withdrawn", player)
        case wire.EnterBot():
            return _add_bot(tournament, command, rules, lot)
        case wire.Remove():
            entrant = _entrant(tournament, command.entrant)
            return None if entrant.status == "removed" else entries.Left(entrant.number, "removed")
        case wire.Begin():
            return None if tournament.started else _start(tournament)
        case wire.Change():
            check_change(tournament.settings, command)
            if command.rounds and command.rounds < len(tournament.rounds):
                raise BadRequest(f"{len(tournament.rounds)} rounds have been paired already.")
            return entries.Changed(replace(command, id=None))
        case wire.EndRound():
            if not 1 <= command.round <= len(tournament.rounds):
                raise BadRequest(f"There is no round {command.round} yet.")
            round_ = tournament.rounds[command.round - 1]
            in_play = round_ is tournament.round_in_play and not round_.cut_short
            return entries.CutShort(command.round) if in_play else None
        case wire.Finish():
            if not tournament.started:
                raise WrongStatus("The tournament has not started. It can be cancelled.")
            return None if tournament.stopped else entries.Stopped()
        case wire.Cancel():
            return None if tournament.cancelled else entries.Stopped(cancelled=True)


def _join(tournament: Tournament, player: str, word: str | None, lot: int) -> Fact | None:
    if word and tournament.plan.shape.members == 1:
        raise BadRequest("`team` is for fixed partners, and here everyone enters alone.")
    if player in tournament.barred:
        raise Forbidden("The organiser has removed you from this tournament.")
    if entrant := tournament.entrant_of(player):
        return None if entrant.status in ("active", "needs_partner") else entries.Joined(entrant.number)
    team = word and sha256(f"{tournament.code} {word.strip().casefold()}".encode()).hexdigest()[:32]
    _check_takes_entries(tournament)
    for entrant in tournament.entrants.values():
        if entrant.team == team and entrant.status == "needs_partner":
            return entries.Joined(entrant.number, [Member(player)])
    return entries.Joined(_new_number(tournament), [Member(player)], lot, team)


def _add_bot(tournament: Tournament, command: wire.EnterBot, rules: AnyRules, lot: int) -> Fact:
    _check_takes_entries(tournament)
    level, places = command.level, tournament.plan.shape.members
    if level == "expert" and level not in rules.bot_levels(parse_options(rules, tournament.settings.options)):
        level = "hard"
    if command.partner_of is None:
        number = _new_number(tournament)
    elif (entrant := _entrant(tournament, command.partner_of)).status == "needs_partner":
        number, places = entrant.number, places - len(entrant.members)
    else:
        raise BadRequest(f"Entrant {entrant.number} needs no partner.")
    entered = [member for each in tournament.entrants.values() for member in each.members if member.level]
    if len(entered) + places > limits.TOURNAMENT_BOTS:
        raise TooLarge(f"A tournament takes {limits.TOURNAMENT_BOTS} built-in bots.")
    bots = [Member(f"bot_{tournament.version + 1}_{place}", level) for place in range(places)]
    return entries.Joined(number, bots, lot)


def _start(tournament: Tournament) -> Fact:
    active, fewest = len(tournament.active), tournament.plan.shape.fewest
    if active < fewest:
        raise WrongStatus(f"The tournament needs {fewest} entrants to start, and has {active}.")
    return entries.Started(tournament.rounds_left() if tournament.settings.format == "swiss" else None)


def _takes_entries(tournament: Tournament) -> bool:
    return not tournament.stopped and (tournament.settings.late_entries or not tournament.started)


def _check_takes_entries(tournament: Tournament) -> None:
    if not _takes_entries(tournament):
        over = tournament.is_over or tournament.cancelled
        raise WrongStatus("The tournament is over." if over else "The tournament takes no more entries.")


def _new_number(tournament: Tournament) -> int:
    settings, count = tournament.settings, len(tournament.entrants) + 1
    most = limits.SWISS_ENTRANTS if settings.format == "swiss" else limits.ROUND_ROBIN_ENTRANTS
    if count > most:
        raise TooLarge(f"This tournament is full: it takes {most} entrants.")
    if settings.format == "round_robin":
        rounds = RoundRobin(tournament.plan.shape, range(count), (), settings.cycles, Meetings()).rounds_left
        if rounds > limits.TOURNAMENT_ROUNDS:
            raise TooLarge(
                f"This tournament is full: one more would need over {limits.TOURNAMENT_ROUNDS} rounds."
            )
    return tournament.numbers_given + 1


def _entrant(tournament: Tournament, number: int) -> Entrant:
    if number not in tournament.entrants:
        raise BadRequest(f"There is no entrant {number}.")
    return tournament.entrants[number]
