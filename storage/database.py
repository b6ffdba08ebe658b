"""The database file and its connections."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from storage import migrations
from storage.errors import DatabaseRefused
from storage.lane import Lane
from storage.ledger import Ledger

T = TypeVar("T")

# Together well inside the 3 s in which Discord must have an answer.
QUEUE_SECONDS = 1.0
LOCK_SECONDS = 1.0

_OPENING_SECONDS = 60.0


class Database:
    """One connection writes and others read, so a read never waits behind a lock."""

    def __init__(self, path: Path, steps: Sequence[str] | None = None) -> None:
        self.path = path
        self._steps = migrations.scripts() if steps is None else steps
        connect = partial(_connect, path, LOCK_SECONDS)
        self._writer = Lane(connect, "BEGIN IMMEDIATE", batch=128)
        self._reader = Lane(connect, "BEGIN", batch=1)
        self._slow_reader = Lane(connect, "BEGIN", batch=1)
        self._opened = AsyncExitStack()

    async def open(self) -> None:
        """Create or upgrade the file, or raise `DatabaseRefused`."""
        await asyncio.to_thread(_prepare, self.path, self._steps)
        async with AsyncExitStack() as stack:
            for lane in (self._writer, self._reader, self._slow_reader):
                await stack.enter_async_context(lane)
            self._opened = stack.pop_all()

    async def close(self) -> None:
        await self._opened.aclose()

    async def write(self, guild_id: int, work: Callable[[Ledger], T]) -> T:
        """All of `work` is committed, or none of it if it raises."""
        return await self._writer.transact(lambda db: work(Ledger(db, guild_id)), QUEUE_SECONDS)

    async def read(self, guild_id: int, work: Callable[[Ledger], T]) -> T:
        return await self._reader.transact(lambda db: work(Ledger(db, guild_id)), QUEUE_SECONDS)

    async def read_at_length(self, guild_id: int, work: Callable[[Ledger], T]) -> T:
        """For exports and the like, which must not hold up look-ups. Defer the reply first."""
        return await self._slow_reader.transact(lambda db: work(Ledger(db, guild_id)), 60)

    async def survey(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Read across servers. For housekeeping, never for a command."""
        return await self._slow_reader.transact(work, 60)

    async def write_for_host(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Write what belongs to no server."""
        return await self._writer.transact(work, 60)


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, cached_statements=256)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")
    return db


def _prepare(path: Path, steps: Sequence[str]) -> None:
    version = migrations.stored_version(path, len(steps))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, _OPENING_SECONDS)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            if version < len(steps):
                migrations.migrate(db, steps)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseRefused(
            f"{path} could not be opened or upgraded ({error}). Check that its folder is "
            "writable and has room, or set DATABASE_PATH to another file."
        ) from error
