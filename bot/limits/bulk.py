"""Bulk work: NPCs, imports and exports, done by turns and outside the interpreter that answers."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.odds.worker import Call, Worker

T = TypeVar("T")

CALL_SECONDS = 60.0
"""The time allowed for a call, or for each part that it hands back."""

_IDLE_SECONDS = 60.0


class BulkWork:
    """Two worker processes, each started when first needed, and the turns at them.

    A server has one job under way at a time, so it is never ahead of another more than once.
    Exports, which can take minutes, have a worker to themselves.
    """

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._maker, self._exporter = (Worker(CALL_SECONDS, _IDLE_SECONDS) for _ in range(2))
        self.making, self._exporting = asyncio.Lock(), asyncio.Lock()

    def turn(self, guild_id: int) -> asyncio.Lock:
        """The lock to hold for the whole of a job, so that those that wait take no memory."""
        return self._turns.setdefault(guild_id, asyncio.Lock())

    async def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Run a module's function in the worker. Its arguments and result must pickle."""
        async with self.making:
            result: T = await asyncio.to_thread(self._maker.call, Call(function, arguments))
        return result

    async def stream(
        self, function: Callable[..., T], *arguments: object, sink: Callable[..., None]
    ) -> T:
        """Like `call`, for a function that takes a `sink`. Its calls of that are made here."""
        job = Call(function, arguments, streams=True)
        async with self._exporting:
            result: T = await asyncio.to_thread(self._exporter.call, job, sink)
        return result

    async def close(self) -> None:
        self._maker.close()
        self._exporter.close()
