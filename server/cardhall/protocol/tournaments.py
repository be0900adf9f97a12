"""Tournaments as they travel. docs/tournaments.md gives the rules behind each field."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from cardhall.protocol import limits
from cardhall.protocol.messages import ClockSettings, Count, Level, Player, RequestId
from cardhall.protocol.states import ForfeitReason

Format = Literal["swiss", "round_robin"]
Partners = Literal["fixed", "rotating"]
TournamentStatus = Literal["open", "running", "finished", "cancelled"]
EntrantStatus = Literal["active", "needs_partner", "withdrawn", "absent", "removed"]
TableStatus = Literal["seating", "waiting", "playing", "finished"]

Rounds = Annotated[int, Meta(ge=1, le=limits.SWISS_ROUNDS)]
Cycles = Annotated[int, Meta(ge=1, le=limits.TOURNAMENT_ROUNDS)]
Pace = Annotated[float, Meta(ge=0, le=limits.PACE_S)]
Pause = Annotated[float, Meta(ge=0, le=limits.TOURNAMENT_WAIT_S)]
TimeToArrive = Annotated[float, Meta(ge=1, le=limits.TOURNAMENT_WAIT_S)]


class NewTournament(Struct, forbid_unknown_fields=True):
    game: str
    title: Annotated[str, Meta(max_length=limits.TITLE_LENGTH)] = ""
    format: Format = "swiss"
    seats: Count | None = None
    """At a full table. By default the game's usual number."""
    options: dict[str, Any] | None = None
    rounds: Rounds | None = None
    """Of a Swiss. By default enough to find a winner among those who start."""
    cycles: Cycles = 1
    """Of a round robin: how often everyone meets."""
    partners: Partners | None = None
    duplicate: bool = False
    open_tables: bool = False
    """Lets anyone watch the tables of a duplicate deal, and so learn it while others still play it."""
    late_entries: bool = True
    clock: ClockSettings | None = None
    pace_s: Pace | None = None
    pause_s: Pause = 10
    arrive_s: TimeToArrive = 120
    id: RequestId | None = None


class Settings(Struct, frozen=True):
    """What was asked for, with the defaults filled in."""

    game: str
    format: Format
    seats: int
    options: dict[str, Any]
    rounds: int | None
    cycles: int
    partners: Partners | None
    """None in a game without partnerships."""
    duplicate: bool
    open_tables: bool
    late_entries: bool
    clock: ClockSettings | None
    pace_s: float
    pause_s: float
    arrive_s: float


class _Command(Struct, forbid_unknown_fields=True, kw_only=True):
    id: RequestId | None = None
    """With one, the command takes effect once however often it is sent."""


class Enter(_Command, tag="join"):
    team: Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)] | None = None
    """With fixed partners, those who give the same word play together. It is never shown."""


class Withdraw(_Command, tag="withdraw"):
    pass


class EnterBot(_Command, tag="add_bot"):
    level: Level = "easy"
    partner_of: Count | None = None
    """An entrant who needs a partner."""


class Remove(_Command, tag="remove"):
    entrant: Count


class Begin(_Command, tag="start"):
    pass


class Change(_Command, tag="change", omit_defaults=True):
    rounds: Rounds | None = None
    clock: ClockSettings | None = None
    pace_s: Pace | None = None
    pause_s: Pause | None = None
    arrive_s: TimeToArrive | None = None


class EndRound(_Command, tag="end_round"):
    """Scores that round's unfinished games as they stand."""

    round: Count


class Finish(_Command, tag="finish"):
    """Makes the round in play the last."""


class Cancel(_Command, tag="cancel"):
    pass


TournamentCommand = Enter | Withdraw | EnterBot | Remove | Begin | Change | EndRound | Finish | Cancel


class TieBreak(Struct, frozen=True):
    id: Literal["par", "buchholz", "sonneborn_berger", "wins"]
    title: str
    meaning: str


class EntrantStanding(Struct):
    entrant: int
    """The number by which tables and byes name them."""
    name: str
    players: list[Player]
    level: Level | None
    """Set if a built-in bot is among the players."""
    status: EntrantStatus
    rank: int
    points: float
    games: int
    wins: int
    tie_breaks: list[float]
    """In the order of the tournament's `tie_breaks`."""


class TableResult(Struct):
    """Its lists go by seat."""

    points: list[float]
    ranks: list[int]
    """The place of each seat's side. A seat that has forfeited comes after all others."""
    scores: list[int | float]
    forfeits: list[ForfeitReason | None]
    reason: str
    dealt: bool
    """Whether there is a game to replay."""


class TournamentTable(Struct):
    table: int
    entrants: list[int]
    """By seat. Fixed partners are one entrant in several seats."""
    sides: list[int]
    """By seat. Partners have the same number."""
    status: TableStatus
    room: str | None
    """None until it has been made, and for a game that was won without one."""
    result: TableResult | None
    """Of a duplicate deal, it is kept back until the round is over."""


class Bye(Struct):
    entrant: int
    points: float


class TournamentRound(Struct):
    round: int
    over: bool
    tables: list[TournamentTable]
    byes: list[Bye]


class Participation(Struct):
    """A tournament as it concerns one player."""

    version: int
    status: TournamentStatus
    round: int
    rounds: int
    entrants: int
    standing: EntrantStanding | None
    """None if they have not entered."""
    room: str | None
    """Where they should be now."""
    commands: list[str]
    """The types of the commands that are open to them."""


class TournamentState(Struct):
    tournament: str
    version: int
    title: str
    organiser: Player
    settings: Settings
    status: TournamentStatus
    round: int
    """The latest that has been paired, counting from 1."""
    rounds: int
    """How many there will be in all, as far as can be told now."""
    fewest_entrants: int
    now: int
    """The server's time, in milliseconds since 1970, as the next two are."""
    arrive_by: int | None
    next_round_at: int | None
    watchable: bool
    """Whether spectators can open the tables of the round in play."""
    tie_breaks: list[TieBreak]
    standings: list[EntrantStanding]
    pairings: list[TournamentRound]
    me: Participation | None
    """None for a visitor who is not signed in."""


class TournamentSummary(Struct):
    tournament: str
    title: str
    game: str
    format: Format
    stage: Literal["open", "running", "over"]
    organiser: str
    created_at: int


class TournamentList(Struct):
    tournaments: list[TournamentSummary]
    next: str | None
