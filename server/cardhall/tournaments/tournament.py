"""A tournament with no I/O: its plan, and the fold of its entries."""

from dataclasses import dataclass, field

from msgspec.structs import asdict, replace

from cardhall.protocol import limits
from cardhall.protocol.states import ForfeitReason
from cardhall.protocol.tournaments import Bye, EntrantStatus, TableResult, TableStatus, TournamentStatus
from cardhall.tournaments import entries
from cardhall.tournaments.entries import Deal, Entry, Member
from cardhall.tournaments.meetings import Meetings
from cardhall.tournaments.pairing import RoundRobin
from cardhall.tournaments.plan import Plan
from cardhall.tournaments.scoring import unplayed


@dataclass
class Entrant:
    number: int
    lot: int
    team: str | None
    members: list[Member] = field(default_factory=list)
    status: EntrantStatus = "needs_partner"
    missed: int = 0
    """The games in a row for which they have not come."""


@dataclass
class Game:
    """One table of a round."""

    number: int
    entrants: list[int]
    deal: Deal | None
    status: TableStatus = "seating"
    made_at: int = 0
    result: TableResult | None = None
    withdrawn: set[int] = field(default_factory=set)
    """The entrants who have left since it was paired."""


@dataclass
class Round:
    number: int
    games: list[Game]
    byes: list[Bye]
    cut_short: bool = False
    closed_at: int | None = None
    replaced: list[str] = field(default_factory=list)
    """The rooms of games that were dealt again."""


class Tournament:
    def __init__(self, code: str, plan: Plan) -> None:
        self.code = code
        self.plan = plan
        self.settings = plan.settings
        self.version = 0
        self.started = False
        self.stopped = False
        self.cancelled = False
        self.entrants: dict[int, Entrant] = {}
        self.numbers_given = 0
        self.field: list[int] = []
        """Those who have a place in the rounds: the starters by lot, and then late entrants."""
        self.barred: set[str] = set()
        self.rounds: list[Round] = []
        self.meetings = Meetings()
        self.answered: dict[bytes, bytes] = {}

    @property
    def status(self) -> TournamentStatus:
        if self.cancelled:
            return "cancelled"
        return "finished" if self.is_over else "running" if self.started else "open"

    @property
    def is_over(self) -> bool:
        """Nothing is left to do, even to its rooms."""
        return self.stopped and not self.round_in_play

    @property
    def round_in_play(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].closed_at is None else None

    @property
    def active(self) -> list[int]:
        return [number for number, entrant in self.entrants.items() if entrant.status == "active"]

    @property
    def next_round_at(self) -> int | None:
        if self.stopped or not self.rounds or (closed_at := self.rounds[-1].closed_at) is None:
            return None
        was_played = any(game.deal for game in self.rounds[-1].games)
        return closed_at + round(1000 * self.settings.pause_s * was_played)

    def rounds_left(self) -> int:
        active = len(self.active)
        if self.stopped or active < self.plan.shape.fewest:
            return 0
        if self.settings.format == "round_robin":
            return max(0, min(self.round_robin().rounds_left, limits.TOURNAMENT_ROUNDS - len(self.rounds)))
        return max(0, (self.settings.rounds or (active - 1).bit_length()) - len(self.rounds))

    def round_robin(self) -> RoundRobin:
        field = self.field if self.started else self.active
        gone = set(field).difference(self.active)
        return RoundRobin(self.plan.shape, field, gone, self.settings.cycles, self.meetings)

    def entrant_of(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants.values() if Member(player) in each.members), None)

    def members_at(self, game: Game, round_number: int) -> list[Member]:
        """By seat. Fixed partners change places from one round to the next."""
        members = []
        for seat, number in enumerate(game.entrants):
            own = self.entrants[number].members
            members.append(own[(game.entrants[:seat].count(number) + round_number - 1) % len(own)])
        return members

    def apply(self, entry: Entry) -> None:
        match fact := entry.fact:
            case entries.Joined():
                self._join(fact)
            case entries.Left():
                self._leave(fact)
            case entries.Started():
                self.started, self.settings = True, replace(self.settings, rounds=fact.rounds)
                self.field = sorted(self.active, key=lambda number: self.entrants[number].lot)
            case entries.Changed():
                given = {name: value for name, value in asdict(fact.change).items() if value is not None}
                self.settings = replace(self.settings, **given)
            case entries.Paired():
                self._pair(fact)
            case entries.Progressed():
                self._progress(fact, entry.at)
            case entries.CutShort():
                self.rounds[fact.round - 1].cut_short = True
            case entries.RoundClosed():
                self.rounds[fact.round - 1].closed_at = entry.at
            case entries.Stopped():
                self.stopped, self.cancelled = True, fact.cancelled
        if entry.request:
            self.answered[entry.request[0]] = entry.request[1]
        self.version += 1

    def _join(self, joined: entries.Joined) -> None:
        number = joined.entrant
        self.numbers_given = max(self.numbers_given, number)
        entrant = self.entrants.setdefault(number, Entrant(number, joined.lot, joined.team))
        entrant.members += joined.members
        if len(entrant.members) == self.plan.shape.members:
            entrant.status, entrant.missed = "active", 0
            if self.started and number not in self.field:
                self.field.append(number)

    def _leave(self, left: entries.Left) -> None:
        entrant = self.entrants[left.entrant]
        going = [member for member in entrant.members if left.player in (None, member.player)]
        if left.why == "removed":
            self.barred.update(member.player for member in going)
        if entrant.number in self.field:
            entrant.status = left.why
            for game in self.round_in_play.games if self.round_in_play else ():
                game.withdrawn |= {entrant.number}.intersection(game.entrants)
            return
        entrant.members = [member for member in entrant.members if member not in going]
        entrant.status = "needs_partner"
        if all(member.level for member in entrant.members):
            del self.entrants[entrant.number]

    def _pair(self, paired: entries.Paired) -> None:
        games = [Game(number, each.entrants, each.deal) for number, each in enumerate(paired.tables, start=1)]
        for game in games:
            teams = self.plan.shape.teams_at(len(game.entrants))
            self.meetings.note_table(game.entrants, teams)
            if not game.deal:
                gone: list[ForfeitReason | None] = [
                    None if self.entrants[each].status == "active" else "withdrawn" for each in game.entrants
                ]
                game.status, game.result = "finished", unplayed(teams, gone, "forfeit")
        self.meetings.byes.update(bye.entrant for bye in paired.byes)
        self.rounds.append(Round(paired.round, games, paired.byes))

    def _progress(self, news: entries.Progressed, at: int) -> None:
        round_ = self.rounds[news.round - 1]
        for game in round_.games:
            if game.number in news.made:
                game.status, game.made_at = "waiting", at
            if game.number in news.began:
                game.status = "playing"
            if game.deal and (deal := news.redealt.get(game.number)):
                round_.replaced.append(game.deal.room)
                game.status, game.deal = "seating", deal
            if result := news.results.get(game.number):
                game.status, game.result = "finished", result
                for number, forfeit in dict(zip(game.entrants, result.forfeits, strict=True)).items():
                    entrant = self.entrants[number]
                    entrant.missed = entrant.missed + 1 if forfeit == "no_show" else 0
