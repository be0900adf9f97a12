"""Commands that play the game. Their events are the game's own."""

from functools import cache
from typing import Any

from cardhall.engine.commands.base import SEATED, SERVER, Command
from cardhall.engine.entries import Entry
from cardhall.engine.plain_data import parse_move
from cardhall.engine.registry import Registry
from cardhall.engine.table import Table
from cardhall.engine.values import Event, Move
from cardhall.protocol.errors import BadRequest, NotSeated, Stale, WrongStatus
from cardhall.protocol.messages import Count
from cardhall.protocol.status import IN_PROGRESS

_ROOMS_FIELDS = frozenset({"undone", "timeout", "sat_in", "game_fields"})


class MakeMove(Command, tag="move"):
    senders, statuses, changes = SEATED, (IN_PROGRESS,), "play"

    move: Any
    """Plain data, until it has been checked."""
    seen: Count | None = None

    def check_shape(self, table: Table, games: Registry) -> None:
        self.move = parse_move(table.rules, self.move)

    def apply(self, table: Table, entry: Entry) -> Event:
        seating, by_player = table.seating, entry.player is not None
        seat = entry.seat if entry.player is None else seating.seat_of.get(entry.player)
        if seat is None or not (by_player or seat in seating.bots):
            raise NotSeated("A player moves only from a seat, and the server only for its own bots.")
        move = self.move if isinstance(self.move, Move) else parse_move(table.rules, self.move)
        if self.seen is not None and self.seen < table.moved_at.get(seat, 0):
            raise Stale("Your seat has moved since you looked: in another tab, or on a timeout.")
        event = table.move(seat, move, entry.t, chosen=by_player)
        if table.clocks and by_player:
            table.clocks.note_present(seat)
            seating.come_back(seat)
        if table.yet_to_move:
            table.note_own_move(seat)
        return _of_the_game(event, seat)


class Timeout(Command, tag="timeout"):
    """A seat's clock has run out, and the server has made this move for it. With none, it forfeits."""

    senders, statuses = SERVER, (IN_PROGRESS,)

    move: Any = None
    same_turn: bool = False
    """An earlier timeout has already counted this turn as missed."""

    def apply(self, table: Table, entry: Entry) -> Event:
        clocks, seat = table.clocks, entry.seat
        if not clocks or seat is None or seat not in clocks.running or entry.t < table.t + clocks.left[seat]:
            raise WrongStatus("That seat's clock has not run out.")
        if self.move is None:
            name = table.seating.sitter(seat).name
            table.resign(seat, "forfeit", entry.all_lose)
            return {"type": "forfeit", "seat": seat, "name": name}
        event = table.move(seat, parse_move(table.rules, self.move), entry.t, chosen=False)
        if not self.same_turn and clocks.note_timeout(seat) and not table.play.outcome:
            table.seating.sit_in(seat)
            return _of_the_game(event, seat, timeout=True, sat_in=True)
        return _of_the_game(event, seat, timeout=True)


class Expire(Command, tag="expire"):
    """The server's note that a deadline set by the rules has come."""

    senders, statuses = SERVER, (IN_PROGRESS,)

    def apply(self, table: Table, entry: Entry) -> Event:
        if table.deadline is None or entry.t < table.deadline:
            raise WrongStatus("No deadline has come.")
        if entry.seat is not None:
            raise BadRequest("A deadline belongs to no seat.")
        return _of_the_game(table.expire(entry.t), None)


def _of_the_game(event: Event, seat: int | None, **added: bool) -> Event:
    """Where a game uses words that the room uses too, `game_fields` tells clients whose they are."""
    told = {"type": event["type"], "seat": seat, **event, **added}
    shared_type = event["type"] in rooms_types()
    if shared_type or not _ROOMS_FIELDS.isdisjoint(event):
        shared = _ROOMS_FIELDS.intersection(event).difference(added, ["game_fields"])
        told["game_fields"] = ["type"] * shared_type + sorted(shared)
    return told


def is_of_the_game(event: Event) -> bool:
    return event["type"] not in rooms_types() or "type" in event.get("game_fields", ())


@cache
def rooms_types() -> set[object]:
    """The types of the events that are not a game's."""
    own = [kind for kind in Command.__subclasses__() if kind.apply is Command.apply]
    return {"forfeit", *(kind.__struct_config__.tag for kind in own)}
