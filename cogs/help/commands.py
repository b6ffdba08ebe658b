"""/help: how to use the bot."""

from discord import app_commands
from discord.ext import commands

from bot.game.help import Reader, reader
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read
from bot.interactions.user_installs import anywhere
from cogs.help.pages import FIRST, help_card


class Help(commands.Cog):
    @app_commands.command(description="What you can do here, and how")
    @anywhere
    @attended
    async def help(self, interaction: Interaction) -> None:
        await send(interaction, await _page(interaction, FIRST))

    @pressed("help")
    async def turn_to(self, interaction: Interaction) -> None:
        await update(interaction, await _page(interaction, chosen(interaction)[0]))


async def _page(interaction: Interaction, topic: str) -> Card:
    ids = interaction.client.command_ids
    if interaction.guild_id:
        return help_card(topic, await read(interaction, reader), ids)
    # A link to a command that is not offered here would lead nowhere.
    return help_card(topic, Reader(), {name: ids[name] for name in ids.keys() & {"roll", "odds"}})


async def setup(bot: Services) -> None:
    await bot.add_cog(Help())
