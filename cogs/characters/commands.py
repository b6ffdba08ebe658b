"""/character, and the Characters menu on a member."""

from discord.ext import commands

from bot.interactions.services import Services
from cogs.characters.changing import Changing
from cogs.characters.choosing_modifiers import Modifiers
from cogs.characters.dying import Dying
from cogs.characters.entering import Entering
from cogs.characters.exporting import Files
from cogs.characters.lookup import Lookup, member_menu
from cogs.characters.managing import Managing
from cogs.characters.naming import Naming
from cogs.characters.parting import Parting
from cogs.characters.revealing import Revealing
from cogs.characters.sheet_controls import SheetControls


class Characters(
    Lookup,
    SheetControls,
    Managing,
    Modifiers,
    Naming,
    Changing,
    Parting,
    Dying,
    Revealing,
    Entering,
    Files,
    commands.GroupCog,
    name="character",
    description="Characters in this server",
):
    pass


async def setup(bot: Services) -> None:
    await bot.add_cog(Characters())
    bot.tree.add_command(member_menu())
