"""How the rest of the server reaches a room, whichever process has it."""

import asyncio
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

from cardhall.engine.record_files import Record
from cardhall.protocol.errors import NoSuchRoom
from cardhall.protocol.messages import Result
from cardhall.rooms.audience import Listener
from cardhall.rooms.requests import Request
from cardhall.rooms.room import Room
from cardhall.rooms.services import CODE_LENGTH


class Rooms(Protocol):
    @property
    def loaded(self) -> Mapping[str, Room]:
        """The rooms in this process."""

    def running(self) -> AbstractAsyncContextManager[None]: ...

    async def send(self, code: str, request: Request) -> None:
        """Returns once it is queued. The answer goes to the request's sender."""

    def offer(self, code: str, request: Request) -> bool:
        """Sends it if that needs no waiting."""

    async def subscribe(self, code: str, listener: Listener, since: int | None) -> None:
        """A negative `since` counts back from the latest event."""

    def unsubscribe(self, code: str, listener: Listener) -> None: ...

    async def state_json(self, code: str, player: str | None) -> bytes: ...

    async def record(self, code: str) -> Record: ...

    async def hint(self, code: str, player: str) -> Mapping[str, Any]: ...

    async def wake(self, code: str, command: dict[str, Any] | None = None) -> None:
        """Loads it as no visitor would, to do what is due or a command of the server's, and sleep again."""

    async def order(self, code: str, command: dict[str, Any]) -> None:
        """Gives it a command of the server's, whichever process has it. The command may arrive twice."""

    def unload_idle(self, idle_ms: float = -1) -> None: ...


def room_code(text: str) -> str:
    """The code as it is stored, from one in any letter case."""
    if len(text) != CODE_LENGTH or not (text.isascii() and text.isalnum()):
        raise NoSuchRoom(f"There is no such room: a code is {CODE_LENGTH} letters and digits.")
    return text.upper()


class OneAnswer:
    """The sender of a single command, as over HTTP."""

    def __init__(self) -> None:
        self.halted = False
        self.result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()

    def answer(self, result: Result) -> None:
        if not self.result.done():
            self.result.set_result(result)
