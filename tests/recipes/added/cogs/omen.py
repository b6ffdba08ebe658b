"""The /omen command."""

from discord import app_commands
from discord.ext import commands

from bot.game.characters import lookup, omens
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, button, send
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import plain
from bot.interactions.transactions import read, write


class Omens(commands.Cog):
    @app_commands.command(description="Read a character's omen")
    @app_commands.describe(name="Whose (default: your active character)")
    @attended
    async def omen(self, interaction: Interaction, name: str | None = None) -> None:
        await self.tell(interaction, (await read(interaction, lookup.find, name)).id)

    @pressed("omen")
    async def tell(self, interaction: Interaction, character_id: int) -> None:
        changed = await write(interaction, omens.read_omen, character_id)
        words = plain(f"{changed.character.called}: {changed.event.words}")
        again = button("Again", custom_id("omen", character_id))
        await send(interaction, Card(words, rows=[[again]], private=changed.character.hidden))


async def setup(bot: Services) -> None:
    await bot.add_cog(Omens())
