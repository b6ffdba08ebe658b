"""Background work that must not be dropped because the database is away."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import retry, retry_if_exception_type, retry_if_not_exception_type, wait_exponential

from storage.engine.errors import DatabaseHarmed, StorageTrouble

T = TypeVar("T")


@retry(
    retry=retry_if_exception_type(StorageTrouble) & retry_if_not_exception_type(DatabaseHarmed),
    wait=wait_exponential(0.5, max=30),
)
async def until_reached(transact: Callable[[], Awaitable[T]]) -> T:
    """Try a transaction until it goes through. It must do no harm if it is committed twice."""
    return await transact()
