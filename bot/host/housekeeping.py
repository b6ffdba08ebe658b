"""Erasing what has outlived its stated time, and the daily backup.

A process keeps to the servers on its own shards.
"""

import logging
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial

from bot.game import privacy
from bot.game.rolls.history import HISTORY_SECONDS
from bot.interactions.services import Services
from storage.admin import erasure, past_erasures, servers
from storage.admin.past_erasures import Erasure
from storage.engine import unfinished
from storage.engine.errors import DatabaseHarmed, DatabaseRefused, StorageTrouble
from storage.engine.ledger import Ledger
from storage.records import erased_counts, host_notes, removals, rolls

log = logging.getLogger(__name__)

GRACE_DAYS = 30

_CLOCKS_DIFFER_SECONDS = 86_400
_DRIFT_SECONDS = 60


class DiscordClock:
    """The time of the latest interaction, plus the time that the bot has run since.

    The host's clock can be years out, and the latest interaction alone would never expire anything
    on a bot that nobody uses. This is never ahead. After a stop it is behind until the next one.
    """

    def __init__(self, bot: Services) -> None:
        self._bot, self._key = bot, f"clock of shard {min(bot.shard_ids or [0])}"
        self.has_heard = False
        # What to add to `time.monotonic()`: as it now stands, and as it was last stored.
        self._offset: float | None = None
        self._stored_offset: float | None = None
        self._heard_at = self._stored_heard_at = 0

    def hear(self, discord_time: int) -> None:
        self._offset, self._heard_at = discord_time - time.monotonic(), discord_time
        self.has_heard = True

    def now(self) -> int | None:
        """None until this database has had an interaction."""
        return None if self._offset is None else int(self._offset + time.monotonic())

    async def store(self) -> int | None:
        """Store the time for the next start, and return it."""
        database = self._bot.database
        if self._stored_offset is None:
            note = await host_notes.recall(database, self._key) or "0 0"
            at, self._stored_heard_at = map(int, note.split())
            self._stored_offset = at - time.monotonic()
            if at and not self.has_heard:
                self._offset, self._heard_at = self._stored_offset, self._stored_heard_at
        offset, heard_at = self._offset, self._heard_at
        if offset is None:
            return None
        now = int(offset + time.monotonic())
        if (behind := int(offset - self._stored_offset)) > _DRIFT_SECONDS:
            # Removals that were dated while this clock was behind would lose as much grace.
            postpone = partial(removals.postpone, by=behind, most=now)
            for guild_id, dated in (await database.survey(removals.every)).items():
                is_recent = dated and dated + _DRIFT_SECONDS >= self._stored_heard_at
                if is_recent and self._bot.serves(guild_id):
                    await database.write(guild_id, postpone)
        self._stored_offset, self._stored_heard_at = offset, heard_at
        await host_notes.note(database, self._key, f"{now} {heard_at}")
        return now


async def sweep(bot: Services, clock: DiscordClock, now: int) -> bool:
    """Erase what has expired both by `now`, the host's time, and by Discord's.

    False if a fault left a part undone.
    """
    database, chores = bot.database, _Chores()
    await chores.attempt(database.check())
    is_sound = not chores.failed
    await chores.attempt(make_due_erasures(bot))
    await chores.attempt(_log_servers_without_bot_user(bot))
    if (discord_time := await clock.store()) is None:
        return True
    if discord_time - now > _CLOCKS_DIFFER_SECONDS:
        log.warning("This machine's clock is behind Discord's. Erasure is late until it is set")
    agreed = min(now, discord_time)
    if is_sound:
        # A copy that was dated by a clock that is behind would go early.
        latest = discord_time if clock.has_heard else None
        await chores.attempt(database.expire_copies(agreed, latest))
    if bot.daily_backups and bot.serves(0):
        await chores.attempt(_back_up(bot, discord_time))
    await chores.attempt(_sweep_rolls(bot, chores, agreed))
    await chores.attempt(_sweep_traces(bot, chores, agreed))
    await chores.attempt(_sweep_servers(bot, chores, agreed, discord_time))
    return await database.scrub() and not chores.failed


async def make_due_erasures(bot: Services) -> None:
    """Make again the erasures that a restore undid, and finish any that was cut short."""
    for due in await bot.database.survey(partial(past_erasures.every, only_due=True)):
        if bot.serves(due.guild_id):
            async with bot.database.erasing(due.guild_id):
                await _until_done(bot, due.guild_id, partial(_erase_again, due=due))


def _erase_again(ledger: Ledger, due: Erasure) -> bool:
    """True once it is made or, for a whole server, begun."""
    if not past_erasures.is_due(ledger, due):
        return True
    player_id = next(filter(due.is_of, erasure.everyone(ledger)), None)
    if due.hash and player_id is None:
        pass
    elif erasure.has_any_after(ledger, due.at, player_id):
        # This is no backup from before it, but a copy that went on being used.
        log.warning("An erasure in server %s is not made again: newer data would go", due.guild_id)
    elif player_id is None:
        log.warning("Erasing server %s again, as this database is from before that", due.guild_id)
        unfinished.begin_erasure(ledger)
        return True
    elif not rolls.forget_some_of(ledger, player_id):
        return False
    else:
        log.info("Erasing a player's data in server %s again", due.guild_id)
        privacy.erase_leaving_traces(ledger, player_id, due.at)
    past_erasures.finish(ledger, due)
    return True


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
    found = await bot.database.survey(partial(erased_counts.servers_with_expired, now=now))
    for guild_id in filter(bot.serves, found):
        await chores.attempt(
            bot.database.write(guild_id, partial(erased_counts.forget_expired, now=now))
        )


async def _log_servers_without_bot_user(bot: Services) -> None:
    kept = await bot.database.survey(lambda db: servers.with_records(db) - {*removals.every(db)})
    if ids := [str(one) for one in sorted(kept) if bot.serves(one) and not bot.get_guild(one)]:
        log.info(
            "These servers have records but no bot user, and are kept, as they may have the "
            "commands alone (see Erased data in docs/hosting.md): %s",
            ", ".join(ids),
        )


async def _sweep_servers(bot: Services, chores: _Chores, now: int, discord_time: int) -> None:
    """Erase the servers that removed the bot a grace period ago."""
    database, latest = bot.database, now - GRACE_DAYS * 86_400
    for guild_id, at in (await database.survey(removals.every)).items():
        if not bot.serves(guild_id):
            continue
        if bot.get_guild(guild_id):
            await chores.attempt(database.write(guild_id, removals.forget))
        elif at is None:
            await chores.attempt(database.write(guild_id, partial(removals.note, at=discord_time)))
        elif at <= latest:
            await chores.attempt(_erase_server(bot, guild_id, latest, discord_time))


async def _erase_server(bot: Services, guild_id: int, latest: int, now: int) -> None:
    def begin_unless_back(ledger: Ledger) -> None:
        if removals.forget_if_made_by(ledger, latest):
            log.info("Erasing server %s, which removed the bot %d days ago", guild_id, GRACE_DAYS)
            privacy.begin_erasing_server(ledger, now)

    async with bot.database.erasing(guild_id):
        await bot.database.write(guild_id, begin_unless_back)


async def _until_done(bot: Services, guild_id: int, step: Callable[[Ledger], bool]) -> None:
    while not await bot.database.write(guild_id, step):
        pass
