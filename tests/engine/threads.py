"""Threads that switch often enough for a missing lock to show."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor


def race(count, work):
    """Runs `work(n)` in so many threads, released together, and returns their results."""
    gate = threading.Barrier(count)

    def run(n):
        gate.wait()
        return work(n)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(run, range(count)))
    finally:
        sys.setswitchinterval(usual)
