"""Manage, on a sheet: all that is done to a character now and then.

Editing, modifiers, export, transfer, reveal, delete and death each have a file beside this one.
"""

from collections.abc import Callable
from dataclasses import dataclass

from discord.ext import commands

from bot.descriptions import marks
from bot.game.characters import changes, lifecycle, party, sheets
from bot.game.characters.sheets import SheetState
from bot.interactions.cards import Card, Row, button, in_rows, send, update
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.characters.news import post_in_play
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import active_card, bold_name, current_card, line_card
from dice.rulesets import ruleset_of
from storage.records.characters import Character

# What a phone fits in a row.
_ACROSS = 3


class Managing(commands.Cog):
    @pressed("manage")
    async def open_panel(self, interaction: Interaction, character_id: int) -> None:
        await send(interaction, await _panel(interaction, character_id))

    @pressed("manage-back")
    async def back_to_panel(self, interaction: Interaction, character_id: int) -> None:
        await update(interaction, await _panel(interaction, character_id))

    @pressed("retire")
    async def retire_pressed(self, interaction: Interaction, character_id: int) -> None:
        await tell(interaction, await write(interaction, lifecycle.retire, character_id))

    @pressed("restore")
    async def restore_pressed(self, interaction: Interaction, character_id: int) -> None:
        await _tell_in_play(interaction, await write(interaction, lifecycle.restore, character_id))

    @pressed("follow")
    async def follow(self, interaction: Interaction, character_id: int) -> None:
        await _tell_in_play(interaction, await write(interaction, party.add_follower, character_id))

    @pressed("stay")
    async def stay_behind(self, interaction: Interaction, character_id: int) -> None:
        changed = await write(interaction, party.drop_follower, character_id)
        await _tell_in_play(interaction, changed)

    @pressed("use")
    async def use_pressed(self, interaction: Interaction, character_id: int) -> None:
        character = await write(interaction, lifecycle.use, character_id)
        await update(interaction, await _panel(interaction, character_id))
        await send(interaction, active_card(character))

    @pressed("use-new")
    async def use_new(self, interaction: Interaction, character_id: int) -> None:
        character = await write(interaction, lifecycle.use, character_id)
        await update(interaction, await current_card(interaction, character_id, SheetPage.NEW))
        await send(interaction, active_card(character))


async def tell(interaction: Interaction, changed: changes.Changed) -> None:
    """Bring the pressed panel up to date, and tell the channel of the change in a line."""
    await update(interaction, await _panel(interaction, changed.character.id))
    await send(interaction, line_card(changed.character, changed.event.words))


async def _tell_in_play(interaction: Interaction, changed: changes.Changed) -> None:
    await update(interaction, await _panel(interaction, changed.character.id))
    await post_in_play(interaction, changed)


async def _panel(interaction: Interaction, character_id: int) -> Card:
    return manage_card(await read(interaction, sheets.to_change, character_id))


@dataclass(frozen=True)
class PanelButton:
    """A button of the panel. Its `@pressed` action takes the character's id, and checks rights."""

    label: str
    action: str
    applies: Callable[[SheetState], bool] = lambda state: True


def _has_tables(state: SheetState) -> bool:
    return ruleset_of(state.character.sheet.rules).play.modifier_choice is not None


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


def _is_played(character: Character, *, follower: bool) -> bool:
    return not (character.npc or character.retired) and character.follower == follower


def back_row(character: Character) -> Row:
    return [button("Back", custom_id("manage-back", character.id))]
