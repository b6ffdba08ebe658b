"""Works out and caches odds, without holding up the event loop."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from cachetools import LRUCache

from bot.odds.figures import Report
from bot.odds.percentiles import Percentiles, percentiles_of
from bot.odds.questions import Question
from bot.odds.worker import WORK_SECONDS, Interrupted, Job, Worker
from dice.character.sheet import Rules
from dice.errors import Refusal, RulesChanged
from dice.odds.effort import GLANCE, TooLarge, allowance

QUEUE_LIMIT = 4
"""The most jobs in a queue, the running one included."""

SERVER_LIMIT = 2
"""The most reports in the queue for one server, so that it cannot fill it for the others."""

_REPORTS_CACHED, _PERCENTILES_CACHED = 16, 256

_Answer = TypeVar("_Answer")


class OddsDesk:
    """Answers questions of odds, from a cache or a worker that starts when first needed.

    Reports and percentiles have a queue each, so they never wait for each other.
    """

    def __init__(self, work_seconds: float = WORK_SECONDS) -> None:
        self._reports: _JobQueue[Report] = _JobQueue(_REPORTS_CACHED, work_seconds)
        self._percentiles: _JobQueue[Percentiles] = _JobQueue(_PERCENTILES_CACHED, work_seconds)
        self._askers: set[Hashable] = set()
        self._servers: list[int] = []

    async def report(
        self, question: Question, asker: Hashable = None, guild_id: int | None = None
    ) -> Report:
        """The figures and the chart. An `asker`, such as a user's id, gets one job at a time."""
        queue, key = self._reports, repr(question)
        if known := queue.answers.get(key):
            return known
        if key not in queue.running:
            if asker in self._askers:
                raise Refusal("Your last odds are still being worked out. Ask again after them.")
            if queue.full or (guild_id and self._servers.count(guild_id) >= SERVER_LIMIT):
                raise Refusal("Too many odds are being worked out. Try again in a few seconds.")
            job = queue.start(key, partial(queue.worker.report, Job(question)))
            if asker is not None:
                self._askers.add(asker)
                job.add_done_callback(lambda _: self._askers.discard(asker))
            if guild_id:
                self._servers.append(guild_id)
                job.add_done_callback(lambda _: self._servers.remove(guild_id))
        return await asyncio.shield(queue.running[key])

    def percentile(self, rules: Rules, total: int) -> str | None:
        """A sentence on how a total ranks. None if there is none, or `learn` has not finished."""
        known = self._percentiles.answers.get(_key(rules))
        return known.sentence(total) if known else None

    async def learn(self, rules: Rules, wait: float | None = None) -> None:
        """Work out the percentiles of these rules. Past `wait` seconds that goes on unwatched."""
        queue, key = self._percentiles, _key(rules)
        if queue.answers.get(key):
            return
        if key not in queue.running:
            if known := _at_a_glance(rules):
                queue.answers[key] = known
            if known or queue.full:
                return
            queue.start(key, partial(_from_worker, queue.worker, rules))
        done, _ = await asyncio.wait([queue.running[key]], timeout=wait)
        with suppress(Interrupted):
            for job in done:
                job.result()

    async def close(self) -> None:
        await self._reports.close()
        await self._percentiles.close()


class _JobQueue(Generic[_Answer]):
    """One worker, the jobs waiting for it, and its latest answers."""

    def __init__(self, most_cached: int, work_seconds: float) -> None:
        self.worker = Worker(work_seconds)
        self.running: dict[str, asyncio.Future[_Answer]] = {}
        self.answers: LRUCache[str, _Answer] = LRUCache(most_cached)
        self._thread = ThreadPoolExecutor(1, "odds")
        self._closed = False

    @property
    def full(self) -> bool:
        return self._closed or len(self.running) >= QUEUE_LIMIT

    def start(self, key: str, work: Callable[[], _Answer]) -> asyncio.Future[_Answer]:
        def finish(job: asyncio.Future[_Answer]) -> None:
            del self.running[key]
            if not job.cancelled() and not job.exception():
                self.answers[key] = job.result()

        job = self.running[key] = asyncio.get_running_loop().run_in_executor(self._thread, work)
        job.add_done_callback(finish)
        return job

    async def close(self) -> None:
        self._closed = True
        self.worker.close()
        await asyncio.gather(*self.running.values(), return_exceptions=True)
        self._thread.shutdown()


def _key(rules: Rules) -> str:
    return repr((rules.ruleset, rules.method, sorted(rules.options.items())))


def _at_a_glance(rules: Rules) -> Percentiles | None:
    """The percentiles, or None where they would take more than a few milliseconds."""
    try:
        with allowance(GLANCE):
            return percentiles_of(rules)
    except TooLarge:
        return None
    except (Refusal, RulesChanged):
        return Percentiles()


def _from_worker(worker: Worker, rules: Rules) -> Percentiles:
    """The percentiles from the worker. Too large a rule gets empty ones, so it is not retried."""
    try:
        return worker.percentiles(rules)
    except Interrupted:
        raise
    except Refusal:
        return Percentiles()
