"""What is settled when a tournament is made: its settings, and the tables that its game allows."""

import unicodedata
from collections import Counter
from contextlib import suppress

from msgspec import Struct

from cardhall.engine import AnyRules, Refusal
from cardhall.engine.guard import Guard
from cardhall.engine.plain_data import checked_options
from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest
from cardhall.protocol.messages import ClockSettings, clean_name
from cardhall.protocol.tournaments import Change, NewTournament, Partners, Settings

_USUAL_PACE_S = 0.5


class Shape(Struct, frozen=True):
    """How entrants fill a table."""

    teams: list[int]
    """By seat, at a full table."""
    smaller: list[int] = []
    """The smaller tables at which the game can be played, so that fewer sit out."""
    partners: Partners | None = None

    @property
    def sides(self) -> list[list[int]]:
        """The seats of each."""
        teams = self.teams
        return [[seat for seat, own in enumerate(teams) if own == team] for team in dict.fromkeys(teams)]

    @property
    def members(self) -> int:
        """How many players make one entrant."""
        return len(self.sides[0]) if self.partners == "fixed" else 1

    @property
    def full(self) -> int:
        """How many entrants fill a table."""
        return len(self.teams) // self.members

    @property
    def fewest(self) -> int:
        return max(2, min([self.full, *self.smaller]))

    @property
    def draws_partners(self) -> bool:
        """Whether each round makes sides first, and then tables of them."""
        sides = self.sides
        return self.partners == "rotating" and len(sides) > 1 and len(set(map(len, sides))) == 1

    def teams_at(self, seats: int) -> list[int]:
        return self.teams if seats == len(self.teams) else list(range(seats))

    def tables_for(self, entrants: int) -> list[int]:
        """How many sit at each table: as many of the entrants as can, at as few tables as can be."""
        allowed = {self.full, *self.smaller}
        for seated in range(entrants, 0, -1):
            count = -(-seated // self.full)
            sizes = [(seated + place) // count for place in reversed(range(count))]
            if allowed.issuperset(sizes):
                return sizes
        return []


class Plan(Struct, frozen=True):
    """A stored format: add optional fields, and change none."""

    organiser: str
    settings: Settings
    shape: Shape
    rules_version: int


def plan_for(organiser: str, asked: NewTournament, rules: AnyRules) -> Plan:
    usual = rules.usual_seats or min(max(2, rules.min_seats), rules.max_seats)
    seats = usual if asked.seats is None else asked.seats
    with Guard(rules, may_refuse=True):
        options = checked_options(rules, seats, asked.options or {})
        shape = _shape_of(rules, seats, asked)
    if options.get("setup") is not None:
        raise BadRequest("A tournament takes no `setup`, since nobody may know a deal in advance.")
    if asked.cycles > 1 and asked.format == "swiss":
        raise BadRequest("`cycles` is for a round robin. A Swiss has `rounds`.")
    if asked.open_tables and not asked.duplicate:
        raise BadRequest("`open_tables` is for duplicate deals. Other tables can always be watched.")
    settings = Settings(
        game=rules.id,
        format=asked.format,
        seats=seats,
        options=options,
        rounds=asked.rounds,
        cycles=asked.cycles,
        partners=shape.partners,
        duplicate=asked.duplicate,
        open_tables=asked.open_tables,
        late_entries=asked.late_entries,
        clock=None if rules.realtime else asked.clock or ClockSettings(turn_s=limits.MATCH_TURN_S),
        pace_s=(0 if rules.realtime else _USUAL_PACE_S) if asked.pace_s is None else asked.pace_s,
        pause_s=asked.pause_s,
        arrive_s=asked.arrive_s,
    )
    check_change(settings, Change(rounds=asked.rounds, clock=asked.clock, pace_s=asked.pace_s))
    return Plan(organiser, settings, shape, rules.rules_version)


def check_change(settings: Settings, change: Change) -> None:
    if change.rounds and settings.format != "swiss":
        raise BadRequest("`rounds` is for a Swiss. A round robin goes on until everyone has met.")
    if not settings.clock and (change.clock or change.pace_s):
        raise BadRequest("That game has no turns for a `clock` to time or for `pace_s` to slow.")


def clean_title(title: str) -> str:
    words = title.split()
    try:
        for letter in "".join(words):
            if unicodedata.category(letter)[0] == "C":
                clean_name(f"a{letter}a")
    except Refusal:
        raise BadRequest("A `title` is valid Unicode, with no control characters.") from None
    return " ".join(words)


def _shape_of(rules: AnyRules, seats: int, asked: NewTournament) -> Shape:
    teams = list(rules.teams(seats))
    if len(set(teams)) == seats:
        if asked.partners:
            raise BadRequest(f"{rules.title} for {seats} has no partnerships, so it takes no `partners`.")
        smaller = [size for size in range(2, seats) if _is_each_for_themselves(rules, size, asked)]
        return Shape(teams, smaller)
    even = len(set(Counter(teams).values())) == 1
    if asked.partners == "fixed" and not even:
        raise BadRequest(f"The sides in {rules.title} differ in size, so `partners` must be `rotating`.")
    return Shape(teams, [], asked.partners or ("fixed" if even else "rotating"))


def _is_each_for_themselves(rules: AnyRules, seats: int, asked: NewTournament) -> bool:
    with suppress(Refusal):
        checked_options(rules, seats, asked.options or {})
        return len(set(rules.teams(seats))) == seats
    return False
