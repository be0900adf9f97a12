"""A finished game as an embedder is told of it: whose each seat was, and who really played it."""

from collections import Counter
from typing import Any, TypedDict

from cardhall.engine.entries import Creation
from cardhall.engine.record_files import Record
from cardhall.lobby.app_data import origin_of
from cardhall.protocol.messages import Level
from cardhall.protocol.reading import convert
from cardhall.protocol.states import Absence
from cardhall.rooms.services import Services


class SeatResult(TypedDict):
    seat: int
    player: str | None
    name: str
    level: Level | None
    absence: Absence | None
    rank: int
    score: int | float
    own_moves: int
    bot_moves: int


class GameResult(TypedDict):
    """docs/embedding.md describes each field."""

    room: str
    game: str
    data: Any
    refereed: bool
    previous_room: str | None
    reason: str
    winners: list[str]
    seats: list[SeatResult]


async def result_of(services: Services, record: Record) -> GameResult:
    outcome = record.outcome
    assert outcome
    creation: Creation = convert(record.entries[0].command, Creation, "a room's creation")
    names, own_moves, bot_moves = dict[str | None, str](), Counter[str | None](), Counter[int | None]()
    async for entry in services.pacer.over(record.entries):
        if entry.name:
            names[entry.player] = entry.name
        if entry.command.get("move") is not None and entry.player is None:
            bot_moves[entry.seat] += 1
        elif entry.command["type"] == "move":
            own_moves[entry.player] += 1
    seats: list[SeatResult] = []
    for seat, sitter in enumerate(record.seats):
        if sitter:
            player = sitter.stands_for or (None if sitter.level else sitter.player)
            seats.append(
                {
                    "seat": seat,
                    "player": player,
                    "name": names.get(player, sitter.name),
                    "level": sitter.level,
                    "absence": sitter.absence,
                    "rank": outcome.ranks[seat],
                    "score": outcome.scores[seat],
                    "own_moves": own_moves[player],
                    "bot_moves": bot_moves[seat],
                }
            )
    # A game that a bot won in somebody's place is not their win.
    winners = [seat["player"] for seat in seats if seat["seat"] in outcome.winners and not seat["level"]]
    return {
        "room": creation.room,
        "game": creation.game,
        "data": (await origin_of(services.journal, creation.room)).data,
        "refereed": creation.refereed,
        "previous_room": creation.previous_room,
        "reason": outcome.reason,
        "winners": list(filter(None, winners)),
        "seats": seats,
    }
