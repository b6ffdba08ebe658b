"""Naming a character, by command or from its sheet."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import changes, forms
from bot.game.fingerprints import fingerprint
from bot.interactions.boundary import attended
from bot.interactions.cards import send, update
from bot.interactions.forms import ask, typed
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from bot.names import NAME_LIMIT
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import current_card, line_card
from cogs.picking import changeable, names_a_character


class Naming(commands.Cog):
    @app_commands.command(description="Give a character a new name")
    @app_commands.describe(to="The new name")
    @names_a_character
    @attended
    async def rename(
        self,
        interaction: Interaction,
        to: str,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        character = await changeable(interaction, name, player)
        changed = await write(interaction, changes.rename, character.id, to)
        await send(interaction, line_card(changed.character, changed.event.words))

    @pressed("name")
    async def ask_name(self, interaction: Interaction, character_id: int, with_dice: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        await ask(
            interaction,
            "Name your character",
            custom_id("named-at", character_id, with_dice, fingerprint(character.name)),
            "Name",
            limit=NAME_LIMIT,
            default=character.name,
        )

    @pressed("named")
    async def take_name(self, interaction: Interaction, character_id: int, with_dice: int) -> None:
        await write(interaction, changes.rename, character_id, typed(interaction))
        await _show_named(interaction, character_id, with_dice)

    @pressed("named-at")
    async def take_name_as_shown(
        self, interaction: Interaction, character_id: int, with_dice: int, seen: int
    ) -> None:
        await write(interaction, forms.rename, character_id, typed(interaction), seen)
        await _show_named(interaction, character_id, with_dice)


async def _show_named(interaction: Interaction, character_id: int, with_dice: int) -> None:
    page = SheetPage.NEW if with_dice else SheetPage.FRONT
    await update(interaction, await current_card(interaction, character_id, page))
