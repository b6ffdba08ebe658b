"""/help: how to use the bot."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.game.campaigns import house_rules
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read
from bot.interactions.user_installs import anywhere
from cogs.help.pages import DICE, FIRST, help_card

_NO_SERVER = (
    "`/roll` and `/odds` work here, and nothing is stored. "
    "Characters and the rest need a server that has added the bot."
)


class Help(commands.Cog):
    @app_commands.command(description="How to roll a first character, and what else there is")
    @anywhere
    @attended
    async def help(self, interaction: Interaction) -> None:
        await send(interaction, await _page(interaction, FIRST if interaction.guild_id else DICE))

    @pressed("help")
    async def turn_to(self, interaction: Interaction) -> None:
        await update(interaction, await _page(interaction, chosen(interaction)[0]))


async def _page(interaction: Interaction, topic: str) -> Card:
    ids = interaction.client.command_ids
    if interaction.guild_id:
        return help_card(topic, await read(interaction, house_rules.ruleset_here), ids)
    # A link to a command that is not offered here would lead nowhere.
    card = help_card(topic, None, {name: ids[name] for name in ids.keys() & {"roll", "odds"}})
    return replace(card, content=_NO_SERVER)


async def setup(bot: Services) -> None:
    await bot.add_cog(Help())
