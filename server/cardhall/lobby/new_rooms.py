"""Making a room, once however often it is asked for."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from cardhall.engine.entries import Creation
from cardhall.engine.guard import Guard
from cardhall.engine.plain_data import are_defaults, checked_options
from cardhall.lobby.players import Players
from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, IdReused, Refusal, Unavailable
from cardhall.protocol.messages import NewRoom, Player
from cardhall.protocol.reading import convert, fingerprint
from cardhall.rooms.listing import first_write
from cardhall.rooms.services import Services
from cardhall.storage import Conflict
from cardhall.storage.rooms import RoomStore

_ATTEMPTS = 10

log = logging.getLogger("cardhall")


class FromApp(NamedTuple):
    """What the embedding app alone can ask for."""

    refereed: bool
    data: bytes | None


class RoomMaker:
    def __init__(self, services: Services, players: Players) -> None:
        self._services = services
        self._players = players

    async def make(
        self,
        host: Player,
        body: dict[str, Any],
        charge: Callable[[], None] = lambda: None,
        app: FromApp | None = None,
    ) -> str:
        """Returns the room's code. `charge` may refuse a room that would be new."""
        asked: NewRoom = convert(body, NewRoom, "a room's settings")
        content = fingerprint({**body, "app": app} if app and any(app) else body)
        key = None if asked.id is None else fingerprint({"player": host.player, "id": asked.id})
        for attempt in range(_ATTEMPTS):
            if key and (earlier := await RoomStore(self._services.journal).made_by(key)):
                if earlier[1] != content:
                    raise IdReused("That `id` was used to make a room with other settings.")
                return earlier[0]
            creation = await self.plan(host, asked)
            if app and app.refereed:
                if len(creation.kept) < creation.seats:
                    raise BadRequest("A room with no host needs `players` to name someone for every seat.")
                creation.hosted, creation.refereed = False, True
            if attempt == 0:
                charge()
            with suppress(Conflict):  # The code is taken, or a resend got there first.
                await self.store(creation, asked.id, (key, content) if key else None, app)
                return creation.room
        raise _no_free_code()

    async def make_as_planned(self, creation: Creation) -> str:
        for _ in range(_ATTEMPTS):
            creation.room = self._services.new_code()
            with suppress(Conflict):
                await self.store(creation)
                return creation.room
        raise _no_free_code()

    async def store(
        self,
        creation: Creation,
        request_id: str | None = None,
        request: tuple[bytes, bytes] | None = None,
        app: FromApp | None = None,
    ) -> None:
        await self._services.pacer.turn()
        write = first_write(self._services, creation, request_id, app is not None, app.data if app else None)
        write.request = request
        await self._services.journal.append(write)
        log.info("Room %s was made.", creation.room, extra={"room": creation.room, "game": creation.game})

    async def plan(self, host: Player, asked: NewRoom) -> Creation:
        rules = self._services.games.get(asked.game)
        await self._services.pacer.turn()
        with Guard(rules, may_refuse=True):
            options = checked_options(rules, asked.seats, asked.options or {})
        if asked.clock and rules.realtime:
            raise BadRequest(f"{rules.title} has no turns for a `clock` to time.")
        if asked.rated and not (asked.clock and asked.seed is None and are_defaults(rules, options)):
            raise BadRequest("A `rated` room needs a `clock`, default `options` and no `seed`.")
        if asked.rated and asked.clock and not asked.clock.can_be_rated:
            raise BadRequest(
                f"A `rated` room's clock gives at least {limits.RATED_TURN_S} s a move,"
                f" or {limits.RATED_TOTAL_S} s in all."
            )
        kept = asked.players or []
        if len(kept) > asked.seats:
            raise BadRequest(f"`players` names {len(kept)} players for {asked.seats} seats.")
        if len(set(kept)) < len(kept):
            raise BadRequest("`players` names someone twice.")
        return Creation(
            room=self._services.new_code(),
            game=rules.id,
            rules_version=rules.rules_version,
            seats=asked.seats,
            options=options,
            seed=self._services.new_seed() if asked.seed is None else asked.seed,
            seed_chosen=asked.seed is not None,
            host=host,
            public=asked.public,
            clock=asked.clock,
            rated=asked.rated,
            draw_seats=asked.draw_seats or (asked.rated and len(kept) < 2),
            kept=[await self._players.with_id(player) for player in kept],
        )


def _no_free_code() -> Refusal:
    return Unavailable("No free room code was found. Try again.")
