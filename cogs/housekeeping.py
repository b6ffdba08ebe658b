"""Running the housekeeping on a schedule, and noting which servers add or remove the bot."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord.ext import commands, tasks

from bot.host import housekeeping
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import now, sent_at
from storage.engine.errors import StorageTrouble
from storage.records import removals

log = logging.getLogger(__name__)

_ROUND_SECONDS, _SOON_SECONDS = 6 * 3600, 600
_SERVERS_REMEMBERED, _USE_NOTED_SECONDS = 10_000, 3600


class Housekeeping(commands.Cog):
    def __init__(self, bot: Services) -> None:
        self._bot = bot
        self._sweeping: asyncio.Task[None] | None = None
        self._next: asyncio.TimerHandle | None = None
        self.clock = housekeeping.DiscordClock(bot)
        self._use_noted: TTLCache[int, bool] = TTLCache(
            _SERVERS_REMEMBERED, _USE_NOTED_SECONDS, lambda: time.monotonic()
        )
        bot.watchers.append(self._watch)

    async def cog_unload(self) -> None:
        for pending in (self._next, self._sweeping):
            if pending:
                pending.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Only now does the bot know which servers it is in.
        if not self._sweeping:
            self._start()

    def _watch(self, interaction: Interaction) -> None:
        bot, guild_id = self._bot, interaction.guild_id
        if not self.clock.has_heard:
            bot.dispatch("first_interaction")
        self.clock.hear(sent_at(interaction))
        if guild_id and bot.lacks_bot_user(interaction) and guild_id not in self._use_noted:
            self._use_noted[guild_id] = True
            bot.dispatch("use_without_bot_user", guild_id)

    @commands.Cog.listener()
    async def on_first_interaction(self) -> None:
        if self._sweeping:
            # The sweep at the start did not know how long the bot had been stopped.
            self._sweep_within(_SOON_SECONDS)
        with suppress(StorageTrouble):
            await self.clock.store()

    @commands.Cog.listener()
    async def on_use_without_bot_user(self, guild_id: int) -> None:
        """If the server once removed the bot user, it is back."""
        try:
            await self._bot.database.write(guild_id, removals.forget)
        except StorageTrouble:
            self._use_noted.pop(guild_id, None)
            raise

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._use_noted.pop(guild.id, None)
        await self._bot.database.write(guild.id, partial(removals.note, at=self.clock.now()))

    # discord.py reports some joins as the end of an outage.
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        # The first sweep sees to those that arrive before it.
        if self._sweeping:
            await self._bot.database.write(guild.id, removals.forget)

    @tasks.loop(seconds=_ROUND_SECONDS)
    async def sweep(self) -> None:
        done = False
        try:
            done = await housekeeping.sweep(self._bot, self.clock, now())
        except StorageTrouble as trouble:
            log.warning("Housekeeping waits for its next round: %s", trouble)
        except Exception:
            log.exception("Housekeeping failed")
        self._sweep_within(_ROUND_SECONDS if done else _SOON_SECONDS)

    def _sweep_within(self, seconds: float) -> None:
        # Not `sweep.start()`, which goes by the host's clock and stalls if that is set back.
        loop = asyncio.get_running_loop()
        if self._next is None or self._next.when() > loop.time() + seconds:
            if self._next:
                self._next.cancel()
            self._next = loop.call_later(seconds, self._start)

    def _start(self) -> None:
        self._next = None
        if self._sweeping and not self._sweeping.done():
            self._sweep_within(_SOON_SECONDS)
        else:
            self._sweeping = asyncio.create_task(self.sweep())


async def setup(bot: Services) -> None:
    await bot.add_cog(Housekeeping(bot))
