"""A PostgreSQL database, which processes on several machines may share."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager

import psycopg

from storage.admin.past_erasures import NO_WHOLE_RECORD
from storage.engine import unfinished
from storage.engine.base import NEW_DATABASE, QUEUE_SECONDS, Engine, Shards
from storage.engine.errors import StorageTrouble
from storage.engine.jobs import DEADLINE, Deadline
from storage.engine.ledger import Ledger
from storage.postgres import copying, migrations, restores
from storage.postgres.claim import ShardClaim
from storage.postgres.connecting import connect, refusal, require_own_sessions, shown
from storage.postgres.pool import Pool
from storage.postgres.sessions import Link

log = logging.getLogger(__name__)

# Few, as a server allows 100 connections by default, and one interpreter cannot keep more busy.
_WRITERS, _READERS = 3, 2
# A rush on one board is a queue of round trips, so a request waits longer here than for a file.
# It can, as it is given up even while it runs, in time to tell the player within Discord's 3 s.
_MORE_PATIENCE, _RUN_SECONDS = 0.75, 0.5


class PostgresDatabase(Engine):
    """The database at a URL. A write holds a lock on its server alone."""

    overwrites_erased = False
    _writer: Pool
    _reader: Pool
    _slow_reader: Pool

    def __init__(
        self,
        url: str,
        steps: Sequence[migrations.Step] | None = None,
        patience: float = QUEUE_SECONDS,
    ) -> None:
        super().__init__(url, patience + _MORE_PATIENCE)
        self._url = url
        self._steps = migrations.scripts() if steps is None else steps
        version, _ = self._steps[-1]
        self._claim = ShardClaim(url, version, self._cut)
        self._writer = Pool(url, version, _WRITERS, writes=True, claim_key=lambda: self._claim.key)
        self._reader = Pool(url, version, _READERS, writes=False)
        self._slow_reader = Pool(url, version, 1, writes=False)

    async def open(self) -> None:
        await asyncio.to_thread(self._prepare)
        async with AsyncExitStack() as stack:
            for pool in (self._writer, self._reader, self._slow_reader):
                await stack.enter_async_context(pool)
            self._opened = stack.pop_all()

    async def claim(self, shards: Shards, on_loss: Callable[[StorageTrouble], None]) -> None:
        async def keep() -> None:
            on_loss(await self._claim.keep(shards))

        self._opened.push_async_callback(self._claim.release)
        await self._claim.take(shards)
        self._opened.callback(asyncio.create_task(keep()).cancel)

    @contextmanager
    def deadline(self, has_answered: Callable[[], bool]) -> Iterator[None]:
        due = time.perf_counter() + self._patience + _RUN_SECONDS
        before = DEADLINE.set(Deadline(asyncio.current_task(), due, has_answered))
        try:
            yield
        finally:
            DEADLINE.reset(before)

    def _cut(self) -> None:
        for pool in (self._writer, self._reader, self._slow_reader):
            pool.cut()

    def _prepare(self) -> None:
        try:
            require_own_sessions(self._url)
            with connect(self._url) as pg:
                if not migrations.migrate(pg, shown(self._url), self._steps):
                    log.warning(NEW_DATABASE, shown(self._url), "DATABASE_URL")
                copying.check_not_moved(pg, shown(self._url))
                has_erasures = restores.take_in_erasures(pg)
                if restores.skip_lost_ids(pg):
                    log.warning("The database was restored or moved, so new ids leap ahead")
                    if not has_erasures:
                        log.warning("If it is an older copy: %s", NO_WHOLE_RECORD)
                pg.execute("DELETE FROM receipts WHERE at < now() - interval '1 day'")
        except psycopg.Error as error:
            raise refusal(self._url, error) from error


@contextmanager
def read_apart(url: str, guild_id: int) -> Iterator[Ledger]:
    version, _ = migrations.scripts()[-1]
    with closing(Link(url, version)) as link, link.reading() as db:
        yield unfinished.ledger_of(db, guild_id)
