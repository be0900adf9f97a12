"""uvicorn's HTTP protocol, with bounds on a request's line and headers.

uvicorn waits for them for ever and keeps them whatever their size, before any of our limits can apply.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from cardhall.protocol import limits
from cardhall.web.long_polls import waits_of


class BoundedHeads(HttpToolsProtocol):
    """For uvicorn's `http=` setting."""

    _head_timer: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0
    """None while a body is being read."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def data_received(self, data: bytes) -> None:
        # Any byte cancels uvicorn's keep-alive timer, so ours takes over.
        if self.cycle is None or self.cycle.response_complete:
            self._start_waiting()
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > limits.HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's line and headers are too large.")

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        self.parser = None  # type: ignore[assignment]  # It refers back to this, which is now done with.

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._end_long_poll()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        self._end_long_poll()
        super().shutdown()

    def _end_long_poll(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            waits_of(self.cycle.scope).end()

    def _start_waiting(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(limits.HEAD_S, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None
