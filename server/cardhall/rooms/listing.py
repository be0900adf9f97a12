"""A room's line in the lists of rooms."""

from cardhall.engine.checksums import as_stored
from cardhall.engine.entries import Creation
from cardhall.engine.fold import table_from
from cardhall.engine.table import Table
from cardhall.engine.views import room_fields
from cardhall.protocol.encodings import JSON
from cardhall.protocol.replies import ListedRoom, RoomTerms
from cardhall.rooms.services import Services
from cardhall.storage import Listed, Write
from cardhall.storage.members import invited

_LONGEST_OPTION = 100


def listing_of(table: Table, at: int, wake: bool) -> Listed:
    creation, seating = table.creation, table.seating
    summary: ListedRoom = {
        "room": creation.room,
        "game": creation.game,
        "public": creation.public,
        "created_at": table.created_at,
        **room_fields(table),
        **_terms_of(creation),
        "host_name": seating.host.name if seating.host else None,
    }
    members = [] if table.search else seating.members()
    members += [invited(player) for player in members if player not in seating.participants]
    return Listed(JSON.encode(summary), table.status, creation.public, members, wake, at)


def _terms_of(creation: Creation) -> RoomTerms:
    """What someone would want to know before sitting down. A list has no space for a deck of cards."""
    options = creation.options
    return {
        "clock": creation.clock,
        "options": {name: value for name, value in options.items() if name != "setup" and _is_short(value)},
        "custom_deal": creation.seed_chosen or options.get("setup") is not None,
        "custom_cards": bool(options.get("cards")) and isinstance(options["cards"], list),
    }


def _is_short(value: object) -> bool:
    return len(value) <= _LONGEST_OPTION if isinstance(value, str) else isinstance(value, int | float)


def first_write(
    services: Services,
    creation: Creation,
    request_id: str | None = None,
    embedded: bool = False,
    app_data: bytes | None = None,
) -> Write:
    """What brings a room into being."""
    entry = creation.as_entry(services.clock.wall_ms(), request_id)
    entry.embedded, entry.app_data = embedded, app_data
    listed = listing_of(table_from(services.games, entry), entry.at, wake=False)
    return Write(creation.room, 0, as_stored(entry)[0], listed)
