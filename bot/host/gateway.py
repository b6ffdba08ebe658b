"""Joining Discord's gateway: each shard logs in in its turn, which all processes share."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.client import Rollwright
from storage.engine.base import Engine
from storage.engine.errors import StorageTrouble
from storage.records import host_notes

log = logging.getLogger(__name__)

_SHARD_SECONDS = 120.0
_PAUSE_SECONDS = 5.0


async def stay_connected(bot: Rollwright) -> None:
    """Stay connected, unless at the start a shard takes too long to join.

    discord.py retries that by recursion, which overflows the stack in about 80 minutes.
    """
    buckets = (await bot.fetch_session_start_limits()).max_concurrency
    loop, patience = asyncio.get_running_loop(), asyncio.timeout(_SHARD_SECONDS)

    def allow(seconds: float) -> None:
        starting = len(bot.shards) < (len(bot.shard_ids or ()) or bot.shard_count or 1)
        # The connection may have ended since the event was sent.
        with suppress(RuntimeError):
            patience.reschedule(loop.time() + seconds if starting else None)

    async def on_shard_connect(_shard_id: int) -> None:
        allow(_SHARD_SECONDS)

    async def before_identify_hook(shard_id: int | None, *, initial: bool = False) -> None:
        while True:
            # The gateway has answered, and the wait for other processes is not its fault.
            allow(_SHARD_SECONDS + host_notes.LOGINS_AHEAD_SECONDS)
            if await _await_turn(bot.database, (shard_id or 0) % buckets):
                return

    bot.add_listener(on_shard_connect)
    bot.event(before_identify_hook)
    try:
        async with patience:
            await bot.connect()
    except TimeoutError:
        raise TimeoutError("the gateway does not answer") from None


async def _await_turn(database: Engine, bucket: int) -> bool:
    """Wait for a turn to log in. False if there was none to be had yet."""
    try:
        async with asyncio.timeout(_PAUSE_SECONDS):
            wait = await database.write_for_host(partial(host_notes.book_login, bucket=bucket))
    except (StorageTrouble, TimeoutError):
        # Players must be told of the outage. At worst, Discord has the shard try again.
        log.warning("The database is away, so this login is not paced with other processes'")
        wait = _PAUSE_SECONDS
    await asyncio.sleep(_PAUSE_SECONDS if wait is None else wait)
    return wait is not None
