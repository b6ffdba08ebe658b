"""/help"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Rollwright
from bot.ui.boundary import attended
from bot.ui.cards import OPEN, Card, send
from bot.ui.scenes import Interaction

_FIRST_STEPS = """\
**Your first character**
1. Type `/traveller roll` and send it.
2. Tap the buttons, if there is a choice to make.
3. Tap **Give a name**.

If the referee has posted a board, tap its **Roll** button instead."""


class Help(commands.Cog):
    @app_commands.command(description="How to roll a first character, and what else there is")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @attended
    async def help(self, interaction: Interaction) -> None:
        embed = discord.Embed(title="Rollwright", description=_FIRST_STEPS, colour=OPEN)
        await send(interaction, Card(embeds=[embed], private=True))


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Help())
