"""Telling the referee of a server that installed the commands without the bot user."""

import time
from contextlib import suppress

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.cli.invite import PERMISSIONS
from bot.interactions.cards import Card, send
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read
from dice.errors import Refusal

_QUIET_SECONDS = 7 * 86_400
_REFEREES_REMEMBERED = 10_000

_COST = """\
**This server has the bot's commands, but the bot is not a member.** Until it is:
- A board may fall behind until somebody taps it.
- A group roll cannot seat a voice channel.
- Removing the commands does not erase what is stored here. Use `/privacy` for that first.

Anyone with Manage Server can add it, and nothing is lost."""


class MissingBotUser(commands.Cog):
    def __init__(self) -> None:
        self._told: TTLCache[tuple[int, int], bool] = TTLCache(
            _REFEREES_REMEMBERED, _QUIET_SECONDS, lambda: time.monotonic()
        )

    @commands.Cog.listener()
    async def on_command_without_bot_user(self, interaction: Interaction) -> None:
        if not ((guild_id := interaction.guild_id) and interaction.client.is_ready()):
            return
        who = guild_id, interaction.user.id
        # Nothing can follow a form, or a command that a flood left unanswered.
        unfollowed = (None, discord.InteractionResponseType.modal)
        if who in self._told or interaction.response.type in unfollowed:
            return
        with suppress(Refusal, discord.HTTPException):
            if await read(interaction, lambda scene: scene.referees(scene.campaign_id)):
                self._told[who] = True
                await send(interaction, _card(interaction.application_id, guild_id))


def _card(application_id: int, guild_id: int) -> Card:
    link = discord.utils.oauth_url(
        application_id,
        permissions=discord.Permissions(sum(PERMISSIONS.values())),
        guild=discord.Object(guild_id),
        scopes=("bot", "applications.commands"),
    )
    return Card(_COST, rows=[[discord.ui.Button(label="Add the bot", url=link)]], private=True)


async def setup(bot: Services) -> None:
    await bot.add_cog(MissingBotUser())
