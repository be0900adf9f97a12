"""The ways of reading a room. Each runs in the room's task, in its turn."""

from typing import Any

from msgspec import Raw

from cardhall.engine import AnyRules, SeatState
from cardhall.engine.layouts import layout_for, with_log_line
from cardhall.engine.table import Table
from cardhall.engine.views import seen_by, whole_state
from cardhall.protocol import limits
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import Forbidden, NotCompleted, NotYourTurn, Sealed
from cardhall.protocol.frames import Live, Welcome
from cardhall.rooms.audience import Gateway, Listener
from cardhall.rooms.room import Room


def state_json(player: str | None, room: Room, table: Table) -> bytes:
    _check_may_look(player, table)
    room.audience.note_activity(player)
    return JSON.encode(whole_state(table, player))


def missed_events(
    player: str | None, since: int, room: Room, table: Table
) -> tuple[int, list[bytes], AnyRules]:
    """The events after `since`, and the `seq` of the last. A long log is rationed, as readers may stall."""
    _check_may_look(player, table)
    events = room.ledger.history.events
    missed = events[since:]
    if mib := sum(map(len, missed)) // (1024 * limits.KIB):
        who = player if player in table.seating.participants else None
        room.services.rates.catch_up.charge((room.code, who), mib + 1)
    return max(since, len(events)), missed, table.rules


def as_sent(event: bytes, listener: Listener, rules: AnyRules) -> Raw:
    encoding = listener.encoding
    if listener.layouts and rules.has_layout:
        return Raw(encoding.encode(with_log_line(rules, JSON.decode(event))))
    return Raw(event if encoding is JSON else encoding.encode(JSON.decode(event)))


def subscribe(
    listener: Listener, since: int | None, events: list[Raw], via: Gateway | None, room: Room, table: Table
) -> None:
    """Takes the snapshot and joins the audience in one step, so no update can fall between them.

    `events` are ready to send, and lead up to `since`.
    """
    _check_may_look(listener.player_id, table)
    history, encoding = room.ledger.history, listener.encoding
    room.audience.check_space_for(listener, room.services.limits)
    if since is not None:
        events += [as_sent(event, listener, table.rules) for event in history.events[since:]]
    live = Live(
        room.time.now(table), room.services.clock.wall_ms(), room.time.credited_ms(table, history.last_at)
    )
    state: Any = whole_state(table, listener.player_id)
    if listener.layouts and table.rules.has_layout:
        state["layout"] = layout_for(table, state["seat"])
    listener.welcome(encoding.encode(Welcome(state, events, live)))
    room.audience.add(listener, via)


def finished_table(room: Room, table: Table) -> Table:
    """Safe to read outside the room's task: nothing in a record changes after the end."""
    if not table.outcome:
        raise NotCompleted("The record is secret until the game is over.")
    if table.fixture and table.fixture.sealed:
        raise Sealed
    return table


def position_for_hint(player: str, room: Room, table: Table) -> tuple[AnyRules, SeatState]:
    if not table.offers_hints:
        raise Forbidden("A rated game gives no hints." if table.rated else "This room gives no hints.")
    if (seat := table.seating.own_seat(player)) not in table.to_act:
        raise NotYourTurn("It is not your turn.")
    return table.rules, seen_by(table, seat)


def _check_may_look(player: str | None, table: Table) -> None:
    """Each card that is played at one table of a duplicate deal shows a hand at the others."""
    if table.fixture and table.fixture.hidden and player not in table.seating.members():
        raise Sealed
