"""The Manage panel: all that is done to a character now and then."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.descriptions import marks
from bot.game.characters.sheets import SheetState
from bot.game.files.exporting import Format
from bot.interactions.cards import Card, Row, button, in_rows
from bot.interactions.routes import custom_id
from bot.interactions.text import plain
from cogs.characters.sheets import bold_name
from dice.rulesets import ruleset_of
from storage.records.characters import Character

# What a phone fits in a row.
_ACROSS = 3


@dataclass(frozen=True)
class PanelButton:
    """A button of the panel. Its `@pressed` action takes the character's id, and checks rights."""

    label: str
    action: str
    applies: Callable[[SheetState], bool] = lambda state: True


def _has_tables(state: SheetState) -> bool:
    return ruleset_of(state.character.sheet.rules).modifier_choice is not None


BUTTONS = (
    PanelButton("Rename", "rename"),
    PanelButton("Notes", "notes"),
    PanelButton("Modifiers", "modifiers", _has_tables),
    PanelButton("Export", "export"),
    PanelButton("Transfer", "transfer", lambda state: not state.character.hidden),
    PanelButton("Reveal", "reveal-asked", lambda state: state.character.hidden),
    PanelButton("Retire", "retire", lambda state: not state.character.retired),
    PanelButton("Restore", "restore", lambda state: state.character.retired),
    PanelButton("Delete", "delete-asked"),
    PanelButton("Died", "died", lambda state: not state.character.retired),
    PanelButton("Death", "death", lambda state: state.character.dead and state.character.retired),
    PanelButton("In play too", "follow", lambda state: _is_played(state.character, follower=False)),
    PanelButton("Stay behind", "stay", lambda state: _is_played(state.character, follower=True)),
    PanelButton("Play this one", "use", lambda state: state.active_instead is not None),
)

_FORMATS = {Format.JSON: "JSON", Format.CSV: "CSV", Format.MARKDOWN: "Markdown"}


def manage_card(state: SheetState) -> Card:
    character = state.character
    about = [character.owner_name, *marks(character)]
    words = f"Manage {bold_name(character)} · {plain(', '.join(about))}"
    if active := state.active_instead:
        words += f"\nThe active character is **{plain(active.called)}**."
    buttons = [
        button(one.label, custom_id(one.action, character.id))
        for one in BUTTONS
        if one.applies(state)
    ]
    return Card(words, rows=in_rows(buttons, _ACROSS), private=True)


def transfer_card(character: Character) -> Card:
    words = (
        f"Who is to have {bold_name(character)}? A referee's choice is carried out at once. "
        "A player's waits for a referee."
    )
    members: discord.ui.UserSelect[discord.ui.View] = discord.ui.UserSelect(
        placeholder="The new owner", custom_id=custom_id("transfer-to", character.id)
    )
    return Card(words, rows=[[members], _back(character)], private=True)


def export_card(character: Character) -> Card:
    words = (
        f"Export {bold_name(character)}. JSON holds everything, CSV is for a spreadsheet, and "
        "Markdown is for reading."
    )
    forms = [
        button(label, custom_id("export-as", character.id, form))
        for form, label in _FORMATS.items()
    ]
    return Card(words, rows=[forms, _back(character)], private=True)


def _is_played(character: Character, *, follower: bool) -> bool:
    return not (character.npc or character.retired) and character.follower == follower


def _back(character: Character) -> Row:
    return [button("Back", custom_id("manage-back", character.id))]
