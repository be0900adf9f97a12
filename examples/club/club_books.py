"""The club's own database: its members, who is logged in, and their challenges."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from cardhall.protocol.messages import Player

SCHEMA = """
CREATE TABLE IF NOT EXISTS members (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS sessions (secret TEXT PRIMARY KEY, member TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS challenges (
    number INTEGER PRIMARY KEY, game TEXT NOT NULL, challenger TEXT NOT NULL, rival TEXT NOT NULL,
    room TEXT, winner TEXT, reason TEXT
);
"""


class Challenge(NamedTuple):
    number: int
    game: str
    players: tuple[Player, Player]
    room: str
    winner: Player | None
    reason: str | None
    """Why the game ended, once it has."""


class Books:
    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def opened(self) -> Iterator[None]:
        with closing(sqlite3.connect(self._path, isolation_level=None)) as self._db:
            self._db.executescript(SCHEMA)
            yield

    def log_in(self, name: str) -> str:
        """Returns the new session's secret. A new name becomes a member."""
        secret = secrets.token_urlsafe()
        self._db.execute("INSERT OR IGNORE INTO members VALUES (?, ?)", (secrets.token_hex(8), name))
        self._db.execute("INSERT INTO sessions SELECT ?, id FROM members WHERE name = ?", (secret, name))
        return secret

    def log_out(self, secret: str) -> None:
        self._db.execute("DELETE FROM sessions WHERE secret = ?", (secret,))

    def member_with(self, secret: str) -> Player | None:
        sql = "SELECT id, name FROM members JOIN sessions ON member = id WHERE secret = ?"
        row = self._db.execute(sql, (secret,)).fetchone()
        return Player(*row) if row else None

    def members(self) -> list[Player]:
        return [Player(*row) for row in self._db.execute("SELECT id, name FROM members ORDER BY name")]

    def add_challenge(self, game: str, challenger: Player, rival: Player) -> int:
        sql = "INSERT INTO challenges (game, challenger, rival) VALUES (?, ?, ?) RETURNING number"
        [(number,)] = self._db.execute(sql, (game, challenger.player, rival.player))
        return int(number)

    def note_room(self, number: int, room: str) -> None:
        self._db.execute("UPDATE challenges SET room = ? WHERE number = ?", (room, number))

    def note_result(self, number: int, winner: str | None, reason: str) -> None:
        """It sets a row and adds to no count, so hearing of a result twice does no harm."""
        sql = "UPDATE challenges SET winner = ?, reason = ? WHERE number = ? AND reason IS NULL"
        self._db.execute(sql, (winner, reason, number))

    def challenges(self) -> list[Challenge]:
        members = {member.player: member for member in self.members()}
        rows = self._db.execute("SELECT * FROM challenges WHERE room IS NOT NULL ORDER BY number DESC")
        return [
            Challenge(number, game, (members[challenger], members[rival]), room, members.get(winner), reason)
            for number, game, challenger, rival, room, winner, reason in rows
        ]
