"""/referee"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Rollwright
from bot.game import referees
from bot.ui.boundary import attended
from bot.ui.cards import Card, send
from bot.ui.scenes import Interaction, read, write
from dice.errors import Refusal


class Referee(commands.GroupCog, name="referee", description="For referees"):
    @app_commands.command(description="Show or set the role whose members are referees")
    @app_commands.describe(role="The new referee role", clear="Have no referee role")
    @attended
    async def role(
        self, interaction: Interaction, role: discord.Role | None = None, clear: bool = False
    ) -> None:
        if role and clear:
            raise Refusal("Give a role or clear it, not both.")
        if role or clear:
            await write(interaction, referees.set_role, role.id if role else None)
        role_id = await read(interaction, referees.role)
        holders = f"<@&{role_id}> and members" if role_id else "members"
        words = f"The referees here are {holders} with Manage Server."
        await send(interaction, Card(words, private=not (role or clear)))


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Referee())
