"""The choice of a character's table of modifiers."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.game.characters.modifiers import OfferedTable
from bot.interactions.cards import Card, button
from bot.interactions.routes import custom_id
from bot.interactions.text import plain
from cogs.characters.sheets import bold_name
from dice.grid import signed
from dice.rulesets import ruleset_of
from storage.records.characters import Character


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
    back = button("Back", custom_id("manage-back", character.id))
    return Card("\n".join(lines), rows=[choices, [back]], private=True)


def _preview(table: OfferedTable) -> str:
    ruleset = ruleset_of(table.sheet.rules)
    found = ((name, ruleset.modifier(table.sheet, name)) for name in table.sheet.scores)
    given = [f"{name}\N{NO-BREAK SPACE}{signed(mod)}" for name, mod in found if mod is not None]
    now = " (now)" if table.in_use else ""
    return f"**{table.name}**{now}: {plain(', '.join(given))}" if given else ""
