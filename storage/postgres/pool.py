"""A few connections, and the queue of transactions that wait for them.

A server has one connection at a time, so it cannot fill the pool. Its jobs that wait together
share one transaction, and with it the round trips to begin, lock and commit.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Self

import psycopg

from storage.engine.jobs import Job, JobQueue, finish, is_late
from storage.postgres.sessions import Commit, Link
from storage.postgres.transaction import Transaction

# Past 64 savepoints in one transaction, PostgreSQL slows every other down.
_MOST_JOBS = 60
_BATCH_SECONDS = 0.1
_CLOSING_SECONDS = 1.0
_HOSTS_LOCK = 0


class Pool(JobQueue):
    """Runs queued transactions on `size` threads. A connection is made when first needed."""

    def __init__(
        self,
        url: str,
        version: int,
        size: int,
        *,
        writes: bool,
        claim_key: Callable[[], int | None] = lambda: None,
    ) -> None:
        super().__init__()
        self._writes = writes
        self._links = [Link(url, version, writes=writes, claim_key=claim_key) for _ in range(size)]
        self._idle = list(self._links)
        self._threads: ThreadPoolExecutor | None = None

    async def __aenter__(self) -> Self:
        self._threads = ThreadPoolExecutor(len(self._idle), "postgres")
        return self

    async def __aexit__(self, *_: object) -> None:
        threads, self._threads = self._threads, None
        assert threads
        ending = asyncio.create_task(asyncio.to_thread(threads.shutdown))
        while not (await asyncio.wait([ending], timeout=_CLOSING_SECONDS))[0]:
            self.cut()
        for link in self._links:
            link.close()

    def cut(self) -> None:
        """End every wait for a server that says nothing."""
        for link in self._links:
            link.cut()

    @property
    def is_open(self) -> bool:
        return self._threads is not None

    def _call_a_thread(self) -> None:
        assert self._threads
        self._threads.submit(self._serve)

    def _serve(self) -> None:
        # Until none is left, as threads that came for a busy server's jobs have gone again.
        while first := self._waiting.take(hold=True):
            began, link = time.perf_counter(), self._idle.pop()
            try:
                self._run(link, first)
            finally:
                self._idle.append(link)
                self._waiting.count(first.server, time.perf_counter() - began)
                self._waiting.release(first.server)

    def _run(self, link: Link, first: Job) -> None:
        if is_late(first):
            return
        jobs, server = [first], first.server
        # Only those that wait now: a later one must see what was committed before it came.
        waiting = self._waiting.line(server)[: _MOST_JOBS - 1]
        others = (job for job in waiting if self._waiting.leave(server, job) and not is_late(job))
        commit = Commit()
        first.abandon = partial(link.abandon, commit)
        try:
            with link.writing(_lock_of(server), commit) if self._writes else link.reading() as db:
                end = time.perf_counter() + _BATCH_SECONDS
                for job in jobs:
                    _run_one(db, job)
                    if time.perf_counter() < end and (following := next(others, None)):
                        following.abandon = first.abandon
                        jobs.append(following)
                if not self._writes:
                    # A read need not wait for its transaction to end.
                    finish(jobs)
                    jobs = []
        except Exception as error:
            for job in jobs:
                job.error = error
        if jobs:
            finish(jobs)


def _run_one(db: Transaction, job: Job) -> None:
    db.save()
    try:
        job.result = job.work(db)
    except psycopg.Error:
        # It may be that of an earlier job's statement, so it ends them all.
        raise
    except Exception as error:
        job.error = error
        db.undo()


def _lock_of(server: Hashable) -> int:
    return server if isinstance(server, int) else _HOSTS_LOCK
