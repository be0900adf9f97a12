"""What is counted by address."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address

from starlette.requests import HTTPConnection

from cardhall.lobby.lobby import Lobby
from cardhall.lobby.rooms import room_code
from cardhall.protocol.errors import NoSuchRoom, NoSuchTournament, RateLimited, Refusal
from cardhall.protocol.messages import Player
from cardhall.storage.members import MemberStore
from cardhall.web.rates import Rates

_VISITS_KEPT = 20_000
_SPARE_SOCKETS = 4

Place = tuple[Hashable, ...]
"""What an open socket is counted against."""


def address_of(connection: HTTPConnection) -> str:
    """Whom a limit counts against. One household has a whole IPv6 /64, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ip_address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or int(address) >> 64) if isinstance(address, IPv6Address) else host


class Addresses:
    """Many may share an address, as all do behind a proxy that is not named.

    So what one of them uses up does not keep another from a room in which they have a seat or are the host.
    """

    def __init__(self, rates: Rates, most_sockets: int) -> None:
        self.rates = rates
        self._most_sockets = most_sockets
        self._sockets: Counter[Hashable] = Counter()
        self._visits: OrderedDict[tuple[str, str], None] = OrderedDict()

    def take_socket(self, address: str) -> Place | None:
        """None if the address has as many as it may."""
        if self.rates.on and self._sockets[address] >= self._most_sockets:
            return None
        return self._take(address)

    async def take_spare_socket(self, lobby: Lobby, address: str, room: str, player: Player | None) -> Place:
        """Players cost nothing to make, so the address's spare sockets have an end too."""
        if player and await _belongs(lobby, player, room):
            own, shared = ("player", player.player), ("spare", address)
            if (
                self._sockets[own] < _SPARE_SOCKETS
                and self._sockets[shared] < _SPARE_SOCKETS * self._most_sockets
            ):
                return self._take(own, shared)
        raise self.too_many_sockets()

    def give_back(self, place: Place) -> None:
        for key in place:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]

    def too_many_sockets(self) -> RateLimited:
        return RateLimited(f"Your address already has {self._most_sockets} sockets open.")

    async def charge_hint(self, lobby: Lobby, address: str, room: str, player: Player) -> None:
        if self.rates.heavy_requests.wait_s(address) and await _belongs(lobby, player, room):
            self.rates.spare_hints.charge(player.player)
        else:
            self.rates.heavy_requests.charge(address)

    async def vouch(self, lobby: Lobby, address: str, room: str, player: Player | None) -> None:
        """Before `visiting`: a player's own room is no guess."""
        if player and self.rates.wrong_codes.wait_s(address):
            code = room_code(room)
            if (address, code) not in self._visits and await _belongs(lobby, player, code):
                self.note_visit(address, code)

    @contextmanager
    def visiting(self, address: str, room: str) -> Iterator[str]:
        """Gives the room's code."""
        with self.guessing(address, code := room_code(room)):
            yield code

    @contextmanager
    def guessing(self, address: str, code: str) -> Iterator[None]:
        """Counts the code against the address if there is no such room or tournament.

        An address that guesses too often is refused right codes too, or it would still learn which are
        right. It keeps the rooms that it has been to, so one guesser does not stop a whole class's games.
        """
        if (address, code) not in self._visits:
            self.rates.wrong_codes.check(address)
        try:
            yield
        except Refusal as refusal:
            if refusal.code in (NoSuchRoom.code, NoSuchTournament.code):
                self.rates.wrong_codes.spend(address)
            raise
        self.note_visit(address, code)

    def note_visit(self, address: str, code: str) -> None:
        if self.rates.on:
            self._visits[address, code] = None
            self._visits.move_to_end((address, code))
            if len(self._visits) > _VISITS_KEPT:
                self._visits.popitem(last=False)

    def _take(self, *place: Hashable) -> Place:
        self._sockets.update(place)
        return place


async def _belongs(lobby: Lobby, player: Player, room: str) -> bool:
    with lobby.in_time():
        return await MemberStore(lobby.services.journal).belongs(player.player, room.upper())
