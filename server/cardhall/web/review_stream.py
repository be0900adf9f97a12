"""A review as server-sent events: its progress, and then the review or an error."""

from collections.abc import AsyncIterator
from typing import TypedDict

from msgspec import Struct

from cardhall.engine import Refusal
from cardhall.lobby.reviews import Reviewing
from cardhall.protocol.errors import Unavailable
from cardhall.protocol.replies import ErrorReply
from cardhall.protocol.reviews import Progress, Review
from cardhall.web.long_polls import Waits

_SILENCE_S = 15
"""A proxy would cut a stream that waits its turn in silence."""


class Waiting(Struct):
    """Other reviews are ahead of this one."""


class ReviewEvent(TypedDict, total=False):
    waiting: Waiting
    progress: Progress
    review: Review
    error: ErrorReply


async def review_events(reviewing: Reviewing, waits: Waits) -> AsyncIterator[ReviewEvent]:
    while not waits.ended:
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
        with waits.up_to(_SILENCE_S):
            await reviewing.changed_from(news)
    yield {"error": ErrorReply(Unavailable("The server is shutting down.").error)}
