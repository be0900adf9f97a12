"""A room's state and its own events, as they travel. docs/protocol.md gives each field's meaning."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal, NotRequired, Self, TypedDict

from msgspec import Meta, Struct

from cardhall.protocol.messages import Level, Player, described_as
from cardhall.protocol.status import Status

Absence = Literal["left", "away", "kicked", "resigned", "timeout"]
ForfeitReason = Literal["no_show", "withdrawn", "resigned", "timeout"]
SentMove = Annotated[Any, described_as("GameMove")]
SentEvent = Annotated[Any, described_as("Event")]


class Sitter(Struct, frozen=True, omit_defaults=True):
    player: str
    name: str
    bot: bool
    level: Level | None = None
    """Set for the server's own bots alone; a program that connects is a player with `bot`."""
    stands_for: str | None = None
    absence: Absence | None = None
    offered: bool = False
    silenced: bool = False
    """The host has removed the player who resigned this seat."""


class TakeBackRequest(Struct, frozen=True):
    seat: int
    waiting: list[int]
    seq: int
    moves: list[int]
    """The `seq` of each move that would be undone."""


class ReadyCheck(Struct, frozen=True):
    seq: int
    waiting: list[int]


class InTournament(Struct, frozen=True):
    tournament: str
    round: int
    table: int
    pace_s: float
    """The clocks stand still for so long as each turn begins, and a move that comes sooner waits."""
    sealed: bool
    """Other tables have the same deal, so the record is secret until the round is over."""
    dealt: bool
    forfeits: list[ForfeitReason | None]


class Outcome(Struct, frozen=True):
    winners: list[int]
    scores: list[int | float]
    ranks: list[int]
    reason: str

    @classmethod
    def ranked(cls, scores: Sequence[int | float], reason: str, by: Sequence[Any] | None = None) -> Self:
        """The highest of `by` (the scores, unless given) wins, and equals share a rank."""
        keys = scores if by is None else by
        first_place: dict[Any, int] = {}
        for place, key in enumerate(sorted(keys, reverse=True), start=1):
            first_place.setdefault(key, place)
        ranks = [first_place[key] for key in keys]
        return cls([seat for seat, rank in enumerate(ranks) if rank == 1], list(scores), ranks, reason)

    @classmethod
    def together(cls, won: bool, scores: Sequence[int | float], reason: str) -> Self:
        """For a solitaire or a co-operative game: everyone wins, or nobody does."""
        return cls(list(range(len(scores) if won else 0)), list(scores), [1] * len(scores), reason)

    def with_last(self, seats: Collection[int]) -> "Outcome":
        """The same, except that these seats rank last and cannot win."""
        if not seats:
            return self
        keys = [(0, 0) if seat in seats else (1, -rank) for seat, rank in enumerate(self.ranks)]
        ranked = Outcome.ranked(self.scores, self.reason, by=keys)
        return Outcome(
            [seat for seat in ranked.winners if seat not in seats], self.scores, ranked.ranks, self.reason
        )


class ClockState(TypedDict):
    """A room's clock settings, with each seat's time as of `t`."""

    turn_s: NotRequired[float]
    total_s: NotRequired[float]
    increment_s: NotRequired[float]
    on_timeout: NotRequired[Literal["move", "forfeit"]]
    left_ms: list[int]


class TimeFields(TypedDict):
    """What every entry changes."""

    seq: int
    t: int
    clock: ClockState | None


class PlayFields(TimeFields):
    """What a move can change for everyone."""

    view: Annotated[Any, Meta(description="Null before the deal, and then as the game's `view` schema says.")]
    to_act: Sequence[int]
    may_take_back: Sequence[int]
    take_back: TakeBackRequest | None


class RoomBasics(TypedDict):
    """What every release has stored in a room's line in the lists."""

    status: Status
    host: str | None
    seats: Sequence[Sitter | None]
    kept: Sequence[Player | None]
    outcome: Outcome | None
    next_room: str | None
    rated: bool


class RoomFields(RoomBasics):
    """What other commands can change for everyone."""

    restored: bool
    ready_check: ReadyCheck | None
    barred: list[str]
    tournament: InTournament | None


class ViewerFields(TypedDict):
    """All that differs from one viewer to the next."""

    seat: int | None
    private: Annotated[Any, Meta(description="Null with no hand, or as the game's `private` schema says.")]
    legal: Sequence[SentMove]
    ranges: Sequence[Annotated[Any, described_as("Range")]]
    commands: Sequence[str]


class RoomState(PlayFields, RoomFields, ViewerFields):
    room: str
    game: str
    options: dict[str, Any]
    commitment: str | None
    custom_deal: bool
    continued: bool
    public: bool
    quick: bool
    draw_seats: bool
    made_rated: bool
    refereed: bool
    bot_levels: Sequence[Level]
    reviewable: bool


class RoomEvent(TypedDict, total=False):
    """What a command other than a move tells everyone, beside its `type` and `seq`."""

    seat: int | None
    name: str
    player: str | None
    again: bool
    dropped: list[int]
    replaces: str
    game: str
    steps: list[dict[str, str]]
    level: Level
    text: str
    chat: bool
    next_room: str | None
    agree: bool
    by: int
    undone: list[int]
