"""What the HTTP routes answer, beside states, results, records and reviews."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, Self, TypedDict

from msgspec import Struct

from cardhall.protocol.errors import Error
from cardhall.protocol.messages import ClockSettings, Player
from cardhall.protocol.states import InTournament, ReadyCheck, RoomBasics, SentMove


class ErrorReply(Struct):
    error: Error


class Identity(Struct):
    """A player, with the token by which this device acts for them."""

    player: str
    name: str
    bot: bool
    token: str

    @classmethod
    def of(cls, player: Player, token: str) -> Self:
        return cls(player.player, player.name, player.bot, token)


class BrowserSession(Struct):
    identity: Identity | None


class DeviceLink(Struct):
    code: str
    expires_s: int


class RecoveryCode(Struct):
    code: str


class RoomTerms(TypedDict, total=False):
    """These may be missing from a room that has not changed since an earlier release."""

    clock: ClockSettings | None
    options: dict[str, Any]
    custom_deal: bool
    custom_cards: bool
    host_name: str | None
    restored: bool
    ready_check: ReadyCheck | None
    barred: list[str]
    tournament: InTournament | None


class ListedRoom(RoomBasics, RoomTerms):
    room: str
    game: str
    public: bool
    created_at: int


class RoomList(TypedDict):
    """Newest first. Pass `next` as `after` until it is null."""

    rooms: Sequence[ListedRoom]
    next: str | None


class RatedPlayer(TypedDict):
    player: str
    name: str
    bot: bool
    rank: int
    rating: float
    mu: float
    sigma: float
    games: int
    provisional: bool


class Leaderboard(TypedDict):
    """Best first, and provisional ratings last. Pass `next` as `after` until it is null."""

    ratings: Sequence[RatedPlayer]
    next: str | None


class Hint(TypedDict):
    """The best moves in the position after entry `seq`. A game may add its reasons."""

    moves: list[SentMove]
    seq: int
    text: NotRequired[str]


class QrCode(Struct):
    """Each row has a 1 for a dark module and a 0 for a light one."""

    rows: list[str]


class Health(Struct):
    status: Literal["ok"]
