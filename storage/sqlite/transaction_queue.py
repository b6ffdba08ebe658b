"""One connection to SQLite, and the queue of transactions that wait for it.

Those that are waiting together share one commit, each inside its own savepoint, so fifty
players who click at once wait for the disk once. None returns before that commit is done.
Servers take turns, and a commit takes in no more jobs once it has had its share of time.
"""

import math
import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar, cast

import aiosqlite

from storage.engine.errors import StorageTrouble
from storage.engine.jobs import Job, JobQueue, finish, is_late
from storage.sqlite.health import HarmWatch, is_damage

T = TypeVar("T")

BATCH_SECONDS = 0.01
"""How long a commit goes on taking in jobs."""

_MOST_JOBS = 128

_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class TransactionQueue(JobQueue, aiosqlite.Connection):
    """A connection that runs queued transactions on its thread, several to one commit.

    `begin` starts each transaction. What it raises, or any harm that `watch` finds, fails all of
    its jobs. Reads share none, since each must see what was committed before it came.
    """

    def __init__(
        self,
        connect: Callable[[], sqlite3.Connection],
        begin: Callable[[sqlite3.Connection], object],
        watch: HarmWatch,
        *,
        writes: bool,
    ) -> None:
        JobQueue.__init__(self)
        aiosqlite.Connection.__init__(self, connect, iter_chunk_size=64)
        self._begin, self._watch, self._writes = begin, watch, writes

    @property
    def is_open(self) -> bool:
        return bool(self._running and self._connection)

    def _call_a_thread(self) -> None:
        self._tx.put_nowait((None, self._round))

    async def between_transactions(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run what SQLite allows in no transaction, such as a checkpoint."""
        if not self.is_open:
            raise StorageTrouble("the database is closed")
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]

    def _next(self, within: float = math.inf) -> Job | None:
        while (job := self._waiting.take(within)) and is_late(job):
            pass
        return job

    def _round(self) -> None:
        if not (first := self._next()):
            return
        jobs = [first]
        try:
            with self._conn as db:
                self._begin(db)
                self._run_batch(db, jobs)
                if self._writes:
                    # Last, or a commit to a file that went meanwhile would be confirmed.
                    self._watch.look()
        except Exception as error:
            for job in jobs:
                is_passing = _is_passing(error)
                job.error = StorageTrouble(str(error)) if is_passing else self._watch.judged(error)
        finish(jobs)

    def _run_batch(self, db: sqlite3.Connection, jobs: list[Job]) -> None:
        """Run the one job given, then add and run others for as long as there is time."""
        began = ended = time.perf_counter()
        # No more than wait now, or a finished job would wait for those that came after it.
        most = min(_MOST_JOBS, 1 + len(self._waiting)) if self._writes else 1
        for job in jobs:
            try:
                if job is jobs[0]:
                    # It needs no savepoint: if it fails, there is nothing else to save.
                    job.result = job.work(db)
                else:
                    _run_in_savepoint(db, job)
            finally:
                started, ended = ended, time.perf_counter()
                self._waiting.count(job.server, ended - started)
            room = len(jobs) < most and ended - began < BATCH_SECONDS
            # Skip a server whose last job was slow: finished jobs wait for this commit.
            if room and (following := self._next(within=BATCH_SECONDS)):
                jobs.append(following)


def _run_in_savepoint(db: sqlite3.Connection, job: Job) -> None:
    db.execute("SAVEPOINT job")
    try:
        job.result = job.work(db)
    except Exception as error:
        # A full disk can end the whole transaction, and the others' work with it.
        if _is_passing(error) or is_damage(error) or not db.in_transaction:
            raise
        job.error = error
        db.execute("ROLLBACK TO job")
    db.execute("RELEASE job")


def _is_passing(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS
