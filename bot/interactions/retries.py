"""Background work that must not be dropped because the database is away."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from storage.engine.errors import DatabaseHarmed, StorageTrouble

T = TypeVar("T")

_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0


async def until_reached(transact: Callable[[], Awaitable[T]]) -> T:
    """Try a transaction until it goes through. It must do no harm if it is committed twice."""
    wait = _FIRST_WAIT
    while True:
        try:
            return await transact()
        except DatabaseHarmed:
            raise
        except StorageTrouble:
            await asyncio.sleep(wait)
            wait = min(wait * 2, _LONGEST_WAIT)
