"""The buttons on a batch of NPCs, for every ruleset."""

from discord.ext import commands

from bot.client import Rollwright
from bot.game import npcs
from bot.ui.cards import update
from bot.ui.npcs import batch_card
from bot.ui.routes import pressed
from bot.ui.scenes import Interaction, read


class Npcs(commands.Cog):
    @pressed("npcs")
    async def turn(self, interaction: Interaction, first_id: int, count: int, number: int) -> None:
        batch = await read(interaction, npcs.page, first_id, count, number)
        await update(interaction, batch_card(batch))


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Npcs())
