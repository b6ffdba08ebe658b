"""/character. Each subcommand, and each entry of Manage, is in a file that is named for it."""

from discord.ext import commands

from bot.interactions.services import Services
from cogs.characters.deaths import Dying
from cogs.characters.delete import Deleting
from cogs.characters.editing import Editing
from cogs.characters.enter import Entering
from cogs.characters.export import Exporting
from cogs.characters.importing import Importing
from cogs.characters.list import Listing, member_menu
from cogs.characters.log import Logs
from cogs.characters.manage import Managing
from cogs.characters.modifiers import Modifiers
from cogs.characters.npc_batches import NpcBatches
from cogs.characters.reveal import Revealing
from cogs.characters.show import Showing
from cogs.characters.transfer import Transferring


class Characters(
    Showing,
    Listing,
    Logs,
    Entering,
    Importing,
    Exporting,
    Deleting,
    Revealing,
    NpcBatches,
    Managing,
    Editing,
    Modifiers,
    Transferring,
    Dying,
    commands.GroupCog,
    name="character",
    description="Characters in this server",
):
    pass


async def setup(bot: Services) -> None:
    await bot.add_cog(Characters())
    bot.tree.add_command(member_menu())
