"""/party: the campaign's characters side by side."""

from discord import app_commands
from discord.ext import commands

from bot.game.characters import columns
from bot.interactions.boundary import attended
from bot.interactions.cards import send, update
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read
from cogs.party.cards import party_card


class Party(commands.Cog):
    @app_commands.command(name="party", description="The campaign's characters, side by side")
    @app_commands.rename(typed="show")
    @app_commands.describe(typed="The columns, like HP, AC: attributes, trackers, figures, traits")
    @attended
    async def show(
        self,
        interaction: Interaction,
        typed: app_commands.Range[str, 1, columns.SHOW_LIMIT] | None = None,
    ) -> None:
        found, details = await read(interaction, columns.gather, typed or "")
        await send(interaction, party_card(found, 0, details))

    @pressed("party")
    async def turn(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        await self.turn_columns(interaction, campaign_id, number, "")

    @pressed("party-show")
    async def turn_columns(
        self, interaction: Interaction, campaign_id: int, number: int, typed: str
    ) -> None:
        found, details = await read(interaction, columns.gather, typed, campaign_id)
        await update(interaction, party_card(found, number, details))


async def setup(bot: Services) -> None:
    await bot.add_cog(Party())
