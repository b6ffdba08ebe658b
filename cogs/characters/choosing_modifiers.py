"""Choosing a table of modifiers, from the Manage panel or an entered character's sheet."""

from discord.ext import commands

from bot.game.characters import modifiers
from bot.interactions.cards import update
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from cogs.characters.managing import tell
from cogs.characters.modifiers import modifiers_card
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import current_card, with_line


class Modifiers(commands.Cog):
    @pressed("modifiers")
    async def offer_tables(self, interaction: Interaction, character_id: int) -> None:
        character, tables = await read(interaction, modifiers.tables_for, character_id)
        await update(interaction, modifiers_card(character, tables))

    @pressed("modifiers-from")
    async def adopt_table(self, interaction: Interaction, character_id: int, table: str) -> None:
        await tell(interaction, await write(interaction, modifiers.adopt, character_id, table))

    @pressed("modifiers-new")
    async def adopt_pasted(self, interaction: Interaction, character_id: int, table: str) -> None:
        changed = await write(interaction, modifiers.adopt, character_id, table)
        card = await current_card(interaction, character_id, SheetPage.NEW)
        await update(interaction, with_line(card, changed.event.words))
