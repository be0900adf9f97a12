"""The one builder of a room's state, for sockets, GETs, bots, replays and `Game` alike."""

from cardhall.engine.commands import open_commands
from cardhall.engine.plain_data import plain
from cardhall.engine.table import Table
from cardhall.engine.values import SeatState
from cardhall.protocol.states import PlayFields, RoomFields, RoomState, TimeFields, ViewerFields


def room_fields(table: Table) -> RoomFields:
    return {
        "status": table.status,
        "host": table.seating.host.player if table.seating.host else None,
        "seats": table.seating.seats,
        "kept": table.seating.kept,
        "outcome": table.outcome,
        "next_room": table.next_room,
        "rated": table.rated,
        "restored": table.restored,
        "ready_check": table.search.check if table.search else None,
        "barred": sorted(table.seating.barred),
        "tournament": table.fixture.shown(table.play.dealt) if table.fixture else None,
    }


def time_fields(table: Table) -> TimeFields:
    return {"seq": table.seq, "t": table.t, "clock": table.clocks.shown() if table.clocks else None}


def play_fields(table: Table) -> PlayFields:
    return {
        "seq": table.seq,
        "t": table.t,
        "clock": table.clocks.shown() if table.clocks else None,
        "view": table.rules.view(table.play.state) if table.play.dealt else None,
        "to_act": table.to_act,
        "may_take_back": table.take_backs.seats,
        "take_back": table.take_backs.request,
    }


def viewer_fields(table: Table, player: str | None, seat: int | None = None) -> ViewerFields:
    """`seat` is for the server's bots, which are no players."""
    seating, play, creation = table.seating, table.play, table.creation
    if seat is None and player is not None:
        seat = seating.seat_of.get(player)
    acts = seat is not None and seat in table.to_act
    return {
        "seat": seat,
        "private": table.rules.private(play.state, seat) if seat is not None and play.dealt else None,
        "legal": table.rules.legal(play.state, seat) if seat is not None and acts else (),
        "ranges": table.rules.ranges(play.state, seat) if seat is not None and acts else (),
        "commands": ()
        if table.closed
        else open_commands(
            seating.roles_of(player), table.status, table.rated, creation.hosted, creation.refereed
        ),
    }


def whole_state(table: Table, player: str | None, seat: int | None = None) -> RoomState:
    """Shares objects with the table, so it must be encoded before the table moves on."""
    creation = table.creation
    return {
        "room": creation.room,
        "game": creation.game,
        "options": {name: value for name, value in creation.options.items() if name != "setup"},
        "commitment": table.commitment,
        "custom_deal": creation.seed_chosen or creation.options.get("setup") is not None,
        "continued": creation.opening is not None,
        "public": creation.public,
        "quick": creation.quick,
        "draw_seats": creation.draw_seats,
        "made_rated": creation.rated,
        "refereed": creation.refereed,
        "bot_levels": table.rules.bot_levels(table.play.options),
        "reviewable": table.rules.offers_review(table.play.options),
        **room_fields(table),
        **play_fields(table),
        **viewer_fields(table, player, seat),
    }


def seen_by(table: Table, seat: int | None, t: int | None = None) -> SeatState:
    """The state as a copy in plain data. With `t`, it is that game time and not the last entry's."""
    player = None if seat is None else table.seating.sitter(seat).player
    seen: SeatState = plain(whole_state(table, player, seat))
    if t is not None:
        seen["t"] = t
    return seen
