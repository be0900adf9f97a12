"""Worker processes for whatever thinks too long for the event loop: searching bots, and hints."""

import logging
import os
import pickle
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from cardhall.bots.worker import HEADER, Task, address_of
from cardhall.engine import AnyRules, Refusal, SeatState

_LONGEST_WAIT_S = 2
_LONGEST_THOUGHT_S = 20

log = logging.getLogger("cardhall")


class ThinkingPool:
    """Workers start on first use and run at a lower priority, so rooms get the core first."""

    def __init__(self, size: int | None = None) -> None:
        self.size = max(1, min(8, (os.cpu_count() or 2) - 1)) if size is None else size
        self._slots = anyio.Semaphore(self.size)
        self._idle: list[Process] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            while self._idle:
                await _dismiss(self._idle.pop())

    async def move(self, rules: AnyRules, seen: SeatState, seed: int) -> dict[str, Any] | None:
        """The hard bot's move. Raises `unavailable` if the pool is busy or the worker fails."""
        move: dict[str, Any] | None = await self._ask(Task(address_of(rules), seen, seed))
        return move

    async def hint(self, rules: AnyRules, seen: SeatState) -> Mapping[str, Any]:
        hint: Mapping[str, Any] = await self._ask(Task(address_of(rules), seen, seed=None))
        return hint

    async def _ask(self, task: Task) -> Any:
        with anyio.move_on_after(_LONGEST_WAIT_S) as waiting:
            await self._slots.acquire()
        if waiting.cancelled_caught:
            raise Refusal("unavailable", "The server is busy thinking for other tables. Try again.")
        try:
            answer = await self._run(task)
        except (OSError, anyio.IncompleteRead, anyio.BrokenResourceError, anyio.ClosedResourceError) as error:
            answer = error
        finally:
            self._slots.release()
        if isinstance(answer, Refusal):
            raise answer
        if isinstance(answer, Exception):
            log.error("A worker failed to think about %s: %r", task.seen["game"], answer)
            raise Refusal("unavailable", "The server failed to think that through. Try again.")
        return answer

    async def _run(self, task: Task) -> Any:
        worker = self._idle.pop() if self._idle else await _hire()
        try:
            assert worker.stdin and worker.stdout
            question, replies = pickle.dumps(task), BufferedByteReceiveStream(worker.stdout)
            with anyio.fail_after(_LONGEST_THOUGHT_S):
                await worker.stdin.send(HEADER.pack(len(question)) + question)
                (size,) = HEADER.unpack(await replies.receive_exactly(HEADER.size))
                answer = pickle.loads(await replies.receive_exactly(size))
        except BaseException:
            await _dismiss(worker)
            raise
        self._idle.append(worker)
        return answer


async def _hire() -> Process:
    # Not multiprocessing or anyio.to_process: both run an embedder's main module again in each worker.
    return await anyio.open_process(
        [sys.executable, "-P", "-c", "from cardhall.bots.worker import serve; serve()"],
        stderr=None,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )


async def _dismiss(worker: Process) -> None:
    with anyio.CancelScope(shield=True):
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.aclose()
