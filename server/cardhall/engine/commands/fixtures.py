"""What a tournament does to one of its rooms. Each is refused once it is done, so it can be sent again."""

from typing import Annotated

from msgspec import Meta

from cardhall.engine.commands.base import ALWAYS, SERVER, UNFINISHED, Command
from cardhall.engine.entries import Entry
from cardhall.engine.fixture import Fixture
from cardhall.engine.table import Table
from cardhall.protocol.errors import BadRequest, WrongStatus
from cardhall.protocol.messages import Count
from cardhall.protocol.states import RoomEvent
from cardhall.protocol.status import IN_PROGRESS, NOT_STARTED


class CallTime(Command, tag="call_time"):
    """The time to arrive is up. Those who have not come forfeit, and the others play if enough are left."""

    senders, statuses = SERVER, (NOT_STARTED,)

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        _fixture_of(table)
        table.forfeit([seat for seat, sitter in enumerate(table.seating.seats) if not sitter], "no_show")
        return _start_if_full(table)


class WithdrawSeat(Command, tag="withdraw"):
    senders, statuses = SERVER, UNFINISHED

    seat: Count

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        if self.seat in _fixture_of(table).forfeits or self.seat >= len(table.seating.seats):
            raise WrongStatus("That seat is not in the game.")
        name = (table.seating.kept[self.seat] or table.seating.person(self.seat)).name
        table.forfeit([self.seat], "withdrawn")
        return _start_if_full(table) | {"seat": self.seat, "name": name}


class Adjudicate(Command, tag="adjudicate"):
    """Ends the game as it stands."""

    senders, statuses = SERVER, (IN_PROGRESS,)

    def effect(self, table: Table, entry: Entry) -> None:
        _fixture_of(table)
        table.cut_short("adjudicated")


class CallOff(Command, tag="call_off"):
    senders, statuses = SERVER, UNFINISHED

    def effect(self, table: Table, entry: Entry) -> None:
        _fixture_of(table)
        table.abort("called_off")


class SetPace(Command, tag="set_pace"):
    senders, statuses = SERVER, UNFINISHED

    pace_s: Annotated[float, Meta(ge=0)]

    def effect(self, table: Table, entry: Entry) -> None:
        fixture = _fixture_of(table)
        if fixture.pace_s == self.pace_s:
            raise WrongStatus("That is the pace already.")
        fixture.pace_s = self.pace_s


class Unseal(Command, tag="unseal"):
    """Every table has played this deal."""

    senders, statuses = SERVER, ALWAYS

    def effect(self, table: Table, entry: Entry) -> None:
        fixture = _fixture_of(table)
        if not fixture.sealed:
            raise WrongStatus("The room is not sealed.")
        fixture.sealed = False


def _fixture_of(table: Table) -> Fixture:
    if not table.fixture:
        raise BadRequest("This room is no part of a tournament.")
    return table.fixture


def _start_if_full(table: Table) -> RoomEvent:
    if table.outcome or table.play.dealt or not all(table.seating.seats):
        return {}
    table.start()
    return {"steps": [{"type": "start"}]}
