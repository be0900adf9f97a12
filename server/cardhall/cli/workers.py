"""`--workers`: several nodes on one machine, sharing a port."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore

from cardhall.cli.output import fail

Work = Callable[[Callable[[], None]], None]
"""Serves until SIGTERM, and calls its argument once it is ready. It must be possible to pickle it."""

_GLANCE_S = 0.1
_RESTART_AFTER_S = 1

log = logging.getLogger("cardhall")


def supervise(count: int, work: Work, on_ready: Callable[[], None]) -> None:
    """Keeps so many workers running until this process is told to stop."""
    context = multiprocessing.get_context("spawn")
    ready, stopping = context.Semaphore(0), threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())

    def hire() -> BaseProcess:
        worker = context.Process(target=_work, args=(work, ready))
        worker.start()
        return worker

    workers = [hire() for _ in range(count)]
    try:
        for _ in workers:
            while not ready.acquire(timeout=_GLANCE_S):
                if stopping.is_set():
                    return
                if not all(worker.is_alive() for worker in workers):
                    fail("A worker could not start, for the reason above.")
        on_ready()
        while not stopping.is_set():
            wait([worker.sentinel for worker in workers], _GLANCE_S)
            for place, worker in enumerate(workers):
                if not worker.is_alive() and not stopping.is_set():
                    log.error("Worker %s ended with status %s, and is replaced.", worker.pid, worker.exitcode)
                    time.sleep(_RESTART_AFTER_S)
                    workers[place] = hire()
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(work: Work, ready: Semaphore) -> None:
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    work(ready.release)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
