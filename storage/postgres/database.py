"""A PostgreSQL database, which processes on several machines may share."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager

import psycopg

from storage import rewinds, unfinished
from storage.engine import QUEUE_SECONDS, Engine
from storage.errors import DatabaseRefused
from storage.ledger import Ledger
from storage.postgres import migrations
from storage.postgres.connecting import cause, connect, shown
from storage.postgres.link import Link
from storage.postgres.pool import Pool

# Few, as a server allows 100 connections by default, and one interpreter cannot keep more busy.
_WRITERS, _READERS = 3, 2


class PostgresDatabase(Engine):
    """The database at a URL. A write holds a lock on its server alone."""

    _writer: Pool
    _reader: Pool
    _slow_reader: Pool

    def __init__(
        self,
        url: str,
        steps: Sequence[migrations.Step] | None = None,
        patience: float = QUEUE_SECONDS,
    ) -> None:
        super().__init__(url, patience)
        self._url = url
        self._steps = migrations.scripts() if steps is None else steps
        version, _ = self._steps[-1]
        self._writer = Pool(url, version, _WRITERS, writes=True)
        self._reader = Pool(url, version, _READERS, writes=False)
        self._slow_reader = Pool(url, version, 1, writes=False)

    async def open(self) -> None:
        await asyncio.to_thread(self._prepare)
        async with AsyncExitStack() as stack:
            for pool in (self._writer, self._reader, self._slow_reader):
                await stack.enter_async_context(pool)
            self.has_lost_ids = await self.survey(rewinds.any_lost)
            self._opened = stack.pop_all()

    def _prepare(self) -> None:
        name = shown(self._url)
        try:
            with connect(self._url) as server:
                migrations.migrate(server, name, self._steps)
                server.execute("DELETE FROM receipts WHERE at < now() - interval '1 day'")
        except psycopg.Error as error:
            raise DatabaseRefused(
                f"DATABASE_URL names {name}, which could not be opened or upgraded "
                f"({cause(error)}). Check with `rollwright doctor`."
            ) from error


@contextmanager
def read_apart(url: str, guild_id: int) -> Iterator[Ledger]:
    version, _ = migrations.scripts()[-1]
    with closing(Link(url, version)) as link, link.reading() as db:
        db.remembers = False
        yield unfinished.ledger_of(db, guild_id)
