"""Tournaments and their entries. An entry names the `seq` that it must have, and only one can have it."""

from typing import Literal, NamedTuple

from cardhall.protocol.messages import Player
from cardhall.protocol.tournaments import TournamentSummary
from cardhall.storage.database import Database
from cardhall.storage.players import Account

Stage = Literal["open", "running", "over"]

_TITLE = "CASE WHEN EXISTS (SELECT 1 FROM players WHERE id = organiser AND banned) THEN '' ELSE title END"


class People(NamedTuple):
    """All that moderation can change."""

    title: str
    accounts: dict[str, Account]


class TournamentStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, made: TournamentSummary, plan: bytes, request: tuple[bytes, bytes] | None) -> bool:
        """False if its code or its request's key is taken."""
        return bool(
            await self._db.execute(
                "INSERT INTO tournaments (code, organiser, title, game, format, plan, stage, created_at,"
                " staged_at, request_key, request_fingerprint)"
                " VALUES ($1, $2, $3, $4, $5, $6, 'open', $7, $7, $8, $9)"
                " ON CONFLICT DO NOTHING RETURNING code",
                *(made.tournament, made.organiser, made.title, made.game, made.format, plan),
                *(made.created_at, *(request or (None, None))),
            )
        )

    async def made_by(self, request_key: bytes) -> tuple[str, bytes] | None:
        sql = "SELECT code, request_fingerprint FROM tournaments WHERE request_key = $1"
        return await self._db.find_one(sql, request_key)

    async def plan(self, code: str) -> bytes | None:
        row = await self._db.find_one("SELECT plan FROM tournaments WHERE code = $1", code)
        return row[0] if row else None

    async def entries_after(self, code: str, seq: int) -> list[tuple[int, bytes]]:
        sql = "SELECT seq, entry FROM tournament_entries WHERE tournament = $1 AND seq > $2 ORDER BY seq"
        return await self._db.find(sql, code, seq)

    async def append(self, code: str, seq: int, entry: bytes) -> bool:
        """False if another entry came first."""
        sql = "INSERT INTO tournament_entries VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING seq"
        return bool(await self._db.execute(sql, code, seq, entry))

    async def note_player(self, code: str, player: str) -> None:
        sql = "INSERT INTO tournament_players VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await self._db.execute(sql, code, player)

    async def people(self, code: str) -> People | None:
        rows = await self._db.find(
            f"SELECT id, name, bot, banned, {_TITLE} FROM tournaments JOIN players ON id = organiser"
            " WHERE code = $1 UNION ALL SELECT id, name, bot, banned, ''"
            " FROM tournament_players JOIN players ON id = player WHERE tournament = $1",
            code,
        )
        accounts = {row[0]: Account(Player(row[0], row[1], bool(row[2])), bool(row[3])) for row in rows}
        return People(max(row[4] for row in rows), accounts) if rows else None

    async def erase_titles(self, organiser: str) -> None:
        await self._db.execute("UPDATE tournaments SET title = '' WHERE organiser = $1", organiser)

    async def set_stage(self, code: str, stage: Stage, now: int) -> None:
        """One that is over stays so."""
        sql = "UPDATE tournaments SET stage = $2, staged_at = $3 WHERE code = $1 AND stage <> 'over'"
        await self._db.execute(sql, code, stage, now)

    async def running(self) -> list[str]:
        sql = "SELECT code FROM tournaments WHERE stage = 'running' ORDER BY number"
        return [code for (code,) in await self._db.find(sql)]

    async def is_running(self, code: str) -> bool:
        return bool(
            await self._db.find("SELECT 1 FROM tournaments WHERE code = $1 AND stage = 'running'", code)
        )

    async def delete(self, stage: Stage, staged_before: int) -> None:
        sql = "DELETE FROM tournaments WHERE stage = $1 AND staged_at < $2"
        await self._db.execute(sql, stage, staged_before)

    async def page(self, player: str, before: int, limit: int) -> list[tuple[int, TournamentSummary]]:
        """Numbers and summaries, newest first, of those that a player has made or joined."""
        rows = await self._db.find(
            f"SELECT number, code, {_TITLE}, game, format, stage, organiser, created_at FROM tournaments"
            " WHERE number < $2 AND code IN (SELECT code FROM tournaments WHERE organiser = $1"
            " UNION SELECT tournament FROM tournament_players WHERE player = $1)"
            " ORDER BY number DESC LIMIT $3",
            *(player, before, limit),
        )
        return [(row[0], TournamentSummary(*row[1:])) for row in rows]
