"""Commands that change who sits where."""

from typing import Annotated

from msgspec import Meta

from cardhall.engine.commands.base import (
    ALWAYS,
    ANYONE,
    HOST,
    PLAYING,
    SEATED,
    SERVER,
    UNFINISHED,
    Admission,
    Command,
)
from cardhall.engine.entries import Entry
from cardhall.engine.table import Table
from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, Forbidden, RoomFull, WrongStatus
from cardhall.protocol.messages import Count, Level, Player
from cardhall.protocol.states import RoomEvent
from cardhall.protocol.status import NOT_STARTED

_NEWCOMERS_SHARE = 0.75


class Join(Command, tag="join"):
    senders, statuses = ANYONE, UNFINISHED

    seat: Count | None = None
    entropy: Annotated[str, Meta(max_length=limits.SEED_LENGTH)] | None = None
    ready_check: bool = False

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        room.check_space(1 if entry.player in table.seating.members() else _NEWCOMERS_SHARE)
        seating, player = table.seating, room.player.player
        if player in seating.barred:
            raise RoomFull("The host has removed you from this table. You can still watch.")
        if table.fixture and player not in seating.seat_of and player in seating.participants:
            raise RoomFull("You have forfeited this game. You can still watch.")
        if table.search:
            entry.dropped, entry.awaited = table.search.call_roll(seating, room.contact_with, but=player)
        seat = seating.seat_for(player, self.seat, table.play.dealt, entry.dropped)
        if table.search:
            room.note_request()
            # This `join` may have lain in a dead link since its sender gave up, unless it answers a check.
            if self.ready_check and not (table.search.check and player in seating.seat_of):
                entry.awaited.append(seat)
        if seating.hand_of.get(player, seat) != seat:
            raise RoomFull("You have seen another hand in this game, so you cannot take this one.")
        entry.name, entry.bot = room.name_at_table(), room.player.bot

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        if entry.player is None or entry.name is None:
            raise BadRequest("A `join` needs its player's name.")
        seating = table.seating
        again, played_by_bots = entry.player in seating.seat_of, set(seating.bots)
        if entry.dropped and seating.seat_of.get(entry.player) in entry.dropped:
            raise BadRequest("A `join` cannot drop its own player.")
        seat = seating.seat_for(entry.player, self.seat, table.play.dealt, entry.dropped)
        more = _drop(table, entry)
        if again:
            more["again"] = True
        if table.play.dealt and (before := seating.person(seat)).player != entry.player:
            more["replaces"] = before.name
        if not again:
            seating.sit(Player(entry.player, entry.name, entry.bot), seat, table.play.dealt)
        seating.come_back(seat)
        if table.clocks:
            table.clocks.note_present(seat)
            if seat in played_by_bots:
                table.clocks.renew_turns([seat])
        if seat in played_by_bots and seat in seating.people:
            table.take_backs.ask_too(seat)
        if self.entropy is not None and not table.creation.seed_chosen:
            table.play.add_entropy(self.entropy)
        if table.search:
            table.search.note_join(entry.player, self.ready_check)
            table.search.ask(entry.awaited if all(seating.seats) else (), entry.seq)
            if not table.search.check:
                more |= _start_if_ready(table)
        elif not again:
            more |= _start_if_ready(table)
        return _about(table, seating.seat_of[entry.player]) | more


class Leave(Command, tag="leave"):
    senders, statuses, when_rated = SEATED, UNFINISHED, (NOT_STARTED,)

    def effect(self, table: Table, entry: Entry) -> None:
        seat = table.seating.own_seat(entry.player)
        table.seating.stand_in(seat, "left", entry.seq) if table.play.dealt else table.seating.vacate(seat)
        table.take_backs.forget()
        if table.search:
            table.search.close()


class ChangeSeat(Command, tag="change_seat"):
    """How friends choose their partners. Whoever had the seat gets the sender's."""

    senders, statuses, without_a_host = SEATED, (NOT_STARTED,), False

    seat: Count

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        room.check_space()
        seating = table.seating
        theirs = {seat for player, seat in seating.seat_of.items() if player != entry.player}
        theirs |= {seat for seat, kept in enumerate(seating.kept) if kept and kept.player != entry.player}
        if self.seat in theirs and "host" not in seating.roles_of(entry.player):
            raise Forbidden("That seat is another player's, and only the host can swap with them.")

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        table.seating.swap(table.seating.own_seat(entry.player), self.seat)
        return _about(table, self.seat)


class EndReadyCheck(Command, tag="end_ready_check"):
    """The server goes on without those who have not shown that they are there."""

    senders, statuses = SERVER, (NOT_STARTED,)

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        if not (table.search and table.search.check):
            raise WrongStatus("No ready check is open.")
        dropped = _drop(table, entry)
        table.search.close()
        return dropped | _start_if_ready(table)


class OfferSeat(Command, tag="offer_seat"):
    senders, statuses, when_rated = HOST, PLAYING, ()

    seat: Count

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        table.seating.offer(self.seat)
        return _about(table, self.seat)


class AddBot(Command, tag="add_bot"):
    senders, statuses = HOST, (NOT_STARTED,)

    level: Level = "easy"

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        super().admit(table, entry, room)
        if self.level == "expert" and self.level not in table.rules.bot_levels(table.play.options):
            entry.level = "hard"

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        level = entry.level or self.level
        event = _about(table, table.seating.add_bot(level, entry.seq))
        return event | {"level": level} | _start_if_ready(table)


class Kick(Command, tag="kick"):
    senders, statuses, when_rated = HOST, UNFINISHED, (NOT_STARTED,)

    seat: Count

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        name = table.seating.remove(self.seat, table.play.dealt, entry.seq)
        table.take_backs.forget()
        return {"seat": self.seat, "name": name}


class Cover(Command, tag="cover"):
    """Goes on without a player who is away, and who may come back."""

    senders, statuses, when_rated = HOST, UNFINISHED, (NOT_STARTED,)

    seat: Count

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        if not table.play.dealt:
            return {"seat": self.seat, "name": table.seating.release(self.seat)}
        event = _about(table, self.seat)
        table.seating.stand_in(self.seat, "away", entry.seq)
        table.take_backs.forget()
        return event


class ClaimHost(Command, tag="claim_host"):
    senders, statuses, without_a_host = SEATED, ALWAYS, False

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        room.check_space()
        host = table.seating.host
        if host and room.away_ms(host.player) < limits.HOST_ABSENCE_MS:
            raise Forbidden(f"The host, {host.name}, has not been away for a minute.")

    def effect(self, table: Table, entry: Entry) -> None:
        table.seating.make_host(table.seating.own_seat(entry.player))


def _about(table: Table, seat: int) -> RoomEvent:
    return {"seat": seat, "name": table.seating.sitter(seat).name}


def _drop(table: Table, entry: Entry) -> RoomEvent:
    if not entry.dropped:
        return {}
    if not (table.search and set(entry.dropped) <= set(table.seating.seat_of.values())):
        raise BadRequest("Only a seeker can be dropped, and only before the deal.")
    for seat in entry.dropped:
        table.seating.vacate(seat)
    table.search.close()
    return {"dropped": entry.dropped}


def _start_if_ready(table: Table) -> RoomEvent:
    seating, creation = table.seating, table.creation
    expected = [seat for seat, person in enumerate(seating.kept) if person]
    if creation.previous_room or creation.quick:  # A rematch with more seats waits for newcomers too.
        expected = list(range(len(seating.seats)))
    everyone_is_here = expected and all(seating.seats[seat] for seat in expected)
    if table.play.dealt or not everyone_is_here or table.obstacle_to_start():
        return {}
    table.start()
    return {"steps": [{"type": "start"}]}
