"""The Manage panel, and those of its entries that it answers itself.

Notes, Delete and Reveal lead to the forms and questions of their commands, and stand beside those.
"""

from discord.ext import commands

from bot.game.characters import changes, forms, lifecycle, party, sheets
from bot.game.files.exporting import Extent, Format
from bot.game.fingerprints import fingerprint
from bot.interactions.cards import Card, send, update
from bot.interactions.forms import ask, typed
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from bot.names import NAME_LIMIT
from cogs.characters.exporting import send_export
from cogs.characters.followers import post_in_play
from cogs.characters.manage import export_card, manage_card
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import active_card, current_card, line_card


class Managing(commands.Cog):
    @pressed("manage")
    async def open_panel(self, interaction: Interaction, character_id: int) -> None:
        await send(interaction, await _panel(interaction, character_id))

    @pressed("manage-back")
    async def back_to_panel(self, interaction: Interaction, character_id: int) -> None:
        await update(interaction, await _panel(interaction, character_id))

    @pressed("rename")
    async def ask_new_name(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        form_id = custom_id("renamed", character_id, fingerprint(character.name))
        title = f"Rename {character.called}"
        await ask(interaction, title, form_id, "Name", limit=NAME_LIMIT, default=character.name)

    @pressed("renamed")
    async def take_new_name(self, interaction: Interaction, character_id: int, seen: int) -> None:
        changed = await write(interaction, forms.rename, character_id, typed(interaction), seen)
        await tell(interaction, changed)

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

    @pressed("export")
    async def ask_format(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        await update(interaction, export_card(character))

    @pressed("export-as")
    async def export_as(self, interaction: Interaction, character_id: int, form: Format) -> None:
        interaction.client.limits.charge("export", interaction.guild_id, interaction.user.id)
        await send_export(interaction, Extent.CHARACTER, form, f"#{character_id}", None)


async def tell(interaction: Interaction, changed: changes.Changed) -> None:
    """Bring the pressed panel up to date, and tell the channel of the change in a line."""
    await update(interaction, await _panel(interaction, changed.character.id))
    await send(interaction, line_card(changed.character, changed.event.words))


async def _tell_in_play(interaction: Interaction, changed: changes.Changed) -> None:
    await update(interaction, await _panel(interaction, changed.character.id))
    await post_in_play(interaction, changed)


async def _panel(interaction: Interaction, character_id: int) -> Card:
    return manage_card(await read(interaction, sheets.to_change, character_id))
