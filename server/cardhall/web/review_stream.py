"""A review as server-sent events: its progress, and then the review or an error."""

from collections.abc import AsyncIterator
from typing import TypedDict

import anyio
from msgspec import Struct

from cardhall.engine import Refusal
from cardhall.lobby.reviews import Reviewing
from cardhall.protocol.replies import ErrorReply
from cardhall.protocol.reviews import Progress, Review

_SILENCE_S = 15
"""A proxy would cut a stream that waits its turn in silence."""


class Waiting(Struct):
    """Other reviews are ahead of this one."""


class ReviewEvent(TypedDict, total=False):
    waiting: Waiting
    progress: Progress
    review: Review
    error: ErrorReply


async def review_events(reviewing: Reviewing) -> AsyncIterator[ReviewEvent]:
    while True:
        match news := reviewing.news:
            case Review():
                yield {"review": news}
                return
            case Refusal():
                yield {"error": ErrorReply(news.error)}
                return
            case Progress():
                yield {"progress": news}
            case None:
                yield {"waiting": Waiting()}
        with anyio.move_on_after(_SILENCE_S):
            await reviewing.changed_from(news)
