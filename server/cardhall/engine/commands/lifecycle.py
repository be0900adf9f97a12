"""Commands that start, stop and end a game."""

from cardhall.engine.commands.base import (
    HOST,
    PLAYING,
    SEATED,
    SERVER,
    THE_APP,
    UNFINISHED,
    Admission,
    Command,
)
from cardhall.engine.entries import Entry
from cardhall.engine.table import Table
from cardhall.protocol.errors import BadRequest, WrongStatus
from cardhall.protocol.states import RoomEvent
from cardhall.protocol.status import IN_PROGRESS, NOT_STARTED, PAUSED


class Start(Command, tag="start"):
    senders, statuses = HOST, (NOT_STARTED,)

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        if obstacle := table.obstacle_to_start():
            raise WrongStatus(f"The game cannot start yet. {obstacle}")
        table.start()
        return {"seat": table.seating.seat_of.get(entry.player or "")}


class Pause(Command, tag="pause"):
    senders, statuses, when_rated = HOST | SEATED, (IN_PROGRESS,), ()
    without_a_host = False  # It would let a stranger stop the clock for good.

    def effect(self, table: Table, entry: Entry) -> None:
        table.pause()


class Resume(Command, tag="resume"):
    senders, statuses = HOST | SEATED, (PAUSED,)

    def effect(self, table: Table, entry: Entry) -> None:
        table.resume()


class Resign(Command, tag="resign"):
    senders, statuses = SEATED, PLAYING

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        """Like `abort`, it works in a room that has no space left."""
        entry.all_lose = table.has_one_side

    def effect(self, table: Table, entry: Entry) -> None:
        table.resign(table.seating.own_seat(entry.player), "resign", entry.all_lose)


class Abort(Command, tag="abort"):
    senders, statuses, when_rated = HOST, UNFINISHED, (NOT_STARTED,)

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        """It works in a room that is full of entries too."""

    def effect(self, table: Table, entry: Entry) -> None:
        table.abort("abort")


class End(Command, tag="end"):
    """The embedding app ends the game against these players. With none it is cancelled, and nobody wins."""

    senders, statuses = THE_APP, UNFINISHED

    losers: list[str] = []  # noqa: RUF012

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        """It works in a room that is full of entries too."""

    def effect(self, table: Table, entry: Entry) -> None:
        if not self.losers:
            table.abort("cancelled")
            return
        seating = table.seating
        people = [
            seating.person(seat) if sitter else seating.kept[seat]
            for seat, sitter in enumerate(seating.seats)
        ]
        seat_of = {person.player: seat for seat, person in enumerate(people) if person}
        if strangers := [player for player in self.losers if player not in seat_of]:
            raise BadRequest(f"Player {strangers[0]!r} has no seat at this table.")
        if not all(people):
            raise WrongStatus("A game with a seat that is nobody's can only be cancelled.")
        for seat, person in enumerate(people):
            if person and not seating.seats[seat]:  # So that the result names those who never came.
                seating.sit(person, seat, started=False)
        table.award([seat_of[player] for player in self.losers], "awarded")


class Abandon(Command, tag="abandon"):
    """The server ends a game that everyone has long left."""

    senders, statuses = SERVER, PLAYING

    def effect(self, table: Table, entry: Entry) -> None:
        if not set(entry.losers) <= set(table.to_act):
            raise BadRequest("Only a seat that is to act can have abandoned the game.")
        table.award(entry.losers, "abandoned") if entry.losers else table.abort("abandoned")


class Restore(Command, tag="restore"):
    """The room has come back from a backup. It may have gone further, and shown its seed and hands."""

    senders, statuses = SERVER, UNFINISHED

    def effect(self, table: Table, entry: Entry) -> None:
        table.note_restore()
