"""The kinds of reply. A handler's return type names one, so mypy checks what the API's description says."""

from collections.abc import AsyncIterator, Mapping
from typing import ClassVar, Generic, TypeVar

from starlette.responses import Response, StreamingResponse

from cardhall.protocol.encodings import JSON

T = TypeVar("T")


class Reply(Response, Generic[T]):
    """JSON. Bytes are a `T` that is already encoded."""

    status: ClassVar[int] = 200
    media_type = "application/json"

    def __init__(self, content: T | bytes, headers: Mapping[str, str] | None = None) -> None:
        body = content if isinstance(content, bytes) else JSON.encode(content)
        super().__init__(body, self.status, {"Cache-Control": "no-store", **(headers or {})})


class Created(Reply[T]):
    status = 201


class Accepted(Reply[T]):
    status = 202


class Csv(Response):
    """A file to save. As `Body[Csv]`, it is a file that is sent."""

    media_type = "text/csv"

    def __init__(self, text: str | bytes, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(text, headers={"Content-Disposition": "attachment", **(headers or {})})


class EventStream(StreamingResponse, Generic[T]):
    """Server-sent events. `T` is a TypedDict, with the type of each event's data under the event's name.

    So an event is a dict with one key.
    """

    media_type = "text/event-stream"

    def __init__(self, events: AsyncIterator[T]) -> None:
        super().__init__(_written(events), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})


async def _written(events: AsyncIterator[object]) -> AsyncIterator[bytes]:
    async for event in events:
        assert isinstance(event, dict)
        [(name, data)] = event.items()
        yield b"event: %s\ndata: %s\n\n" % (name.encode(), JSON.encode(data))
