"""Who sits where."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from msgspec.structs import replace

from cardhall.engine.entries import Creation
from cardhall.protocol.errors import BadRequest, NotSeated, RoomFull
from cardhall.protocol.messages import Level, Player
from cardhall.protocol.states import Absence, Sitter

Role = Literal["player", "host", "seated", "resigned", "away", "app"]

SPECTATOR: frozenset[Role] = frozenset({"player"})
NO_SEAT = "You have no seat at this table."

_STAND_IN_LEVEL: Level = "medium"
_MAY_RETURN = ("left", "away")


class Seating:
    """Each method checks in full before it changes anything."""

    __slots__ = (
        "absent",
        "barred",
        "bots",
        "changes",
        "hand_of",
        "host",
        "kept",
        "participants",
        "seat_of",
        "seats",
    )

    def __init__(self, creation: Creation) -> None:
        self.host = creation.host if creation.hosted else None
        self.seats: list[Sitter | None] = [None] * creation.seats
        self.kept = (creation.kept + [None] * creation.seats)[: creation.seats]
        self.seat_of: dict[str, int] = {}
        """The seated players, without the server's bots."""
        self.bots: dict[int, Level] = {}
        """The seats that the server plays."""
        self.absent: dict[int, Player] = {}
        """The players for whom a bot stands in."""
        self.participants: dict[str | None, frozenset[Role]] = {}
        """Those who are more than spectators."""
        self.barred = set(creation.barred)
        """Those whom the host has removed."""
        self.hand_of: dict[str, int] = {}
        """Everyone who has held a hand in this game, and the seat of the last."""
        self.changes = 0
        self._index()
        for seat, level in enumerate(creation.bots[: creation.seats]):
            if level:
                name = creation.fixture.bot_names[seat] if creation.fixture else None
                self._put(seat, Sitter(f"bot_0_{seat}", name or self._bot_name(level), True, level))

    @property
    def taken(self) -> int:
        return sum(sitter is not None for sitter in self.seats)

    @property
    def people(self) -> list[int]:
        """The seats whose agreement counts. Bots have no pride."""
        return [seat for seat, sitter in enumerate(self.seats) if sitter and not sitter.bot]

    @property
    def resigned(self) -> set[int]:
        return {seat for seat in self.absent if self.sitter(seat).absence == "resigned"}

    def sitter(self, seat: int) -> Sitter:
        self._check_exists(seat)
        if (sitter := self.seats[seat]) is None:
            raise BadRequest(f"Seat {seat} is empty.")
        return sitter

    def person(self, seat: int) -> Player:
        sitter = self.sitter(seat)
        return self.absent.get(seat) or Player(sitter.player, sitter.name, sitter.bot)

    def own_seat(self, player: str | None) -> int:
        if player not in self.seat_of:
            raise NotSeated(NO_SEAT)
        return self.seat_of[player]

    def roles_of(self, player: str | None) -> frozenset[Role]:
        return self.participants.get(player, SPECTATOR)

    def seat_and_name_of(self, player: str | None) -> tuple[int | None, str]:
        """As an event names its sender. The server's own events have the host's name."""
        seat = self.seat_of[player] if player in self.seat_of else self._seat_kept_by_bot(player, "resigned")
        if seat is None and "host" not in self.roles_of(player):
            seat = self._seat_kept_by_bot(player, *_MAY_RETURN)
        sender = self.host if seat is None else self.person(seat)
        return seat, sender.name if sender else ""

    def members(self) -> list[str]:
        """Those who have a part in the room, or a seat kept in it."""
        return sorted({*filter(None, self.participants), *(person.player for person in self.kept if person)})

    def seat_for(self, player: str, wanted: int | None, started: bool, freed: Sequence[int] = ()) -> int:
        """The seat that a `join` would give, once those in `freed` are empty."""
        if wanted is not None:
            self._check_exists(wanted)
        own = self.seat_of.get(player)
        if own is not None and (wanted in (None, own) or self.seats[wanted or 0] is None):
            return own
        if own is not None:
            raise RoomFull(f"Seat {wanted} is taken, and you already have seat {own}.")
        choices = self._open_after_start(player) if started else self._open_before_start(player)
        choices = sorted([*choices, *freed])
        if wanted is not None and wanted not in choices:
            raise RoomFull(f"Seat {wanted} is not free for you.")
        if not choices:
            why = (
                "The game has started, and no seat is on offer."
                if started
                else "Every seat is taken or kept."
            )
            raise RoomFull(why)
        return choices[0] if wanted is None else wanted

    def sit(self, who: Player, seat: int, started: bool) -> None:
        self.absent.pop(seat, None)
        self.barred.discard(who.player)
        self._put(seat, Sitter(who.player, who.name, who.bot))
        if started:
            self.hand_of[who.player] = seat

    def seat_all(self, players: list[Player]) -> None:
        self.seats = [Sitter(who.player, who.name, who.bot) for who in players]
        self._index()

    def make_host(self, seat: int) -> None:
        self.host = self.person(seat)
        self._index()

    def add_bot(self, level: Level, seq: int) -> int:
        if not (free := self._open_before_start(None)):
            raise RoomFull("Every seat is taken or kept.")
        self._put(free[0], Sitter(f"bot_{seq}", self._bot_name(level), True, level))
        return free[0]

    def vacate(self, seat: int) -> None:
        self._put(seat, None)

    def swap(self, one: int, other: int) -> None:
        """Before the deal. A seat that is kept for someone goes with them."""
        self._check_exists(other)
        self.seats[one], self.seats[other] = self.seats[other], self.seats[one]
        self.kept[one], self.kept[other] = self.kept[other], self.kept[one]
        self._index()

    def release(self, seat: int) -> str:
        """Frees a seat, taken or only kept, for anyone, and returns the name of who had it."""
        self._check_exists(seat)
        name = (self.kept[seat] or self.sitter(seat)).name
        self.kept[seat] = None
        self.vacate(seat)
        return name

    def remove(self, seat: int, started: bool, seq: int) -> str:
        """Throws out whoever has the seat, or had it before a bot did, and returns their name."""
        self._check_exists(seat)
        if not started and not self.seats[seat]:
            return self.release(seat)
        person, sitter = self.person(seat), self.sitter(seat)
        if not started:
            self.release(seat)
        elif sitter.absence in _MAY_RETURN:
            self._put(seat, replace(sitter, absence="kicked"))
        elif sitter.absence == "resigned" and not sitter.silenced:
            self._put(seat, replace(sitter, silenced=True))
        else:
            self.stand_in(seat, "kicked", seq)
        if (sitter.absence or not sitter.level) and "host" not in self.roles_of(person.player):
            self.barred.add(person.player)
        return person.name

    def stand_in(self, seat: int, absence: Absence, seq: int | str) -> None:
        self.come_back(seat)
        if self.sitter(seat).level:
            raise BadRequest(f"A bot already plays seat {seat}.")
        person = self.absent[seat] = self.person(seat)
        bot = Sitter(f"bot_{seq}", f"Bot for {person.name}", True, _STAND_IN_LEVEL, person.player, absence)
        self._put(seat, bot)

    def seat_latecomers(self, seats: Sequence[int]) -> None:
        """Before the deal, so that the game names those who forfeit it without having come."""
        for seat in seats:
            if (person := self.kept[seat]) and not self.seats[seat]:
                self.sit(person, seat, started=False)

    def sit_in(self, seat: int) -> None:
        """A bot plays for one who keeps timing out. They still see and may move from the seat."""
        person = self.absent[seat] = self.person(seat)
        self._put(seat, Sitter(person.player, person.name, True, _STAND_IN_LEVEL, person.player, "timeout"))

    def come_back(self, seat: int) -> None:
        if self.sitter(seat).absence == "timeout":
            person = self.absent.pop(seat)
            self._put(seat, Sitter(person.player, person.name, person.bot))

    def offer(self, seat: int) -> None:
        sitter = self.sitter(seat)
        if not sitter.level:
            raise BadRequest(f"Only a bot's seat can be offered, and {sitter.name} sits there.")
        if sitter.absence == "resigned":
            raise BadRequest("That seat has resigned, so whoever took it would rank last.")
        self._put(seat, replace(sitter, offered=True))

    def take_places(self, order: Sequence[int]) -> None:
        """At the deal. Empty seats are dropped, and `order` counts those that are left."""
        sitters = [sitter for sitter in self.seats if sitter]
        self.seats = [sitters[place] for place in order]
        self.kept = [None] * len(self.seats)
        self._index()
        self.hand_of = dict(self.seat_of)

    def _open_before_start(self, player: str | None) -> list[int]:
        own = [seat for seat, person in enumerate(self.kept) if person and person.player == player]
        return own or [seat for seat, sitter in enumerate(self.seats) if not sitter and not self.kept[seat]]

    def _open_after_start(self, player: str) -> list[int]:
        if (own := self._seat_kept_by_bot(player, *_MAY_RETURN)) is not None:
            return [own]
        if self._seat_kept_by_bot(player, "resigned") is not None:
            return []
        return [seat for seat, sitter in enumerate(self.seats) if sitter and sitter.offered]

    def _seat_kept_by_bot(self, player: str | None, *absences: str) -> int | None:
        for seat, person in self.absent.items():
            if person.player == player and self.sitter(seat).absence in absences:
                return seat
        return None

    def _bot_name(self, level: Level) -> str:
        used = {sitter.name for sitter in self.seats if sitter}
        names = (f"{level.title()} bot" + (f" {number}" if number > 1 else "") for number in count(1))
        return next(name for name in names if name not in used)

    def _check_exists(self, seat: int) -> None:
        if seat >= len(self.seats):
            raise BadRequest(f"There is no seat {seat}: they run from 0 to {len(self.seats) - 1}.")

    def _put(self, seat: int, sitter: Sitter | None) -> None:
        self.seats[seat] = sitter
        self._index()

    def _index(self) -> None:
        sitters = [(seat, sitter) for seat, sitter in enumerate(self.seats) if sitter]
        self.seat_of = {s.player: seat for seat, s in sitters if not s.level or s.absence == "timeout"}
        self.changes += 1
        self.bots = {seat: sitter.level for seat, sitter in sitters if sitter.level}
        self.participants = {}
        for seat, person in self.absent.items():
            sitter = self.sitter(seat)
            if sitter.absence in _MAY_RETURN:
                self.participants[person.player] = SPECTATOR | {"away"}
            elif sitter.absence == "resigned" and not sitter.silenced:
                self.participants[person.player] = SPECTATOR | {"resigned"}
        self.participants |= dict.fromkeys(self.seat_of, SPECTATOR | {"seated"})
        if self.host:
            self.participants[self.host.player] = self.roles_of(self.host.player) | {"host"}
