"""/character, and the Characters menu on a member."""

from discord.ext import commands

from bot.client import Rollwright
from cogs.characters.lookup import Lookup, member_menu
from cogs.characters.naming import Naming


class Characters(
    Lookup, Naming, commands.GroupCog, name="character", description="Characters in this server"
):
    pass


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Characters())
    bot.tree.add_command(member_menu())
