"""The HTTP routes behind the replay viewer."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardhall.engine.record_files import Record
from cardhall.lobby.replays import Viewer, frames_of, plan_play_on, read_upload, record_json
from cardhall.pacer import Pacer
from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, Unauthorized
from cardhall.protocol.messages import Count
from cardhall.web.addresses import address_of
from cardhall.web.http import body_of, bytes_of, reply
from cardhall.web.review_stream import review_stream
from cardhall.web.site import Site

LayOut = Callable[[Record, Pacer], Awaitable[bytes]]

_BYTES_A_REQUEST = 128 * limits.KIB
_ENTRIES_A_REQUEST = 1000
"""A longer record or replay counts as several heavy requests."""


class PlayOn(Struct, forbid_unknown_fields=True):
    record: Raw
    seq: Count


def _viewer(request: Request) -> Viewer | None:
    try:
        viewer: Viewer | None = msgspec.convert(
            request.query_params.get("layouts"), Count | Literal["spectator"] | None, strict=False
        )
    except msgspec.ValidationError:
        raise BadRequest("`layouts` is a seat's number, or `spectator`.") from None
    return viewer


def replay_routes(site: Site) -> list[Route]:
    busy: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def laid_out(request: Request, read: Callable[[], Awaitable[Record]], lay_out: LayOut) -> Response:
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
        return reply(body)

    async def stored(request: Request) -> Record:
        with suppress(Unauthorized):  # A record is public, so a stale token is no bar.
            await site.vouch(request, await site.viewer(request))
        with site.visiting(request) as code, site.lobby.in_time():
            return await site.lobby.rooms.record(code)

    async def upload(request: Request, read: Callable[[Request, int], Awaitable[bytes]]) -> bytes:
        site.rates.heavy_requests.charge(address_of(request))
        data = await read(request, limits.RECORD_BYTES)
        site.rates.heavy_requests.charge(address_of(request), len(data) // _BYTES_A_REQUEST)
        return data

    async def record(request: Request) -> Response:
        return await laid_out(request, partial(stored, request), record_json)

    async def of_room(request: Request) -> Response:
        return await laid_out(
            request, partial(stored, request), partial(frames_of, site.games, viewer=_viewer(request))
        )

    async def of_file(request: Request) -> Response:
        read = partial(read_upload, await upload(request, bytes_of), site.lobby.services.pacer)
        return await laid_out(
            request, read, partial(frames_of, site.games, echo=True, viewer=_viewer(request))
        )

    async def reviewed(request: Request, record: Record) -> Response:
        address = address_of(request)
        site.rates.heavy_requests.spend(address, len(record.entries) // _ENTRIES_A_REQUEST)
        return review_stream(await site.lobby.reviews.of(record, address, site.rates.review_seconds))

    async def review_of_room(request: Request) -> Response:
        site.rates.heavy_requests.charge(address_of(request))
        return await reviewed(request, await stored(request))

    async def review_of_file(request: Request) -> Response:
        data = await upload(request, bytes_of)
        return await reviewed(request, await read_upload(data, site.lobby.services.pacer))

    async def play_on(request: Request) -> Response:
        host, pacer = await site.player(request), site.lobby.services.pacer
        body = await upload(request, body_of)
        await pacer.turn()
        try:
            asked = msgspec.json.decode(body, type=PlayOn)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise BadRequest(f"That is not a record and a `seq`: {error}") from None
        played = await read_upload(bytes(asked.record), pacer)
        creation = await plan_play_on(played, asked.seq, site.games, host, pacer)
        site.rates.new_rooms.charge(address_of(request))
        with site.lobby.in_time():
            code = await site.lobby.maker.make_as_planned(creation)
            return await site.new_rooms_state(request, code, host)

    return [
        Route("/api/rooms/{room}/record", record),
        Route("/api/rooms/{room}/replay", of_room),
        Route("/api/rooms/{room}/review", review_of_room),
        Route("/api/reviews", review_of_file, methods=["POST"]),
        Route("/api/replays", of_file, methods=["POST"]),
        Route("/api/replays/play-on", play_on, methods=["POST"]),
    ]
