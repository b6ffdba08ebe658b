"""/character, and the Characters menu on a member."""

from discord.ext import commands

from bot.client import Rollwright
from cogs.characters.lookup import Lookup, member_menu
from cogs.characters.naming import Naming
from cogs.characters.changing import Changing
from cogs.characters.parting import Parting
from cogs.characters.revealing import Revealing
from cogs.characters.entering import Entering


class Characters(
    Lookup, Naming, Changing, Parting, Revealing, Entering, commands.GroupCog, name="character", description="Characters in this server"
):
    pass


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Characters())
    bot.tree.add_command(member_menu())
