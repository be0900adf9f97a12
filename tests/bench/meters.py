"""What Linux says that a process has used."""

import os
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path


def _stat(pid):
    """The fields after the program's name."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()


def cpu_seconds(pid):
    """User and system time over all threads: to the nanosecond, or failing that in ticks of 10 ms."""
    try:
        return time.clock_gettime(~pid << 3 | 2)  # The id that clock_getcpuclockid(3) gives.
    except OSError:
        fields = _stat(pid)
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def parent_of(pid):
    return int(_stat(pid)[1])


def family_cpu_seconds(pid):
    """With its children, living and ended."""
    fields = _stat(pid)
    total = cpu_seconds(pid) + (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
    for other in (int(folder.name) for folder in Path("/proc").glob("[0-9]*")):
        with suppress(OSError):
            if parent_of(other) == pid:
                total += cpu_seconds(other)
    return total


def resident_kib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1024


def sync_time_ms(folder):
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(50):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)
