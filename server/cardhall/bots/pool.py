"""Worker processes for whatever thinks too long for the event loop: searching bots, hints and reviews."""

import logging
import math
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from cardhall.bots.worker import HEADER, HintWanted, MoveWanted, Task, address_of
from cardhall.engine import AnyRules, Refusal, SeatState
from cardhall.engine.record_files import Record
from cardhall.protocol.errors import Unavailable
from cardhall.protocol.messages import Level
from cardhall.protocol.reviews import Progress, Review


class Patience(NamedTuple):
    """Seconds for a worker to come free, and then for each word from it."""

    wait: float
    thought: float


# A bot has a quick move to fall back on, and a table is waiting. A hint has neither.
FOR_A_MOVE = Patience(wait=1, thought=8)
FOR_A_HINT = Patience(wait=2, thought=20)
FOR_A_REVIEW = Patience(wait=math.inf, thought=30)
_LONGEST_START_S = 30

log = logging.getLogger("cardhall")


class ThinkingPool:
    """Workers start on first use and run at a lower priority, so rooms get the core first."""

    def __init__(self, size: int | None = None, patience: Patience = FOR_A_MOVE, niceness: int = 5) -> None:
        self.size = max(1, min(8, usable_cores() - 1)) if size is None else size
        self._patience = patience
        self._niceness = niceness
        self._slots = anyio.Semaphore(self.size)
        self._idle: list[Process] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            while self._idle:
                await _dismiss(self._idle.pop())

    async def move(self, rules: AnyRules, level: Level, seen: SeatState, seed: int) -> dict[str, Any] | None:
        """Raises `unavailable` if the pool is busy or the worker fails."""
        task = Task(address_of(rules), MoveWanted(level, seen, seed))
        move: dict[str, Any] | None = await self._ask(task, self._patience)
        return move

    async def hint(self, rules: AnyRules, seen: SeatState) -> Mapping[str, Any]:
        hint: Mapping[str, Any] = await self._ask(Task(address_of(rules), HintWanted(seen)), FOR_A_HINT)
        return hint

    async def review(self, rules: AnyRules, record: Record, tell: Callable[[Progress], None]) -> Review:
        review: Review = await self._ask(Task(address_of(rules), record), FOR_A_REVIEW, tell)
        return review

    async def _ask(
        self, task: Task, patience: Patience, tell: Callable[[Progress], None] | None = None
    ) -> Any:
        with anyio.move_on_after(patience.wait) as waiting:
            await self._slots.acquire()
        if waiting.cancelled_caught:
            raise Unavailable("The server is busy thinking for other tables. Try again.")
        try:
            answer = await self._run(task, patience.thought, tell)
        except Exception as error:  # Whatever it is, it must not reach the tasks that run the rooms.
            answer = error
        finally:
            self._slots.release()
        if isinstance(answer, Refusal):
            raise answer
        if isinstance(answer, Exception):
            log.error("A worker failed to think about %s: %r", task.rules.name, answer)
            raise Unavailable("The server failed to think that through. Try again.")
        return answer

    async def _run(self, task: Task, seconds: float, tell: Callable[[Progress], None] | None) -> Any:
        worker = await self._living_worker()
        try:
            assert worker.stdin
            question = pickle.dumps(task)
            with anyio.fail_after(seconds) as waiting:
                await worker.stdin.send(HEADER.pack(len(question)) + question)
                replies = _replies_of(worker)
                while isinstance(answer := await _read(replies), Progress) and tell:
                    tell(answer)
                    waiting.deadline = anyio.current_time() + seconds
        except BaseException:
            await _dismiss(worker)
            raise
        self._idle.append(worker)
        return answer

    async def _living_worker(self) -> Process:
        while self._idle:
            if (worker := self._idle.pop()).returncode is None:
                return worker
            await _dismiss(worker)
        return await _hire(self._niceness)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _replies_of(worker: Process) -> BufferedByteReceiveStream:
    assert worker.stdout
    return BufferedByteReceiveStream(worker.stdout)


async def _read(replies: BufferedByteReceiveStream) -> Any:
    (size,) = HEADER.unpack(await replies.receive_exactly(HEADER.size))
    return pickle.loads(await replies.receive_exactly(size))


async def _hire(niceness: int) -> Process:
    # Not multiprocessing or anyio.to_process: both run an embedder's main module again in each worker.
    worker = await anyio.open_process(
        [sys.executable, "-P", "-c", f"from cardhall.bots.worker import serve; serve({niceness})"],
        stderr=None,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    try:
        with anyio.fail_after(_LONGEST_START_S):
            await _read(_replies_of(worker))  # A greeting, so that a slow start is not taken for a hung bot.
    except BaseException:
        await _dismiss(worker)
        raise
    return worker


async def _dismiss(worker: Process) -> None:
    with anyio.CancelScope(shield=True):
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.aclose()
