"""Finding an opponent."""

from collections.abc import Callable
from contextlib import suppress

from cardhall.lobby.directory import Directory
from cardhall.lobby.new_rooms import RoomMaker
from cardhall.protocol.errors import Refusal
from cardhall.protocol.messages import MatchWanted, NewRoom, Player
from cardhall.protocol.reading import fingerprint
from cardhall.rooms.services import Services
from cardhall.storage import Conflict


class Matchmaker:
    """Each kind of match has a numbered line of rooms, and seekers meet in the last.

    The number is a request key, which the database lets only one room have. So two people who ask at once
    are sent to the same room with no lock, even through different servers.
    """

    def __init__(self, services: Services, rooms: Directory, maker: RoomMaker) -> None:
        self._services = services
        self._rooms = rooms
        self._maker = maker
        self._last_known: dict[MatchWanted, int] = {}

    async def find(self, player: Player, wanted: MatchWanted, charge: Callable[[], None]) -> str:
        rules = self._services.games.get(wanted.game)
        seats = min(max(2, rules.min_seats), rules.max_seats) if wanted.seats is None else wanted.seats
        rules.check_seats(seats)
        wanted = MatchWanted(rules.id, seats)
        number = await self._last_number(wanted)
        while True:
            if code := await self._room_numbered(wanted, number):
                if await self._is_waiting(code, player):
                    return code
                number += 1
                continue
            creation = await self._maker.plan(player, NewRoom(rules.id, seats, public=True))
            creation.quick = True
            charge()
            with suppress(Conflict):
                await self._maker.store(creation, request=(_key(wanted, number), b""))

    async def _is_waiting(self, code: str, player: Player) -> bool:
        try:
            return await self._rooms.awaits_opponent(code, player.player)
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            return False

    async def _last_number(self, wanted: MatchWanted) -> int:
        number, stride = self._last_known.get(wanted, 0), 1
        while stride:
            if await self._room_numbered(wanted, number + stride):
                number, stride = number + stride, stride * 2
            else:
                stride //= 2
        self._last_known[wanted] = number
        return number

    async def _room_numbered(self, wanted: MatchWanted, number: int) -> str | None:
        made = await self._services.journal.room_made_by(_key(wanted, number))
        return made[0] if made else None


def _key(wanted: MatchWanted, number: int) -> bytes:
    return fingerprint({"match": wanted, "number": number})
