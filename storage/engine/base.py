"""What a database does for the bot, whether it is SQLite's or PostgreSQL's."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    nullcontext,
)
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from storage.engine import unfinished
from storage.engine.errors import StorageTrouble
from storage.engine.jobs import JobQueue
from storage.engine.ledger import Ledger
from storage.engine.sql import Connection

T = TypeVar("T")

Location = Path | str
"""Where a database is: a SQLite file, or a PostgreSQL URL, which may hold a password."""

# Together well inside the 3 s in which Discord must have an answer.
QUEUE_SECONDS = 1.0
LOCK_SECONDS = 1.0

NEW_DATABASE = "Starting a new, empty database: %s. If the bot had data, stop it and check %s"


@dataclass(frozen=True)
class Shards:
    """Some of `count` shards. With a count of 0, Discord chooses it and one process has all.

    Those of different counts always overlap.
    """

    count: int
    ids: Sequence[int]

    @classmethod
    def of(cls, count: int | None, ids: Sequence[int] | None) -> "Shards":
        return cls(count or 0, ids or range(count or 1))

    def clash(self, count: int, shard: int = 0) -> str:
        """The clause that says what another process, which has `shard` of `count`, is serving."""
        if not count:
            return "another process serves all shards"
        if count != self.count:
            return f"another process has SHARD_COUNT={count}"
        return f"another process serves shard {shard}"


class Engine(ABC):
    """A database and its transactions.

    Writes and reads have separate connections, so a read never waits behind a lock. `patience` is
    the seconds that a request waits for its turn.
    """

    overwrites_erased = True
    """Whether erased text is gone from the database's own files after `scrub`."""
    _writer: JobQueue
    _reader: JobQueue
    _slow_reader: JobQueue

    def __init__(self, location: Location, patience: float) -> None:
        self.location, self._patience = location, patience
        self._opened = AsyncExitStack()
        self._alone: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._sole_tasks: dict[int, object] = {}
        self.erased_servers: set[int] = set()
        """Those in which this process has erased, and whose buttons are still in Discord."""

    @property
    def is_open(self) -> bool:
        return self._writer.is_open

    @abstractmethod
    async def open(self) -> None:
        """Create or upgrade the tables, or raise `DatabaseRefused`."""

    @abstractmethod
    async def claim(self, shards: Shards, on_loss: Callable[[StorageTrouble], None]) -> None:
        """Be the one process that serves these shards, until the database is closed.

        If another has any, either wait for it or raise `ShardsTaken`. `on_loss` is told if this
        process must stop serving, and why. It can write nothing by then.
        """

    def deadline(self, has_answered: Callable[[], bool]) -> AbstractContextManager[None]:
        """Give up this task's transactions in time for Discord's 3 s, unless it has answered."""
        return nullcontext()

    async def close(self) -> None:
        await self._opened.aclose()

    async def write(self, guild_id: int, work: Callable[[Ledger], T]) -> T:
        """Run `work` as one transaction. All of it is committed, or none of it if it raises."""
        return await self._transact(self._writer, guild_id, work, self._patience)

    async def read(self, guild_id: int, work: Callable[[Ledger], T]) -> T:
        return await self._transact(self._reader, guild_id, work, self._patience)

    async def read_at_length(self, guild_id: int, work: Callable[[Ledger], T]) -> T:
        """Run a long read, such as an export, without holding up look-ups.

        Defer the reply first.
        """
        return await self._transact(self._slow_reader, guild_id, work, 60)

    async def survey(self, work: Callable[[Connection], T]) -> T:
        """Read across servers. For housekeeping, never for a command."""
        return await self._slow_reader.transact(work, 60)

    async def write_for_host(self, work: Callable[[Connection], T]) -> T:
        """Write what belongs to no server."""
        return await self._writer.transact(work, 60)

    @asynccontextmanager
    async def alone(self, guild_id: int, patience: float = 60) -> AsyncIterator[None]:
        """Let only this task see a server's `unfinished` work. What stopped is deleted."""
        lock = self._alone.setdefault(guild_id, asyncio.Lock())
        try:
            async with asyncio.timeout(patience):
                await lock.acquire()
        except TimeoutError:
            raise StorageTrouble("an import or an erasure is under way") from None
        try:
            self._sole_tasks[guild_id] = asyncio.current_task()
            await self._delete_unfinished(guild_id)
            yield
        finally:
            del self._sole_tasks[guild_id]
            lock.release()

    @asynccontextmanager
    async def erasing(self, guild_id: int) -> AsyncIterator[None]:
        """Carry out the server's erasure that a write in the block begins, if one does."""
        async with self.alone(guild_id):
            self.erased_servers.add(guild_id)
            yield
            await self._delete_unfinished(guild_id)

    async def _delete_unfinished(self, guild_id: int) -> None:
        while await self.write(guild_id, unfinished.delete_some):
            pass

    # Only SQLite overrides these four. A PostgreSQL server has its own tools for them.

    async def scrub(self) -> bool:
        """Remove what lingers of erased rows. False if it could not: try again later."""
        return True

    async def check(self) -> None:
        """Look for damage. If there is any, stop all writes and raise `DatabaseHarmed`."""
        return

    async def back_up(self, today: date, most: int) -> None:
        """Make the day's backup unless it is there, and leave at most `most` of them."""
        return

    async def expire_copies(self, earliest: int, latest: int | None) -> None:
        """Delete old copies from before upgrades and restores. Only after `check` has passed.

        The time now is between `earliest` and `latest`. Without that, no new copy is dated.
        """
        return

    async def _transact(
        self, queue: JobQueue, guild_id: int, work: Callable[[Ledger], T], patience: float
    ) -> T:
        is_sole = self._sole_tasks.get(guild_id) is asyncio.current_task()
        bind = Ledger if is_sole else unfinished.ledger_of
        while True:
            try:
                return await queue.transact(lambda db: work(bind(db, guild_id)), patience, guild_id)
            except unfinished.Unfinished:
                async with self.alone(guild_id, patience):
                    pass
