"""Nudging a board's players, and sending blind results to their channel."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.game import notices
from bot.interactions.retries import until_reached
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import BLIND_RESULTS, write
from cogs.campaigns.blind_channel import forward
from cogs.group.message import acknowledge, take_click
from cogs.notices import NUDGED, notify
from dice.errors import Refusal
from storage.records import rolls


class Notices(commands.Cog):
    def __init__(self, bot: Services) -> None:
        self.bot = bot
        self._forwarding: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @pressed("nudge")
    async def nudge(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        board, audience = await write(interaction, notices.nudge, click)
        await acknowledge(interaction)
        if not await notify(interaction, audience, NUDGED, board.message_id, board.channel_id):
            await write(interaction, notices.return_nudge, board)
            raise Refusal("Discord did not take the nudge. Try again shortly.")

    @commands.Cog.listener(f"on_{BLIND_RESULTS}")
    async def forward_results(self, guild_id: int) -> None:
        """Send a server's waiting results. One at a time, so that none is sent twice."""
        task = asyncio.current_task()
        assert task
        self.bot.running.add(task)
        try:
            async with self._forwarding.setdefault(guild_id, asyncio.Lock()):
                await forward(self.bot, guild_id)
        finally:
            self.bot.running.discard(task)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        survey = self.bot.database.survey
        for guild_id in await until_reached(lambda: survey(rolls.servers_with_unsent)):
            if self.bot.serves(guild_id):
                self.bot.dispatch(BLIND_RESULTS, guild_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            self.bot.dispatch(BLIND_RESULTS, after.guild.id)


async def setup(bot: Services) -> None:
    await bot.add_cog(Notices(bot))
