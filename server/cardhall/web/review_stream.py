"""A review as server-sent events: its progress, and then the review or an error."""

from collections.abc import AsyncIterator

import anyio
from starlette.responses import Response, StreamingResponse

from cardhall.engine import Refusal
from cardhall.lobby.reviews import Reviewing
from cardhall.protocol.encodings import JSON
from cardhall.protocol.reviews import Progress, Review

_SILENCE_S = 15
"""A proxy would cut a stream that waits its turn in silence."""


def review_stream(reviewing: Reviewing) -> Response:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(_events(reviewing), headers=headers, media_type="text/event-stream")


async def _events(reviewing: Reviewing) -> AsyncIterator[bytes]:
    while True:
        match news := reviewing.news:
            case Review():
                yield _event("review", news)
                return
            case Refusal():
                yield _event("error", {"error": news.error})
                return
            case Progress():
                yield _event("progress", news)
            case None:
                yield _event("waiting", {})
        with anyio.move_on_after(_SILENCE_S):
            await reviewing.changed_from(news)


def _event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), JSON.encode(data))
