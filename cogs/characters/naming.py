"""Naming a character from its sheet."""

from discord.ext import commands

from bot.game import changes, lookup
from bot.game.names import NAME_LIMIT
from bot.ui.cards import ask, update
from bot.ui.routes import custom_id, pressed, typed
from bot.ui.scenes import Interaction, read, write
from bot.ui.sheets import sheet_card


class Naming(commands.Cog):
    @pressed("name")
    async def ask_name(self, interaction: Interaction, character_id: int, with_dice: int) -> None:
        character = await read(interaction, changes.kept, character_id)
        await ask(
            interaction,
            "Name your character",
            custom_id("named", character_id, with_dice),
            "Name",
            limit=NAME_LIMIT,
            default=character.name,
        )

    @pressed("named")
    async def take_name(self, interaction: Interaction, character_id: int, with_dice: int) -> None:
        await write(interaction, changes.rename, character_id, typed(interaction))
        history = await read(interaction, lookup.history, character_id)
        log = history.log if with_dice else None
        await update(interaction, await sheet_card(interaction.client, history.character, log))
