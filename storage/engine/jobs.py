"""Transactions that wait for a connection, each until its turn or the end of its patience.

A transaction is a plain function that runs whole on a connection's thread. It cannot await,
so it never holds a lock across a call to Discord, and cancelling its caller cannot leave
half of it behind. It also costs one trip between threads, not one for each statement.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from storage.engine.errors import StorageTrouble
from storage.engine.sql import Connection
from storage.engine.turns import Turns

T = TypeVar("T")

_TOO_BUSY = "too many requests are waiting"
_SOON = 0.02


@dataclass(frozen=True, slots=True)
class Deadline:
    """When a task must have the outcome of its jobs, unless it has answered its user."""

    task: object
    due: float
    has_answered: Callable[[], bool]


DEADLINE: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


@dataclass(slots=True, eq=False)
class Job:
    """One transaction's work, and what came of it."""

    work: Callable[[Connection], Any]
    server: Hashable
    deadline: float
    done: asyncio.Future[None]
    result: Any = None
    error: Exception | None = None
    due: float | None = None
    """When its caller stops waiting, even if it is running."""
    abandon: Callable[[], StorageTrouble] | None = None
    """Set while it runs, by an engine that can give it up. Returns what to tell its caller."""


class JobQueue(ABC):
    """The waiting jobs. Each engine has its own way to run them."""

    def __init__(self) -> None:
        self._waiting: Turns[Job] = Turns()

    @property
    @abstractmethod
    def is_open(self) -> bool: ...

    @abstractmethod
    def _call_a_thread(self) -> None:
        """Have a thread look for waiting jobs."""

    async def transact(
        self, work: Callable[[Connection], T], patience: float, server: Hashable = None
    ) -> T:
        """Run `work` in `server`'s turn, unless that has not come within `patience` seconds."""
        if not self.is_open:
            raise StorageTrouble("the database is closed")
        loop = asyncio.get_running_loop()
        # Not monotonic(): a simulated server moves that clock in one thread only.
        now, due = time.perf_counter(), _due()
        patience = min(patience, due - now) if due else patience
        job = Job(work, server, now + patience, loop.create_future(), due=due)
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
        if time.perf_counter() < job.deadline - 0.05:
            return
        if self._waiting.leave(job.server, job):
            job.error = StorageTrouble(_TOO_BUSY)
            _wake([job])
        else:
            _abandon_when_due(job)


def _due() -> float | None:
    deadline = DEADLINE.get()
    # Tasks that it starts, such as a board's painter, inherit the variable.
    if deadline and deadline.task is asyncio.current_task() and not deadline.has_answered():
        return deadline.due
    return None


def _abandon_when_due(job: Job) -> None:
    if job.due is None or job.done.done():
        return
    if (left := job.due - time.perf_counter()) <= 0 and (abandon := job.abandon):
        job.done.set_exception(abandon())
    else:
        job.done.get_loop().call_later(max(left, _SOON), _abandon_when_due, job)


def is_late(job: Job) -> bool:
    """Whether the job's patience has run out, in which case its caller is told."""
    if late := time.perf_counter() > job.deadline:
        job.error = StorageTrouble(_TOO_BUSY)
        finish([job])
    return late


def finish(jobs: list[Job]) -> None:
    """Hand the jobs back to their callers, from any thread."""
    for job in jobs:
        job.abandon = None
    jobs[0].done.get_loop().call_soon_threadsafe(_wake, jobs)


def _wake(jobs: list[Job]) -> None:
    for job in jobs:
        if not job.done.done():
            job.done.set_result(None)
