"""Transactions that wait for a connection, each until its turn or the end of its patience.

A transaction is a plain function that runs whole on a connection's thread. It cannot await,
so it never holds a lock across a call to Discord, and cancelling its caller cannot leave
half of it behind. It also costs one trip between threads, not one for each statement.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from storage.errors import StorageTrouble
from storage.sql import Connection
from storage.turns import Turns

T = TypeVar("T")

_TOO_BUSY = "too many requests are waiting"


@dataclass(slots=True, eq=False)
class Job:
    """One transaction's work, and what came of it."""

    work: Callable[[Connection], Any]
    server: Hashable
    deadline: float
    done: asyncio.Future[None]
    result: Any = None
    error: Exception | None = None


class JobQueue(ABC):
    """The waiting jobs. Each engine has its own way to run them."""

    def __init__(self) -> None:
        self._waiting: Turns[Job] = Turns()

    @property
    @abstractmethod
    def _is_open(self) -> bool: ...

    @abstractmethod
    def _call_a_thread(self) -> None:
        """Have a thread look for waiting jobs."""

    async def transact(
        self, work: Callable[[Connection], T], patience: float, server: Hashable = None
    ) -> T:
        """Run `work` in `server`'s turn, unless that has not come within `patience` seconds."""
        if not self._is_open:
            raise StorageTrouble("the database is closed")
        loop = asyncio.get_running_loop()
        # Not monotonic(): a simulated server moves that clock in one thread only.
        job = Job(work, server, time.perf_counter() + patience, loop.create_future())
        self._waiting.join(server, job)
        # Once for each job, so there is always a thread to come for a job that still waits.
        self._call_a_thread()
        # On the loop, since the connection's thread may be busy for longer than this.
        timer = loop.call_later(patience, self._give_up, job)
        try:
            await job.done
        finally:
            timer.cancel()
        if job.error:
            raise job.error
        return cast(T, job.result)

    def _give_up(self, job: Job) -> None:
        # A simulated clock rings early.
        if time.perf_counter() > job.deadline - 0.05 and self._waiting.leave(job.server, job):
            job.error = StorageTrouble(_TOO_BUSY)
            _wake([job])


def is_late(job: Job) -> bool:
    """Whether the job's patience has run out, in which case its caller is told."""
    if late := time.perf_counter() > job.deadline:
        job.error = StorageTrouble(_TOO_BUSY)
        finish([job])
    return late


def finish(jobs: list[Job]) -> None:
    """Hand the jobs back to their callers, from any thread."""
    jobs[0].done.get_loop().call_soon_threadsafe(_wake, jobs)


def _wake(jobs: list[Job]) -> None:
    for job in jobs:
        if not job.done.done():
            job.done.set_result(None)
