"""What the rest of the server asks of a database."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Self

from msgspec import Struct

from cardhall.protocol.messages import Player


class StorageError(Exception):
    """The database could not do it. After a failed write, the write may or may not be there."""


class Conflict(StorageError):
    """A write that was not next in its room, or that repeats a room's request id. It stored nothing."""


class NotOwner(StorageError):
    """Another node has the room."""


class Listed(Struct):
    """A room as lists show it. It can always be derived from the entries, and is stored with them."""

    summary: bytes
    status: str
    public: bool
    members: Sequence[str]
    wake: bool
    """A timer is running, so the room must be loaded after a restart."""
    changed_at: int = 0


class Write(Struct, gc=False):
    room: str
    seq: int
    entry: bytes
    listed: Listed | None = None
    """Given when it has changed, and always with entry 0."""
    request: tuple[bytes, bytes] | None = None
    """With entry 0: the key of the request that made the room, and the fingerprint of its body."""
    to_rate: tuple[str, bytes] | None = None
    """With the entry that ends a rated game: the game's id, and the standings."""
    epoch: int = 0
    """Filled in by a shared journal."""


class Rating(Struct, frozen=True):
    who: Player
    mu: float
    sigma: float
    games: int

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        player, name, bot, mu, sigma, games = row
        return cls(Player(player, name, bool(bot)), mu, sigma, games)

    def row(self, game: str) -> tuple[Any, ...]:
        """As both databases' `ratings` tables hold it."""
        return (
            game,
            self.who.player,
            self.who.name,
            self.who.bot,
            self.mu,
            self.sigma,
            self.games,
            self.ordinal,
        )

    @property
    def ordinal(self) -> float:
        """What the player's skill is almost surely above, so that one lucky game does not top the list."""
        return self.mu - 3 * self.sigma


class Journal(ABC):
    """Every method raises `StorageError` when the database fails."""

    @abstractmethod
    def running(self) -> AbstractAsyncContextManager[None]:
        """Opens the database, migrating it if it is older, and closes it on the way out."""

    @abstractmethod
    def append(self, *writes: Write) -> Awaitable[None]:
        """Stores all of the writes or none, and is done only when they are durable."""

    @abstractmethod
    async def read(self, room: str) -> list[bytes]:
        """A room's entries in order; none for an unknown room."""

    async def take(self, room: str) -> list[bytes]:
        """Reads a room in order to write to it. No append made before this can land after it."""
        return await self.read(room)

    async def let_go(self, room: str) -> None:  # noqa: B027
        """Lets another server have a room that was taken."""

    @abstractmethod
    async def room_made_by(self, request_key: bytes) -> tuple[str, bytes] | None:
        """The room that a request made, and the fingerprint of that request."""

    @abstractmethod
    async def list_rooms(self, member: str | None, before: int, limit: int) -> list[tuple[int, bytes]]:
        """Numbers and summaries, newest first: of a player's rooms, or with None of the public ones."""

    @abstractmethod
    async def rooms_to_wake(self) -> list[str]: ...

    @abstractmethod
    async def rooms_unchanged_since(self, status: str, wall_ms: int, skip: int, limit: int) -> list[str]:
        """Oldest first."""

    @abstractmethod
    async def delete_room(self, room: str, unchanged_since: int) -> bool:
        """Returns False, having done nothing, if its listing has changed since or another node has it."""

    @abstractmethod
    async def probe(self) -> None:
        """Makes a durable write that means nothing."""

    @abstractmethod
    async def add_player(self, player: Player, token_hash: bytes | None) -> None:
        """Stores a new player, or a known one's new name."""

    @abstractmethod
    async def player_with_token(self, token_hash: bytes) -> Player | None: ...

    @abstractmethod
    async def player(self, player_id: str) -> Player | None: ...

    @abstractmethod
    async def next_unrated(self) -> tuple[str, str, bytes] | None:
        """The room, game and standings of the oldest rated game that has not been counted."""

    @abstractmethod
    async def ratings_of(self, game: str, players: Sequence[str]) -> list[Rating]: ...

    @abstractmethod
    async def count_game(self, room: str, game: str, ratings: Sequence[Rating]) -> None:
        """Stores the ratings and marks the room as counted, or raises `Conflict` if it already is."""

    @abstractmethod
    async def best_rated(self, game: str, skip: int, limit: int) -> list[Rating]: ...
