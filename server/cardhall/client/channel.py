"""Keeps a session connected: one link after another, with what is unanswered sent again on each."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

import anyio

from cardhall.client.backoff import Backoff
from cardhall.client.errors import ClientError, LinkLost
from cardhall.client.link import Link, OpenLink
from cardhall.client.session import SentCommand, Session
from cardhall.client.tasks import background_tasks
from cardhall.protocol.encodings import Encoding
from cardhall.protocol.errors import Error, Refusal
from cardhall.protocol.reading import read_message

_WELCOME_TIMEOUT_S = 20
_TOO_LARGE = 1009
_FINAL_CLOSES = {
    4401: ("unauthorized", "The server does not know this token."),
    4404: ("no_such_room", "There is no such room."),
}


class Channel:
    def __init__(
        self, url: str, session: Session, encoding: Encoding, open_link: OpenLink, backoff: Backoff
    ) -> None:
        self.session = session
        self.encoding = encoding
        self._url = url
        self._open_link = open_link
        self._backoff = backoff
        self._unsent: deque[SentCommand] = deque()
        self._has_unsent = anyio.Event()
        self._changed = anyio.Event()
        self._failure: Exception | None = None

    def send(self, command: SentCommand) -> None:
        if self._failure is not None:
            raise self._failure
        self.session.unanswered.append(command)
        try:
            # The server may find no id in a frame that it cannot read, and then could not answer it.
            read_message(command.frame, self.encoding)
        except Refusal as refusal:
            self.session.refuse(command, refusal.error)
            self._notify()
        else:
            self._unsent.append(command)
            self._has_unsent.set()

    async def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self._failure is not None:
                raise self._failure
            await self._changed.wait()

    async def run(self) -> None:
        """Runs until cancelled. An error that ends it is raised to those who wait or send."""
        try:
            while True:
                try:
                    await self._use_one_link()
                except LinkLost as loss:
                    await self._recover(loss)
        except (ClientError, Refusal) as failure:
            self._failure = failure
        finally:
            self._failure = self._failure or ClientError("This connection has been closed.")
            self._notify()

    async def _use_one_link(self) -> None:
        hello = self.encoding.encode(self.session.hello())
        async with self._open_link(self._url, self.encoding) as link, background_tasks() as tasks:
            with anyio.move_on_after(_WELCOME_TIMEOUT_S):
                await link.send(hello)
                while not self.session.welcomed:
                    await self._read_frame(link)
            if not self.session.welcomed:
                raise LinkLost(f"no welcome in {_WELCOME_TIMEOUT_S} s")
            self._unsent = deque(self.session.unanswered)
            tasks.start_soon(self._write_frames, link)
            while True:
                await self._read_frame(link)

    async def _read_frame(self, link: Link) -> None:
        answers = self.session.answers
        self.session.receive(self.encoding.decode(await link.receive()))
        # A welcome alone is not progress while commands wait: a server that cannot store still welcomes.
        if self.session.answers > answers or (self.session.welcomed and not self.session.unanswered):
            self._backoff.reset()
        self._notify()

    async def _write_frames(self, link: Link) -> None:
        # The reader reports a lost link, once it has read the answers that did arrive.
        with suppress(LinkLost):
            while True:
                while self._unsent:
                    await link.send(self._unsent.popleft().frame)
                self._has_unsent = anyio.Event()
                await self._has_unsent.wait()

    async def _recover(self, loss: LinkLost) -> None:
        if loss.close_code in _FINAL_CLOSES:
            raise Refusal(*_FINAL_CLOSES[loss.close_code]) from None
        if loss.close_code == _TOO_LARGE and self.session.welcomed and self.session.unanswered:
            # A proxy may allow less than the server does. Resending that frame would never end.
            largest = max(self.session.unanswered, key=lambda command: len(command.frame))
            self.session.refuse(
                largest, Error("too_large", f"A frame of {len(largest.frame)} bytes was cut off.")
            )
            self._notify()
        await self._backoff.wait(str(loss))

    def _notify(self) -> None:
        self._changed.set()
        self._changed = anyio.Event()
