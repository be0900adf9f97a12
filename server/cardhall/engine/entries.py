"""What a room's journal is made of. This is a stored format: add optional fields, and change none."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from cardhall.protocol.messages import ClockSettings, Count, Level, Player


class Entry(Struct, omit_defaults=True):
    """One accepted command, with all that it needs to be applied again."""

    seq: Count
    at: Count
    t: Count
    player: str | None
    id: str | None
    command: dict[str, Any]
    seat: Count | None = None
    """For whom the server acted."""
    name: str | None = None
    """The player's at this table: in a `join`, with `bot`, and in the `chat` of a host who has no seat."""
    bot: bool = False
    level: Level | None = None
    """In an `add_bot`: the level that was seated, since the one asked for cannot play here."""
    next_room: str | None = None
    embedded: bool = False
    """In entry 0: the embedding app made the room, so its bots play on with nobody there."""
    app_data: bytes | None = None
    """In entry 0: the embedding app's own JSON. A record leaves it out."""
    unrated: bool = False
    """It ends a rated game, which does not count."""
    all_lose: bool = False
    """If it ends the game by a resignation or a forfeit, nobody wins, as all were on one side."""
    moves_back: Annotated[int, Meta(ge=1)] = 1
    """In a `take_back`: how many of the asker's own moves make up their last turn."""
    increments_back: bool = False
    """If it completes a take-back, the clocks lose what the undone moves gave them."""
    dropped: list[Count] = []
    """In a search: the seats that are freed first, because their seekers have gone."""
    awaited: list[Count] = []
    """In a search: the seats whose seekers must show that they are there before the deal."""
    losers: list[Count] = []
    """In an `abandon`: the seats that lose, for having kept a refereed game waiting."""


class Entropy(Struct, tag="entropy"):
    text: str


class Dealt(Struct, tag="deal"):
    pass


class Played(Struct, tag="move", gc=False):
    seat: Count
    move: Any
    """Typed in play, and plain data once stored."""
    t: Count
    seq: Count


class Expired(Struct, tag="expire"):
    t: Count


Step = Entropy | Dealt | Played | Expired
"""One thing that has shaped a position."""


class FixtureTerms(Struct, frozen=True):
    """Of a room that a tournament makes."""

    tournament: str
    round: Count
    table: Count
    entrants: list[Count]
    """By seat. Fixed partners have the same number."""
    bot_names: list[str | None]
    pace_s: Annotated[float, Meta(ge=0)]
    duplicate: bool
    open_tables: bool


class Creation(Struct, tag="create", forbid_unknown_fields=True):
    """The command of entry 0."""

    room: str
    game: str
    rules_version: int
    seats: Annotated[int, Meta(ge=1, le=10_000)]
    options: dict[str, Any]
    seed: str
    seed_chosen: bool
    host: Player
    public: bool = False
    kept: list[Player | None] = []
    """By seat, who alone may take it."""
    bots: list[Level | None] = []
    """By seat, the built-in bots carried over by a rematch."""
    previous_room: str | None = None
    clock: ClockSettings | None = None
    rated: bool = False
    quick: bool = False
    """Made by matchmaking: it starts when it is full."""
    opening: list[Step] | None = None
    """The game so far, in a room that plays on from a record."""
    hosted: bool = True
    """False at a table of equals, where `host` is only who caused the room to be made."""
    draw_seats: bool = False
    barred: list[str] = []
    """The players who were removed from the room before this one."""
    refereed: bool = False
    """No player can dodge its result or have it played for them. It has no host, and every seat is kept."""
    fixture: FixtureTerms | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.fixture and not len(self.fixture.entrants) == len(self.fixture.bot_names) == self.seats:
            raise ValueError("A `fixture` names every seat")

    def as_entry(self, at: int, request_id: str | None = None) -> Entry:
        player = None if self.previous_room else self.host.player
        command = msgspec.json.decode(msgspec.json.encode(self))
        return Entry(seq=0, at=at, t=0, player=player, id=request_id, command=command)


encode_entry = msgspec.json.Encoder().encode
decode_entry = msgspec.json.Decoder(Entry).decode
