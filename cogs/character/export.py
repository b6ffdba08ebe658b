"""/character export, and Export under Manage."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game.characters import changes
from bot.game.files import exporting
from bot.game.files.exporting import Export, Extent, Format
from bot.game.scene import Player
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, button, send, update
from bot.interactions.exports import exported
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import clip, plain
from bot.interactions.transactions import actor_of, player_of, read
from bot.limits.rates import LIMIT
from cogs.character.manage import back_row
from cogs.character.sheets import bold_name
from cogs.picking import names_a_character
from dice.wording import counted, listed
from storage.records.characters import Character

_EXTENTS = {
    Extent.CHARACTER: "One character",
    Extent.PLAYER: "All of one player's characters",
    Extent.PARTY: "The party",
    Extent.CAMPAIGN: "Referee: this campaign, with its NPCs and tables",
    Extent.SERVER: "Referee: the server (every campaign that you referee)",
}
_FORMATS = {
    Format.JSON: "JSON: everything, for another server",
    Format.CSV: "CSV: names and scores, for a spreadsheet",
    Format.MARKDOWN: "Markdown: sheets and logs, for reading",
}


class Exporting(commands.Cog):
    @app_commands.command(
        description="Get characters as a file, privately", extras={LIMIT: "export"}
    )
    @app_commands.rename(form="format")
    @app_commands.describe(what="Default: one character", form="Default: JSON")
    @app_commands.choices(
        what=[Choice(name=words, value=extent.value) for extent, words in _EXTENTS.items()],
        form=[Choice(name=words, value=form.value) for form, words in _FORMATS.items()],
    )
    @names_a_character
    @attended
    async def export(
        self,
        interaction: Interaction,
        what: str = Extent.CHARACTER,
        form: str = Format.JSON,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        await _send_export(interaction, Extent(what), Format(form), name, player_of(player))

    @pressed("export")
    async def ask_format(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        await update(interaction, _formats_card(character))

    @pressed("export-as")
    async def export_as(self, interaction: Interaction, character_id: int, form: Format) -> None:
        interaction.client.limits.charge("export", interaction.guild_id, interaction.user.id)
        await _send_export(interaction, Extent.CHARACTER, form, f"#{character_id}", None)

    @pressed("export-server")
    async def export_server(self, interaction: Interaction) -> None:
        interaction.client.limits.charge("export", interaction.guild_id, interaction.user.id)
        await _send_export(interaction, Extent.SERVER, Format.JSON, None, None)


async def _send_export(
    interaction: Interaction, extent: Extent, form: Format, name: str | None, player: Player | None
) -> None:
    await interaction.response.defer(ephemeral=True, thinking=True)
    actor, asked = actor_of(interaction), (extent, form, name, player)
    assert interaction.guild_id
    export = exported(interaction, interaction.guild_id, actor, exporting.export, *asked)
    async with export as (made, files):
        # One file a message, since Discord limits the size of a request too.
        words = _exported(made, form, len(files))
        for file in files:
            await send(interaction, Card(words, files=[file], private=True))
            words = ""


def _exported(made: Export, form: Format, files: int) -> str:
    kept = [counted(count, noun) for noun, count in made.kept.counts.items()]
    held = [counted(made.count, "character")] * bool(made.count) + kept * (form is Format.JSON)
    words = f"Exported {listed(held)}."
    secrets = [counted(made.hidden, "hidden NPC")] * bool(made.hidden)
    secrets += [f"the referees' log of {counted(made.pasts, 'revealed NPC')}"] * bool(made.pasts)
    if form is Format.JSON:
        secrets += (counted(count, f"secret {noun}") for noun, count in made.kept.secret.items())
    if secrets:
        words += f" That includes {listed(secrets)}, so mind who gets it."
    if form is Format.CSV:
        left_out = "; ".join(["dice and logs", *kept, *made.left_out])
        words += f" This CSV leaves out {plain(clip(left_out, 800))}. JSON holds everything."
    if form is Format.MARKDOWN and kept:
        words += f" Markdown leaves out {listed(kept)}. JSON holds everything."
    if files > 1:
        words += f" It takes {files} files."
        words += "" if form is Format.MARKDOWN else " To import them, go in order."
    return words


def _formats_card(character: Character) -> Card:
    words = (
        f"Export {bold_name(character)}. JSON holds everything, CSV is for a spreadsheet, and "
        "Markdown is for reading."
    )
    forms = [
        button(label.partition(":")[0], custom_id("export-as", character.id, form))
        for form, label in _FORMATS.items()
    ]
    return Card(words, rows=[forms, back_row(character)], private=True)
