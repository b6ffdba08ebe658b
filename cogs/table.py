"""The /table command, its forms, and the buttons under a table or named change."""

import asyncio
import io
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.exchange.reading.results import Question
from bot.exchange.reading.table_file import FILE_BYTES
from bot.game.tables import finding, reading, saving
from bot.game.tables.finding import Found
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import send, update
from bot.interactions.forms import answers, ask, field, show_form, text_box, typed
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import paginate, size
from bot.interactions.transactions import read, write
from cogs import campaign_content as cards
from cogs.character.importing import fetch, question_card
from cogs.set.cards import asking
from dice.errors import Offer, Refusal
from dice.games.campaign_content import LINE_LIMIT, TABLE_ROLL_LIMIT, Kind
from dice.games.tables import rows_text

T = TypeVar("T")

_BOX = 4_000
_EXAMPLE = "1-3 Goblins\n4-5 [[2d6]] rats\n6 A purse => Gold+10"


async def _suggest_tables(interaction: Interaction, typed: str) -> Suggestions:
    """Enter takes the top one, so for a referee that is the new name that was typed."""
    return [(one, one) for one in await read(interaction, finding.suggested, typed)]


class Tables(commands.Cog):
    @app_commands.command(description="The campaign's tables and named changes. Referee: add one")
    @app_commands.describe(
        name="A table to paste rows into, like Wandering monster (default: list them all)",
        file="Its rows, as text or a spreadsheet, in place of the form",
    )
    @app_commands.autocomplete(name=completer(_suggest_tables))
    @attended
    async def table(
        self,
        interaction: Interaction,
        name: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        if file:
            name = name or PurePosixPath(file.filename).stem.replace("_", " ")
            await _take_file(interaction, await read(interaction, finding.to_edit, name), file, "")
        elif name is None:
            await send(interaction, cards.list_card(await read(interaction, finding.listing), 0))
        elif (found := await read(interaction, finding.named, name)).referees:
            await _edit(interaction, found)
        else:
            await send(interaction, cards.saved_card(found))

    @pressed("tables")
    async def turn_list(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        listing = await read(interaction, finding.listing, campaign_id)
        await update(interaction, cards.list_card(listing, number))

    @pressed("table-picked")
    async def show_picked(self, interaction: Interaction, campaign_id: int) -> None:
        kind, _, name = chosen(interaction)[0].partition(":")
        await self.show(interaction, campaign_id, Kind(kind), 0, name)

    @pressed("table")
    async def show(
        self, interaction: Interaction, campaign_id: int, kind: Kind, number: int, name: str
    ) -> None:
        found = await read(interaction, finding.to_show, campaign_id, kind, name)
        await update(interaction, cards.saved_card(found, number))

    @pressed("table-edit")
    async def edit(self, interaction: Interaction, campaign_id: int, kind: Kind, name: str) -> None:
        await _edit(interaction, await read(interaction, finding.to_edit, name, campaign_id, kind))

    @pressed("table-rows")
    async def take_rows(
        self, interaction: Interaction, campaign_id: int, seen: int, name: str
    ) -> None:
        found = await read(interaction, finding.to_edit, name, campaign_id)
        given = answers(interaction)
        try:
            # Discord cuts a longer paste off without a word.
            if size(given["more"] or given["rows"]) >= _BOX - 1:
                raise Refusal(
                    "The box is full, so the paste was probably cut off. Put the later rows in "
                    "the second box, or attach them all as a file."
                )
            pasted = f"{given['rows']}\n{given['more']}"
            await interaction.response.defer(ephemeral=True, thinking=True)
            table = await _in_a_worker(interaction, reading.from_text, found, pasted, given["dice"])
        except Refusal as refusal:
            again = Offer("Open the form again", "table-edit", (campaign_id, Kind.TABLE, name))
            raise Refusal(f"Nothing was saved. {refusal}", offers=[again]) from None
        stored = await write(interaction, saving.save_table, campaign_id, table, seen)
        await send(interaction, cards.stored_card(stored))

    @pressed("table-file")
    async def take_file_as(
        self, interaction: Interaction, campaign_id: int, name: str, answer: str
    ) -> None:
        """Answer a file's question. A menu's id holds no `answer`."""
        found = await read(interaction, finding.to_edit, name, campaign_id)
        if not (interaction.message and interaction.message.attachments):
            raise Refusal("Discord no longer has the file.", advice="Attach it to /table again.")
        file = interaction.message.attachments[0]
        await _take_file(interaction, found, file, answer or "".join(chosen(interaction)))

    @pressed("table-line")
    async def take_line(
        self, interaction: Interaction, campaign_id: int, seen: int, name: str
    ) -> None:
        storing = write(interaction, saving.save_line, name, typed(interaction), campaign_id, seen)
        await update(interaction, cards.stored_card(await asking(interaction, storing)))

    @pressed("table-gains")
    async def make_gains(self, interaction: Interaction, campaign_id: int, name: str) -> None:
        found = await write(interaction, saving.make_gains, campaign_id, name)
        await update(interaction, cards.saved_card(found))

    @pressed("table-open")
    async def set_open(
        self, interaction: Interaction, campaign_id: int, kind: Kind, is_open: int, name: str
    ) -> None:
        found = await write(interaction, saving.set_open, campaign_id, kind, name, bool(is_open))
        await update(interaction, cards.saved_card(found))

    @pressed("table-remove")
    async def remove(
        self, interaction: Interaction, campaign_id: int, kind: Kind, name: str
    ) -> None:
        found = await read(interaction, finding.to_edit, name, campaign_id, kind)
        await interaction.response.defer()
        # First, so that nothing goes that could not be handed back.
        text = await _text_of(interaction, found)
        await write(interaction, saving.remove, campaign_id, kind, name, found.stamp)
        listing = await read(interaction, finding.listing, campaign_id)
        await update(interaction, cards.list_card(listing, 0))
        await send(interaction, cards.removed_card(found.name, text))


async def _edit(interaction: Interaction, found: Found) -> None:
    """Open the form, with what is saved under the name, if anything."""
    value = found.saved.value if found.saved else None
    ids = found.campaign_id, found.stamp, found.name
    if isinstance(value, str):
        label, form_id = "Changes, as /set takes them", custom_id("table-line", *ids)
        await ask(
            interaction, found.name, form_id, label, limit=LINE_LIMIT, default=value, long=True
        )
        return
    is_long = found.saved is not None and found.saved.size > 2 * _BOX
    rows, dice = "", ""
    if value and not is_long:
        rows, dice = await asyncio.to_thread(reading.to_edit, value)
    # With room to edit in.
    first, more, *others = [*paginate(rows.split("\n"), _BOX - 100), "", ""]
    if is_long or any(others):
        await interaction.response.defer(ephemeral=True, thinking=True)
        await send(interaction, cards.too_long_card(found.name, await _text_of(interaction, found)))
        return
    fields = [
        field(
            "Rows, as they stand in your book",
            text_box("rows", _BOX, first, required=True, long=True, example=_EXAMPLE),
        ),
        field(
            "More rows",
            text_box("more", _BOX, more, required=False, long=True),
            "If they did not all fit",
        ),
        field(
            "Dice",
            text_box("dice", TABLE_ROLL_LIMIT, dice, required=False),
            "If the rows do not tell, like 2d6+{Int.mod}",
        ),
    ]
    await show_form(interaction, found.name, custom_id("table-rows", *ids), fields)


async def _take_file(
    interaction: Interaction, found: Found, file: discord.Attachment, answer: str
) -> None:
    if file.size > FILE_BYTES:
        raise Refusal(
            f"A table's file takes at most 1 MiB, and this has {file.size:,} bytes. Split it."
        )
    interaction.client.limits.charge("import", interaction.guild_id, interaction.user.id)
    # After “thinking”, a private menu could not be cleared of its pick.
    await interaction.response.defer(ephemeral=True, thinking=not chosen(interaction))
    data = await fetch(interaction, file)
    table = await _in_a_worker(interaction, reading.from_file, found, data, answer)
    if isinstance(table, Question):
        copy = discord.File(io.BytesIO(data), file.filename)
        await send(
            interaction, question_card(table, copy, "table-file", found.campaign_id, found.name)
        )
        return
    old = await _text_of(interaction, found)
    stored = await write(interaction, saving.save_table, found.campaign_id, table, found.stamp)
    await send(interaction, cards.stored_card(replace(stored, replaced=old)))


async def _text_of(interaction: Interaction, found: Found) -> str:
    """What is saved under a name, if anything, as a file of it would have it."""
    if isinstance(value := found.saved.value if found.saved else "", str):
        return value
    return f"Dice: {value.roll}\n{await _in_a_worker(interaction, rows_text, value)}"


async def _in_a_worker(interaction: Interaction, work: Callable[..., T], *given: object) -> T:
    assert interaction.guild_id
    async with interaction.client.workers.lock(interaction.guild_id):
        return await interaction.client.workers.run(work, *given)


async def setup(bot: Services) -> None:
    await bot.add_cog(Tables())
