"""A room's one bounded queue."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Mailbox(Generic[T]):
    """First come, first served, also among senders who had to wait for space."""

    __slots__ = ("_capacity", "_loop", "_reader", "_waiting", "items")

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self.items: deque[T] = deque()
        self._waiting: list[tuple[T, asyncio.Future[None]]] = []
        self._reader: asyncio.Future[None] | None = None
        self._loop = asyncio.get_running_loop()

    @property
    def idle(self) -> bool:
        """Its reader has dealt with everything, and waits for more."""
        return self._reader is not None and not self._reader.done()

    def offer(self, item: T) -> bool:
        """Takes the item if there is space."""
        if len(self.items) >= self._capacity or self._waiting:
            return False
        self.put_own(item)
        return True

    def line_up(self, item: T) -> asyncio.Future[None] | None:
        """Takes the item, or else gives it a place in line and returns a future of its getting in."""
        if self.offer(item):
            return None
        self._waiting.append((item, self._loop.create_future()))
        return self._waiting[-1][1]

    async def put(self, item: T) -> None:
        if admitted := self.line_up(item):
            try:
                await admitted
            except asyncio.CancelledError:
                self._waiting = [place for place in self._waiting if place[1] is not admitted]
                raise

    def put_own(self, item: T) -> None:
        """For the room's own timers, which are few. They never wait, so a room cannot block on itself."""
        self.items.append(item)
        if (reader := self._reader) is not None:
            self._reader = None
            if not reader.done():
                reader.set_result(None)

    def rouse(self) -> None:
        """Ends the reader's wait for an arrival."""
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    def arrival(self) -> asyncio.Future[None]:
        """For the one reader, when it has no use for any of the `items`."""
        self._reader = self._loop.create_future()
        return self._reader

    def take(self) -> T:
        item = self.items.popleft()
        while self._waiting and len(self.items) < self._capacity:
            following, admitted = self._waiting.pop(0)
            if not admitted.done():
                self.items.append(following)
                admitted.set_result(None)
        return item
