"""The /rolls command."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.rolls import history
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, read_at_length
from cogs.rolls.cards import faces_card, recent_card


class Rolls(commands.Cog):
    @app_commands.command(description="Recent rolls here, and whether the dice are fair")
    @app_commands.describe(
        player="Only this player's",
        view="The recent rolls (default), or the faces against fair dice",
        die="Show the faces of the die with this many sides",
    )
    @attended
    async def rolls(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        view: Literal["recent", "faces"] = "recent",
        die: app_commands.Range[int, 1] | None = None,
    ) -> None:
        player_id = player.id if player else None
        if view == "faces" or die:
            await interaction.response.defer(ephemeral=True)
            await send(interaction, await _faces(interaction, player_id, die))
        else:
            await send(interaction, await _recent(interaction, player_id, 0))

    @pressed("rolls")
    async def turn_page(self, interaction: Interaction, player_id: int, number: int) -> None:
        await update(interaction, await _recent(interaction, player_id or None, number))

    @pressed("faces")
    async def show_faces(self, interaction: Interaction, player_id: int) -> None:
        await interaction.response.defer()
        await update(interaction, await _faces(interaction, player_id or None, None))

    @pressed("die")
    async def show_die(self, interaction: Interaction, player_id: int) -> None:
        await interaction.response.defer()
        sides = int(chosen(interaction)[0])
        await update(interaction, await _faces(interaction, player_id or None, sides))


async def _recent(interaction: Interaction, player_id: int | None, number: int) -> Card:
    return recent_card(await read(interaction, history.recent, player_id, number), player_id)


async def _faces(interaction: Interaction, player_id: int | None, sides: int | None) -> Card:
    faces = await read_at_length(interaction, history.faces, player_id, *_channels(interaction))
    return faces_card(faces, player_id, sides)


def _channels(interaction: Interaction) -> tuple[set[int], set[int]]:
    """The channels and threads that this member can read, and those known to be closed to them.

    Who is in a private thread is not known. Nor is a channel that is hidden from the bot, which
    arrives as if it were closed to all.
    """
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return set(), set()
    seen = {one.id for one in guild.channels if one.permissions_for(member).view_channel}
    known = {one.id for one in guild.channels if one.permissions_for(guild.me).view_channel}
    closed = known - seen
    seen |= {t.id for t in guild.threads if t.parent_id in seen and not t.is_private()}
    closed |= {t.id for t in guild.threads if t.parent_id in closed}
    return seen, closed


async def setup(bot: Services) -> None:
    await bot.add_cog(Rolls())
