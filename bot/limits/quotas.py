"""Quotas: how much one server may store. They refuse only what adds to it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache

from bot.limits.rates import WorkMeter
from dice.errors import OverLimit
from storage.engine.base import Engine
from storage.engine.errors import StorageTrouble
from storage.records import usage
from storage.records.usage import Usage

MEGABYTE = 1_000_000
QUOTAS = Usage(characters=50_000, history=1_000_000, size=500 * MEGABYTE)

_SERVERS_REMEMBERED = 5_000
_RECOUNT_SECONDS = 3_600
# A request waits no longer for a count, which then goes on unwatched.
_WAIT_SECONDS = 0.5


class OverQuota(OverLimit):
    """The refusal for what would take a server past a quota."""


@dataclass
class StorageUsed:
    """What one server has stored: the last count, and all that was added since.

    Deletions are found only by counting again, which is done before a refusal stands.
    """

    quotas: Usage
    counted: Usage = field(default_factory=Usage)
    added: Usage = field(default_factory=Usage)
    changed: bool = False
    counted_at: float | None = None
    counting: asyncio.Task[None] | None = None

    def is_under(self, size: int) -> bool:
        """Whether the server is known to store fewer bytes than this."""
        return self.counted_at is not None and self.counted.size + self.added.size < size


class Addition:
    """What one transaction adds to a server's records, within its quotas and the limit on bytes."""

    def __init__(self, used: StorageUsed, meter: WorkMeter) -> None:
        self._before, self._most, self._meter = used.counted + used.added, used.quotas, meter
        self._characters = self._history = self._size = 0

    @property
    def usage(self) -> Usage:
        return Usage(self._characters, self._history, self._size)

    def count(self, table: str, rows: int, size: int) -> None:
        self._characters += rows * (table == "characters")
        self._history += rows * (table in usage.HISTORY_TABLES)
        self._size += size
        before, most = self._before, self._most
        if self._characters and before.characters + self._characters > most.characters:
            full, step = f"{most.characters:,} characters", "Export and delete some"
        elif self._history and before.history + self._history > most.history:
            full = f"{most.history:,} rolls and logged changes"
            step = "Delete characters with long logs, wait for old rolls to expire"
        elif self._size and before.size + self._size > most.size:
            full = f"{most.size / MEGABYTE:,g} MB of records"
            step = "Export and delete some characters, wait for old rolls to expire"
        else:
            return self._meter.add("bytes", size)
        raise OverQuota(
            f"That would take this server past its quota of {full}, so it was not stored. "
            f"{step}, or ask the bot's host to raise the quota."
        )


class Quotas:
    """The storage used by each server that is in play."""

    def __init__(self, database: Engine, quotas: Usage) -> None:
        self._database, self._quotas = database, quotas
        self._servers: LRUCache[int, StorageUsed] = LRUCache(_SERVERS_REMEMBERED)
        self._queries: dict[str, str] = {}

    async def used_by(self, guild_id: int) -> StorageUsed:
        if (used := self._servers.get(guild_id)) is None:
            used = self._servers[guild_id] = StorageUsed(self._quotas)
        if used.counted_at is None or time.perf_counter() - used.counted_at > _RECOUNT_SECONDS:
            await self._count(guild_id, used)
        return used

    def changed(self, guild_id: int) -> None:
        if used := self._servers.get(guild_id):
            used.changed = True

    async def recount(self, guild_id: int) -> bool:
        """Count again if something may have been deleted, and say whether it may."""
        used = await self.used_by(guild_id)
        if doubtful := used.changed or used.counting is not None:
            await self._count(guild_id, used)
        return doubtful

    async def _count(self, guild_id: int, used: StorageUsed) -> None:
        used.counting = used.counting or asyncio.create_task(self._measure(guild_id, used))
        await asyncio.wait([used.counting], timeout=_WAIT_SECONDS)

    async def _measure(self, guild_id: int, used: StorageUsed) -> None:
        used.counted, used.added, used.changed = used.counted + used.added, Usage(), False
        try:
            with suppress(StorageTrouble):
                self._queries = self._queries or await self._database.survey(usage.queries)
                measure = partial(usage.measure, by_table=self._queries)
                used.counted = await self._database.read_at_length(guild_id, measure)
                used.counted_at = time.perf_counter()
        finally:
            used.counting = None
