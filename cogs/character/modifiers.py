"""Choosing a table of modifiers, from Manage or an entered character's sheet."""

from collections.abc import Sequence

from discord import ButtonStyle
from discord.ext import commands

from bot.game.characters import modifiers
from bot.game.characters.modifiers import OfferedTable
from bot.interactions.cards import Card, button, update
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.character.manage import back_row, tell
from cogs.character.pages import SheetPage
from cogs.character.sheets import bold_name, current_card, with_line
from dice.formatting import signed
from dice.rulesets import ruleset_of
from storage.records.characters import Character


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


def modifiers_card(character: Character, tables: Sequence[OfferedTable]) -> Card:
    lines = [f"Which modifiers does {bold_name(character)} use? The change goes in the log."]
    lines += filter(None, map(_preview, tables))
    choices = [
        button(
            table.name[0].upper() + table.name[1:],
            custom_id("modifiers-from", character.id, table.id),
            ButtonStyle.primary if table.in_use else ButtonStyle.secondary,
            enabled=not table.in_use,
        )
        for table in tables
    ]
    return Card("\n".join(lines), rows=[choices, back_row(character)], private=True)


def _preview(table: OfferedTable) -> str:
    ruleset = ruleset_of(table.sheet.rules)
    found = ((name, ruleset.play.modifier(table.sheet, name)) for name in table.sheet.scores)
    given = [f"{name}\N{NO-BREAK SPACE}{signed(mod)}" for name, mod in found if mod is not None]
    now = " (now)" if table.in_use else ""
    return f"**{table.name}**{now}: {plain(', '.join(given))}" if given else ""
