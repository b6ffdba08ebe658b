"""The live bot as a process: its signals, and what it does when Discord or the database is away."""

import asyncio
import gc
import logging
import random
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any

import discord

from bot.client import Rollwright, create_bot
from bot.host import connection
from bot.host.logs import start_log
from bot.host.settings import HostMistake, Settings, TokenRefused
from bot.host.settings.database_url import require_no_data_left_behind
from bot.limits.rates import STATED, WORK
from storage import locations
from storage.engine.base import Shards
from storage.engine.errors import (
    DatabaseAway,
    DatabaseHarmed,
    DatabaseRefused,
    FormatChanged,
    ShardsTaken,
    StorageTrouble,
)

log = logging.getLogger(__name__)

_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGBREAK")]

# With the 2 s that boards get after it, inside the 10 s from SIGTERM to SIGKILL in Docker.
_FINISH_SECONDS = 6.0
_FIRST_WAIT, _LONGEST_WAIT = 2.0, 300.0
_DATABASE_WAIT = 10.0
_BAD_TOKEN, _BAD_SHARD, _TOO_FEW_SHARDS = 4004, 4010, 4011


def serve(settings: Settings, token: str) -> None:
    """Run until told to stop."""
    start_log(settings.log_level, token, settings.location)
    log.info("Database: %s", locations.shown(settings.location))
    if settings.database_url and settings.daily_backups:
        log.info("DAILY_BACKUPS does nothing on PostgreSQL. Back it up with pg_dump")
    # An answer needs the interpreter dozens of times, and by default waits 5 ms for each while
    # another thread computes.
    sys.setswitchinterval(0.0005)
    asyncio.run(_serve(settings, token))
    log.info("Stopped")


async def _serve(settings: Settings, token: str) -> None:
    wait = _FIRST_WAIT
    with _told_to_stop() as stop:
        while not stop.is_set():
            began = time.monotonic()
            try:
                await _one_session(settings, token, stop)
            except (*connection.FAULTS, DatabaseAway, StorageTrouble) as error:
                _raise_unless_passing(error, settings)
                if time.monotonic() - began > _LONGEST_WAIT:
                    wait = _FIRST_WAIT
                # Discord was not asked for anything then. The wait between logins is left as it
                # is, or a database that comes and goes would use up the day's.
                away = isinstance(error, DatabaseAway)
                # Uneven, so that several processes do not all come back at once.
                pause = (_DATABASE_WAIT if away else wait) * random.uniform(0.5, 1)
                log.warning("%s Next try in %.0f s", _trouble(error), pause)
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), pause)
                wait = wait if away else min(wait * 2, _LONGEST_WAIT)


async def _one_session(settings: Settings, token: str, stop: asyncio.Event) -> None:
    """Run a new bot until it ends, is told to stop, or may serve no longer.

    discord.py's cannot log in again once it has closed.
    """
    await asyncio.to_thread(require_no_data_left_behind, settings.database, settings.database_url)
    async with create_bot(
        settings.location,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        sync_guild_id=settings.sync_guild_id,
        limits={**STATED, **WORK},
        quotas=settings.quotas,
        daily_backups=settings.daily_backups,
        connector=connection.connector(),
    ) as bot:
        try:
            lost = asyncio.Future[StorageTrouble]()
            running = asyncio.create_task(_run(bot, token, lost.set_result))
            stopping = asyncio.create_task(stop.wait())
            ends: list[asyncio.Future[Any]] = [running, stopping, lost]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if running.done():
                running.result()
                return
            log.info("Stopping once what is in hand is finished")
            # More than once: discord.py swallows a cancellation while it reconnects.
            while not running.done():
                running.cancel()
                await asyncio.wait([running], timeout=0.1)
            await _finish(bot)
            if not stop.is_set():
                raise lost.result()
        finally:
            # Leaving the block skips this if discord.py has begun a close of its own.
            await bot.close()


async def _run(bot: Rollwright, token: str, on_loss: Callable[[StorageTrouble], None]) -> None:
    await bot.database.open()
    try:
        # Discord would send every command to both copies, and each would roll.
        await bot.database.claim(Shards.of(bot.shard_count, bot.shard_ids), on_loss)
    except ShardsTaken as taken:
        raise HostMistake(
            f"The bot is already running on {locations.shown(bot.database.location)}: {taken}. "
            "Stop that one first, or give each the same SHARD_COUNT and its own SHARD_IDS."
        ) from None
    await bot.login(token)
    # All answers wait while the collector walks the modules and commands, so set those aside.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    # At Python's 700, a busy bot searches objects that are still in use, again and again.
    gc.set_threshold(5_000)
    await connection.stay_connected(bot)


async def _finish(bot: Rollwright) -> None:
    """Disconnect, and wait a short while for the running handlers to answer."""
    try:
        async with asyncio.timeout(_FINISH_SECONDS):
            await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
            # The last to arrive have tasks that have not begun.
            await asyncio.sleep(0)
            while bot.running:
                await asyncio.wait(bot.running)
    except TimeoutError:
        log.warning("Requests that were still under way, and are cut short: %d", len(bot.running))


def _trouble(error: Exception) -> str:
    if isinstance(error, DatabaseAway):
        return str(error)
    if isinstance(error, ShardsTaken):
        return f"This process lost its shards and has stopped serving, as {error} now."
    if isinstance(error, StorageTrouble):
        return f"The database could not be used ({error})."
    return connection.trouble(error)


def _raise_unless_passing(error: Exception, settings: Settings) -> None:
    if isinstance(error, FormatChanged):
        raise DatabaseRefused(
            f"A newer release has upgraded the database ({error}), so this process has stopped. "
            "Upgrade Rollwright here too."
        ) from None
    if isinstance(error, DatabaseHarmed):
        raise DatabaseRefused(error) from None
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    status = error.status if isinstance(error, discord.HTTPException) else None
    if (
        isinstance(error, discord.LoginFailure)
        or code == _BAD_TOKEN
        or status == HTTPStatus.UNAUTHORIZED
    ):
        raise TokenRefused(connection.TOKEN_REFUSED) from None
    if code in (_BAD_SHARD, _TOO_FEW_SHARDS) and settings.shard_count:
        raise HostMistake(
            f"Discord refused SHARD_COUNT={settings.shard_count}: a shard holds at most 2,500 "
            "servers. Raise it, or remove it and SHARD_IDS to let Discord choose."
        ) from None


@contextmanager
def _told_to_stop() -> Iterator[asyncio.Event]:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:
            # Windows, whose event loop wakes for a signal but has no handlers of its own.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        yield stop
    finally:
        # The process is on its way out, and a second Ctrl-C should not spoil its exit code.
        for number in _STOP_SIGNALS:
            with suppress(NotImplementedError):
                loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)
