"""Calling a bot's function so that nothing it does can hold up the caller's event loop."""

import asyncio
import ctypes
import inspect
import sys
import threading
import traceback
from collections.abc import Awaitable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

import msgspec

from cardhall.client.bot.faults import Fault, place_in, raised, refused
from cardhall.client.bot.loading import BotFunction
from cardhall.client.session import Json

MOVE_TIMEOUT_S = 10.0


class Choice(NamedTuple):
    move: Any
    place: str
    """The line that returned it."""


class _TimeIsUp(BaseException):
    """Raised inside a function that has stalled, so that an endless loop does not go on taking a core."""


class SideLoop:
    """An event loop in a thread of its own, for async bots that may forget not to block."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self._run, name="bot loop", daemon=True).start()

    def _run(self) -> None:
        while True:
            with suppress(_TimeIsUp, SystemExit):
                self.loop.run_forever()


async def think(
    function: BotFunction, state: Json, timeout_s: float, side_loop: SideLoop | None = None
) -> Choice:
    """The function's move as plain data, or a `Fault`. It is given a copy of the state, to spoil at will."""
    call = _Call(side_loop.loop if side_loop else asyncio.get_running_loop())
    threading.Thread(target=call.run, args=(function, _copy(state)), name="bot", daemon=True).start()
    answer = asyncio.wrap_future(call.answer)
    try:
        await asyncio.wait([answer], timeout=timeout_s)
        if not answer.done():
            raise Fault("stalled", f"was still thinking after {timeout_s:g} s", call.place())
    finally:
        if not answer.done():
            call.interrupt()
    move, error = answer.result()
    if error is not None:
        raise raised(error) from error
    try:
        return Choice(_copy(move), call.place())
    except (TypeError, ValueError, RecursionError) as error:
        raise refused(move, f"it is not JSON: {error}", call.place()) from None


def _copy(data: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(data))


class _Call:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.answer: Future[tuple[Any, BaseException | None]] = Future()
        self._loop = loop
        self._thread = 0
        self._frame: FrameType | None = None
        self._awaited: Any = None
        self._task: Future[None] | None = None

    def run(self, function: BotFunction, state: Json) -> None:
        with suppress(_TimeIsUp):
            self._thread = threading.get_ident()
            try:
                sys.setprofile(self._keep_first_frame)
                result = function(state)
                sys.setprofile(None)
            except BaseException as error:
                self.answer.set_result((None, error))
                return
            if inspect.isawaitable(result):
                self._awaited, self._frame = result, getattr(result, "cr_frame", None)
                self._task = asyncio.run_coroutine_threadsafe(self._finish(result), self._loop)
            else:
                self.answer.set_result((result, None))

    def place(self) -> str:
        """Where the function is now, or where it returned."""
        if self._is_running() and (frame := sys._current_frames().get(self._thread)):
            return place_in(traceback.extract_stack(frame))
        frames = list(self._suspended_frames()) or ([self._frame] if self._frame else [])
        return place_in(traceback.StackSummary.extract((frame, frame.f_lineno) for frame in frames))

    def interrupt(self) -> None:
        if self._is_running() and hasattr(ctypes, "pythonapi"):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread), ctypes.py_object(_TimeIsUp)
            )
        if self._task:
            self._task.cancel()

    async def _finish(self, awaited: Awaitable[Any]) -> None:
        self._thread = threading.get_ident()
        try:
            self.answer.set_result((await awaited, None))
        except BaseException as error:
            if not self.answer.done():
                self.answer.set_result((None, error))

    def _is_running(self) -> bool:
        return not self.answer.done() and (
            self._awaited is None or getattr(self._awaited, "cr_running", False)
        )

    def _suspended_frames(self) -> Iterator[FrameType]:
        awaited = self._awaited
        while frame := getattr(awaited, "cr_frame", None):
            yield frame
            awaited = awaited.cr_await

    def _keep_first_frame(self, frame: FrameType, event: str, _: object) -> None:
        # A frame that outlives its call still knows the line that returned. One look costs the bot nothing.
        if event == "call":
            self._frame = frame
            sys.setprofile(None)
