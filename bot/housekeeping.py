"""Erasing what has outlived its stated time, and the daily backup.

A process keeps to the servers on its own shards.
"""

import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial

from bot.game.rolls import HISTORY_SECONDS
from bot.interactions.services import Services
from storage import rolls, servers, traces
from storage.errors import DatabaseHarmed, DatabaseRefused, StorageTrouble
from storage.ledger import Ledger

log = logging.getLogger(__name__)

GRACE_DAYS = 30
USE_NOTED_SECONDS = 3600
"""How often the use of a server that lacks the bot user is written down."""

_CLOCKS_DIFFER_SECONDS = 86_400


async def sweep(bot: Services, now: int) -> bool:
    """Erase what has expired both by `now`, the host's time, and by Discord's.

    False if a fault left a part undone.
    """
    database, chores = bot.database, _Chores()
    await chores.attempt(database.check())
    if (steady := await bot.clock.settle()) is None:
        return True
    if steady - now > _CLOCKS_DIFFER_SECONDS:
        log.warning("This machine's clock is behind Discord's. Erasure is late until it is set")
    agreed = min(now, steady)
    if bot.daily_backups and bot.serves(0):
        await chores.attempt(_back_up(bot, steady))
    await chores.attempt(_sweep_rolls(bot, chores, agreed))
    await chores.attempt(_sweep_traces(bot, chores, agreed))
    await chores.attempt(_sweep_servers(bot, chores, agreed, steady))
    return await database.scrub() and not chores.failed


class _Chores:
    """Runs the parts of a sweep, so that a fault in one does not cost the others."""

    failed = False

    async def attempt(self, chore: Awaitable[object]) -> None:
        try:
            await chore
        except DatabaseHarmed:
            raise
        except (StorageTrouble, DatabaseRefused, OSError) as trouble:
            self.failed = True
            log.warning("A part of the housekeeping will be tried again: %s", trouble)


async def _back_up(bot: Services, now: int) -> None:
    today = datetime.fromtimestamp(now, UTC).date()
    await bot.database.back_up(today, bot.daily_backups)


async def _sweep_rolls(bot: Services, chores: _Chores, now: int) -> None:
    oldest = now - HISTORY_SECONDS
    found = await bot.database.survey(partial(rolls.servers_with_rolls_before, at=oldest))
    forget = partial(rolls.forget_some_before, at=oldest)
    for guild_id in filter(bot.serves, found):
        await chores.attempt(_until_done(bot, guild_id, forget))


async def _sweep_traces(bot: Services, chores: _Chores, now: int) -> None:
    found = await bot.database.survey(partial(traces.servers_with_expired, now=now))
    for guild_id in filter(bot.serves, found):
        await chores.attempt(bot.database.write(guild_id, partial(traces.forget_expired, now=now)))


async def _sweep_servers(bot: Services, chores: _Chores, now: int, steady: int) -> None:
    """Erase the servers that have neither had the bot nor used it for the grace period.

    It also notes the removals and returns that happened while the bot was stopped.
    """
    database = bot.database
    departed = await database.survey(servers.departures)
    known = await database.survey(servers.with_records)
    latest = now - GRACE_DAYS * 86_400 - USE_NOTED_SECONDS
    for guild_id in filter(bot.serves, known | set(departed)):
        # In an outage Discord still lists the server, as unavailable: that is not a removal.
        if bot.get_guild(guild_id) is not None:
            if guild_id in departed:
                await chores.attempt(database.write(guild_id, servers.forget_departure))
        elif guild_id not in departed:
            await chores.attempt(database.write(guild_id, partial(servers.depart, at=steady)))
        elif departed[guild_id] <= latest:
            await chores.attempt(_erase_server(bot, guild_id, latest))


async def _erase_server(bot: Services, guild_id: int, latest: int) -> None:
    tables = await bot.database.survey(servers.tables)
    log.info("Erasing server %s, which has not had the bot for %d days", guild_id, GRACE_DAYS)

    def erase_unless_back(ledger: Ledger) -> bool:
        return not servers.departed_by(ledger, latest) or servers.erase_some(ledger, tables)

    bot.database.has_lost_ids = True
    await _until_done(bot, guild_id, erase_unless_back)


async def _until_done(bot: Services, guild_id: int, step: Callable[[Ledger], bool]) -> None:
    while not await bot.database.write(guild_id, step):
        pass
