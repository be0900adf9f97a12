"""The store of rooms' entries. It is on every move's path, so each database has its own, tuned by hand."""

from abc import abstractmethod
from collections.abc import Awaitable, Sequence

from msgspec import Struct

from cardhall.storage.database import Database, Row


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


class Journal(Database):
    """A database, with all that takes more than one statement and so differs between the two."""

    _withheld: frozenset[str] = frozenset()
    _entry_tables: tuple[str, ...] = ("entries",)
    """In the order in which a row passes through them."""

    @abstractmethod
    def append(self, *writes: Write) -> Awaitable[None]:
        """Stores all of the writes or none, and is done only when they are durable."""

    @abstractmethod
    async def read(self, room: str) -> list[bytes]:
        """A room's entries in order; none for an unknown room."""

    async def first_entries(self, rooms: Sequence[str]) -> dict[str, bytes]:
        """Entry 0 of each of those rooms that exists."""
        found: dict[str, bytes] = {}
        for table in self._entry_tables:
            if wanted := [room for room in rooms if room not in found]:
                places = ", ".join(f"${place + 1}" for place in range(len(wanted)))
                sql = f"SELECT room, entry FROM {table} WHERE seq = 0 AND room IN ({places})"
                found |= {room: bytes(entry) for room, entry in await self.find(sql, *wanted)}
        return found

    async def rewrite(self, room: str, changes: Sequence[tuple[int, bytes, bytes]]) -> None:
        """Given a `seq` with its old and new bytes, replaces each entry that is still as it was."""
        cases = " ".join(f"WHEN ${2 * row + 2} THEN ${2 * row + 3}" for row in range(len(changes)))
        seqs = ", ".join(f"{seq:d}" for seq, _, _ in changes)
        for table in self._entry_tables:
            await self.execute(
                f"UPDATE {table} SET entry = CASE entry {cases} ELSE entry END"
                f" WHERE room = $1 AND seq IN ({seqs})",
                *(room, *(data for _, *both in changes for data in both)),
            )

    async def take(self, room: str) -> list[bytes]:
        """Reads a room in order to write to it. No append made before this can land after it."""
        self._refuse_if_withheld(room)
        return await self.read(room)

    def withhold(self, room: str) -> None:
        """Until this process ends, the room counts as damaged."""
        self._withheld |= {room}

    def _refuse_if_withheld(self, room: str) -> None:
        if room in self._withheld:
            raise LookupError("It could not be marked as restored. Once it is mended, restart the server.")

    async def let_go(self, room: str) -> None:
        """Lets another server have a room that was taken."""

    @abstractmethod
    async def delete_room(self, room: str, unchanged_since: int) -> bool:
        """Returns False, having done nothing, if its listing has changed since or another node has it."""

    @abstractmethod
    async def count_game(self, room: str, ratings: Sequence[Row], pairings: Sequence[Row]) -> bool:
        """Stores rows of those tables and takes the room out of `unrated`, unless another node came first."""
