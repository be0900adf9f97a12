"""The real journal, SQL and group commit included, on a database in memory and with no thread."""

import asyncio
import json
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager

from cardhall.storage import Journal, SqliteJournal, StorageError
from cardhall.storage.group_commit import GroupCommit
from cardhall.storage.sqlite.file import IN_MEMORY, SqliteFile


def attempt(job, *args):
    """The job's result or its failure, as the real worker reports it."""
    try:
        return job(*args)
    except (StorageError, sqlite3.Error) as error:
        return error if isinstance(error, StorageError) else StorageError(str(error))


class Disk:
    """What outlives a crash. `stored` is the checks' own copy of each room's entries."""

    def __init__(self, weather):
        self.file = SqliteFile(IN_MEMORY)
        self.stored = defaultdict(list)
        self.reported = set()
        """The rooms that `on_finished` has heard of."""
        self.failing_until = 0
        self._weather = weather

    def commit(self, appends):
        conflicts = self.file.commit(appends)
        self.file.tidy()
        for writes, conflict in zip(appends, conflicts, strict=True):
            for write in () if conflict else writes:
                self.stored[write.room].append(write.entry)
                self._weather.note(f"disk {write.room}", write.entry.decode(errors="replace"))
        return conflicts

    def tournament_log(self):
        return [
            json.loads(entry)
            for (entry,) in self.file.query("SELECT entry FROM tournament_entries ORDER BY seq")
        ]

    def entries(self, room):
        return [json.loads(entry) for entry in self.stored[room]]


class SimulatedJournal(SqliteJournal):
    """One process's way to the disk. It is its own worker: jobs run one at a time, in order."""

    def __init__(self, disk, weather, before_commit=lambda: None):
        super().__init__(IN_MEMORY)
        self.cut_off = False
        """Its process has died, so nothing more reaches the disk."""
        self._disk = disk
        self._weather = weather
        self._before_commit = before_commit
        self._free_at = 0

    @asynccontextmanager
    async def running(self):
        self._run, self._file = self.run, self._disk.file
        self._commits = GroupCommit(self._commit)
        async with self._commits.running():
            yield

    async def on_finished(self, room, record):
        """Slow enough for a crash to cut it short."""
        await asyncio.sleep(0.5)
        if not self.cut_off:
            self._disk.reported.add(room)

    async def probe(self):
        """A database in memory has no pages to check."""
        await Journal.probe(self)

    def run(self, job, *args):
        loop, weather = asyncio.get_running_loop(), self._weather
        answer = loop.create_future()
        start = max(loop.time(), self._free_at) + self._delay_s()
        self._free_at = start + self._delay_s()
        outcome = StorageError("The simulated disk failed.")

        def work():
            nonlocal outcome
            if self.cut_off or loop.time() < self._disk.failing_until:
                return
            if not weather.strikes("journal fails before"):
                done = attempt(job, *args)
                if not weather.strikes("journal fails after"):
                    outcome = done

        def report():
            if not answer.done():
                (answer.set_exception if isinstance(outcome, StorageError) else answer.set_result)(outcome)

        loop.call_at(start, work)
        loop.call_at(self._free_at, report)
        return answer

    def _commit(self, appends):
        self._before_commit()
        return self.run(self._disk.commit, appends)

    def _delay_s(self):
        stalls = not self.cut_off and self._weather.strikes("journal stalls")
        return self._weather.rng.uniform(0.0001, 3 if stalls else 0.004)
