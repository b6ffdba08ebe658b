"""/party."""

from discord import app_commands
from discord.ext import commands

from bot.client import Rollwright
from bot.game import party
from bot.ui.boundary import attended
from bot.ui.cards import send, update
from bot.ui.party import party_card
from bot.ui.routes import pressed
from bot.ui.scenes import Interaction, read


class Party(commands.Cog):
    @app_commands.command(name="party", description="The campaign's characters, side by side")
    @attended
    async def show(self, interaction: Interaction) -> None:
        await send(interaction, party_card(await read(interaction, party.gather), 0))

    @pressed("party")
    async def turn(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        found = await read(interaction, party.gather, campaign_id)
        await update(interaction, party_card(found, number))


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Party())
