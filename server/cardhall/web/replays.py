"""The HTTP routes behind the replay viewer."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal
from weakref import WeakValueDictionary

import msgspec
from msgspec import Meta, Raw, Struct
from starlette.requests import Request
from starlette.routing import Route

from cardhall.engine.record_files import Record
from cardhall.lobby.replays import Replay, frames_of, plan_play_on, read_upload, record_json
from cardhall.pacer import Pacer
from cardhall.protocol import limits
from cardhall.protocol.errors import (
    BadRecord,
    BadRequest,
    Forbidden,
    GameError,
    NoSuchGame,
    NotCompleted,
    RateLimited,
    TooLarge,
    Unauthorized,
)
from cardhall.protocol.messages import Count, described_as
from cardhall.protocol.states import RoomState
from cardhall.web.addresses import address_of
from cardhall.web.http import body_of, bytes_of
from cardhall.web.long_polls import waits_of
from cardhall.web.operations import Body, Operation
from cardhall.web.replies import Created, EventStream, Reply
from cardhall.web.review_stream import ReviewEvent, review_events
from cardhall.web.site import Site

LayOut = Callable[[Record, Pacer], Awaitable[bytes]]

_BYTES_A_REQUEST = 128 * limits.KIB
_ENTRIES_A_REQUEST = 1000
"""A longer record or replay counts as several heavy requests."""


class PlayOn(Struct, forbid_unknown_fields=True):
    record: Annotated[Raw, described_as("Record")]
    seq: Count


class Viewing(Struct):
    layouts: (
        Annotated[
            Count | Literal["spectator"],
            Meta(description="The seat, or `spectator`, to draw the table for."),
        ]
        | None
    ) = None


def replay_routes(site: Site) -> list[Route]:
    busy: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def laid_out(request: Request, read: Callable[[], Awaitable[Record]], lay_out: LayOut) -> bytes:
        """The cost is known only afterwards, so an address's next request waits to be judged by it."""
        address, rate, pacer = address_of(request), site.rates.heavy_requests, site.lobby.services.pacer
        async with busy.setdefault(address, asyncio.Lock()):
            rate.charge(address)
            record = await read()
            try:
                body = await lay_out(record, pacer)
            finally:
                rate.spend(address, len(record.entries) // _ENTRIES_A_REQUEST)
                await pacer.empty(record.entries)
            rate.spend(address, len(body) // _BYTES_A_REQUEST)
        return body

    async def stored(request: Request) -> Record:
        viewer = None
        with suppress(Unauthorized):  # A record needs no token, so a stale one is no bar.
            viewer = await site.viewer(request)
        await site.vouch(request, viewer)
        with site.visiting(request) as code, site.lobby.in_time():
            await site.lobby.access.check_record(viewer, code)
            return await site.lobby.rooms.record(code)

    async def upload(request: Request, read: Callable[[Request, int], Awaitable[bytes]]) -> bytes:
        site.rates.heavy_requests.charge(address_of(request))
        asker = await site.asker(request)
        with site.lobby.in_time():
            await site.lobby.access.check_record(asker, None)
        data = await read(request, limits.RECORD_BYTES)
        site.rates.heavy_requests.charge(address_of(request), len(data) // _BYTES_A_REQUEST)
        return data

    async def get_record(request: Request) -> Reply[Record]:
        """Gives a finished game's record."""
        return Reply(await laid_out(request, partial(stored, request), record_json))

    async def get_replay(request: Request, query: Viewing) -> Reply[Replay]:
        """Gives every position of a finished game."""
        lay_out = partial(frames_of, site.games, viewer=query.layouts)
        return Reply(await laid_out(request, partial(stored, request), lay_out))

    async def replay_record(request: Request, body: Body[Record], query: Viewing) -> Reply[Replay]:
        """Gives every position of the game in a record, and the record as it was read."""
        read = partial(read_upload, await upload(request, bytes_of), site.lobby.services.pacer)
        lay_out = partial(frames_of, site.games, echo=True, viewer=query.layouts)
        return Reply(await laid_out(request, read, lay_out))

    async def reviewed(request: Request, record: Record) -> EventStream[ReviewEvent]:
        address = address_of(request)
        site.rates.heavy_requests.spend(address, len(record.entries) // _ENTRIES_A_REQUEST)
        reviewing = await site.lobby.reviews.of(record, address, site.rates.review_seconds)
        return EventStream(review_events(reviewing, waits_of(request.scope)))

    async def get_review(request: Request) -> EventStream[ReviewEvent]:
        """Reviews a finished game. The stream ends with `review` or `error`."""
        site.rates.heavy_requests.charge(address_of(request))
        return await reviewed(request, await stored(request))

    async def review_record(request: Request, body: Body[Record]) -> EventStream[ReviewEvent]:
        """Reviews the game in a record. The stream ends with `review` or `error`."""
        data = await upload(request, bytes_of)
        return await reviewed(request, await read_upload(data, site.lobby.services.pacer))

    async def play_on(request: Request, body: Body[PlayOn]) -> Created[RoomState]:
        """Makes a room that starts from the position after one of a record's entries."""
        host, pacer = await site.player(request), site.lobby.services.pacer
        data = await upload(request, body_of)
        await pacer.turn()
        try:
            asked = msgspec.json.decode(data, type=PlayOn)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise BadRequest(f"That is not a record and a `seq`: {error}") from None
        played = await read_upload(bytes(asked.record), pacer)
        with site.lobby.in_time():
            await site.lobby.access.check_new_room(host, "play_on", played.game, None)
        creation = await plan_play_on(played, asked.seq, site.games, host, pacer)
        site.rates.new_rooms.charge(address_of(request))
        with site.lobby.in_time():
            code = await site.lobby.maker.make_as_planned(creation)
            return Created(await site.new_rooms_state(request, code, host))

    of_room = [NotCompleted, TooLarge]
    of_file = [BadRecord, NoSuchGame, GameError, RateLimited]
    return [
        Operation("GET", "/api/rooms/{room}/record", get_record, token="optional", refuses=[NotCompleted]),
        Operation("GET", "/api/rooms/{room}/replay", get_replay, token="optional", refuses=of_room),
        Operation("GET", "/api/rooms/{room}/review", get_review, token="optional", refuses=of_room),
        Operation("POST", "/api/reviews", review_record, token="optional", refuses=[*of_file, Forbidden]),
        Operation("POST", "/api/replays", replay_record, token="optional", refuses=of_file),
        Operation("POST", "/api/replays/play-on", play_on, token="needed", refuses=of_file),
    ]
