"""The buttons on a board, for every ruleset."""

from discord.ext import commands

from bot.client import Rollwright
from bot.game import group_roll
from bot.ui.cards import send
from bot.ui.prompts import progress_card
from bot.ui.routes import pressed
from bot.ui.scenes import Interaction, write


class Boards(commands.Cog):
    @pressed("seat")
    async def take_seat(self, interaction: Interaction, board_id: int) -> None:
        assert interaction.message
        progress = await write(interaction, group_roll.take_seat, board_id, interaction.message.id)
        await send(interaction, await progress_card(interaction.client, progress))

    @pressed("close")
    async def close(self, interaction: Interaction, board_id: int) -> None:
        assert interaction.message
        await write(interaction, group_roll.close, board_id, interaction.message.id)
        # The painter makes the edit, so that no older one can land after it.
        await interaction.response.defer()


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Boards())
