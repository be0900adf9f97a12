"""The room that follows a finished one."""

from typing import Any

from cardhall.engine.commands.base import PARTICIPANTS, Admission, Command
from cardhall.engine.entries import Creation, Entry
from cardhall.engine.plain_data import are_defaults, checked_options, parse_options
from cardhall.engine.registry import Registry
from cardhall.engine.rules import AnyRules
from cardhall.engine.seating import Seating
from cardhall.engine.table import Table
from cardhall.protocol.errors import BadRequest, Forbidden
from cardhall.protocol.messages import Count, Level, Player
from cardhall.protocol.states import RoomEvent
from cardhall.protocol.status import COMPLETED


class Rematch(Command, tag="rematch"):
    senders, statuses, when_refereed = PARTICIPANTS, (COMPLETED,), False

    game: str | None = None
    seats: Count | None = None
    options: dict[str, Any] | None = None

    def check_shape(self, table: Table, games: Registry) -> None:
        rules = self._rules(table, games)
        if self.seats is not None:
            rules.check_seats(self.seats)
        if self.options is not None:
            parse_options(rules, self.options)

    def admit(self, table: Table, entry: Entry, room: Admission) -> None:
        if table.next_room:
            room.check_space()
            entry.next_room = table.next_room
        else:
            self._check_allowed(table, entry)
            with table.guard(may_refuse=True):
                creation = self._plan(table, self._rules(table, room.games))
                room.charge("rematches")
                entry.next_room = room.make_room(creation)

    def effect(self, table: Table, entry: Entry) -> RoomEvent:
        first = table.next_room is None
        table.follow_with(entry.next_room)
        if self.game in (None, table.creation.game) or not first:
            return {"next_room": table.next_room}
        return {"next_room": table.next_room, "game": str(self.game)}

    def _check_allowed(self, table: Table, entry: Entry) -> None:
        if (self.options or {}).get("setup") is not None and "host" not in table.seating.roles_of(
            entry.player
        ):
            raise Forbidden("Only the host may choose the deal with `setup`.")
        same = self.game in (None, table.creation.game) and self.seats is None and self.options is None
        if not (same or table.seating.host):
            raise Forbidden("At a table with no host, a rematch is the same game again.")

    def _rules(self, table: Table, games: Registry) -> AnyRules:
        return games.get(table.creation.game if self.game is None else self.game)

    def _plan(self, table: Table, rules: AnyRules) -> Creation:
        """The same players, each one seat on, and the same settings unless others are asked for."""
        before, players = table.creation, _players(table.seating)
        players = players[1:] + players[:1]
        seats = min(max(len(players), rules.min_seats), rules.max_seats) if self.seats is None else self.seats
        for bot in [player for player in reversed(players) if isinstance(player, str)]:
            if len(players) > seats:
                players.remove(bot)
        options = self.options
        if options is None and rules.id == before.game:
            options = {name: value for name, value in before.options.items() if name != "setup"}
        options = checked_options(rules, seats, options or {})
        if len(players) > seats:
            raise BadRequest(f"{len(players)} players do not fit {seats} seats of {rules.title}.")
        clock = None if rules.realtime else before.clock
        return Creation(
            room="",
            game=rules.id,
            rules_version=rules.rules_version,
            seats=seats,
            options=options,
            seed="",
            seed_chosen=False,
            host=table.seating.host or before.host,
            hosted=before.hosted,
            barred=sorted(table.seating.barred),
            public=before.public,
            kept=[player if isinstance(player, Player) else None for player in players],
            bots=[None if isinstance(player, Player) else player for player in players],
            previous_room=before.room,
            clock=clock,
            rated=before.rated and bool(clock and clock.can_be_rated) and are_defaults(rules, options),
        )


def _players(seating: Seating) -> list[Player | Level]:
    return [
        sitter.level
        if sitter.level and (sitter.absence in (None, "kicked") or sitter.silenced)
        else seating.person(seat)
        for seat, sitter in enumerate(seating.seats)
        if sitter
    ]
