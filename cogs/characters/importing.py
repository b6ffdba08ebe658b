"""Importing a file, and settling what it left open: its reading, bad rows and owners."""

import asyncio
import io
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.exchange.arrivals import Question
from bot.exchange.workbooks import is_workbook
from bot.game.characters import matching
from bot.game.files import importing, waiting_imports
from bot.game.files.importing import ImportTerms, PreparedImport
from bot.interactions import in_parts
from bot.interactions.boundary import attended
from bot.interactions.cards import send, update
from bot.interactions.members import members_among, picked_players
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import bill_of, read, write
from bot.limits.rates import LIMIT
from cogs.characters.imports import bad_rows_card, imported_card, matching_card, question_card
from cogs.picking import RULESET_CHOICES, human
from dice.errors import Refusal
from dice.rulesets import find_ruleset

# A smaller text is read sooner than the worker starts.
_LIGHT_BYTES = 4_000
_MOST_LOOKUPS = 50


class Imports(commands.Cog):
    @app_commands.command(
        name="import",
        description="Add the characters in a spreadsheet or an exported file",
        extras={LIMIT: "import"},
    )
    @app_commands.describe(
        file="A spreadsheet or our JSON, up to 10 MiB; leave out to match an earlier one's players",
        ruleset="Spreadsheet: the game, where the headings do not tell",
        options="Spreadsheet: the ruleset's options, like abilities=Body,Mind,Soul",
        player="Who gets them all, whatever the file says; only a referee names another",
        hidden="Referee: make them all hidden NPCs",
    )
    @app_commands.choices(ruleset=RULESET_CHOICES)
    @attended
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        ruleset: str | None = None,
        options: str = "",
        player: discord.Member | None = None,
        hidden: bool = False,
    ) -> None:
        if file is None:
            asked = ruleset or options or player or hidden
            found = None if asked else await read(interaction, matching.waiting)
            if found is None:
                raise Refusal("Attach the spreadsheet or exported file, under the option file.")
            await send(interaction, matching_card(found))
            return
        owner, game = human(player) if player else None, find_ruleset(ruleset) if ruleset else None
        terms = await read(interaction, importing.terms, file.size, owner, game, options, hidden)
        await _import(interaction, terms, file)

    @pressed("import-as")
    async def import_as(
        self, interaction: Interaction, waiting_import_id: int, answer: str
    ) -> None:
        """Answer a file's question. A menu's id holds no `answer`."""
        await _resume(interaction, waiting_import_id, answer or "".join(chosen(interaction)), False)

    @pressed("import-rest")
    async def import_rest(self, interaction: Interaction, waiting_import_id: int) -> None:
        await _resume(interaction, waiting_import_id, "", True)

    @pressed("import-rest-as")
    async def import_rest_as(
        self, interaction: Interaction, waiting_import_id: int, answer: str
    ) -> None:
        await _resume(interaction, waiting_import_id, answer, True)

    @pressed("match")
    async def match(
        self, interaction: Interaction, campaign_id: int, character_id: int, page: int
    ) -> None:
        asked = campaign_id, character_id, page, picked_players(interaction)[0]
        await update(interaction, matching_card(await write(interaction, matching.match, *asked)))

    @pressed("matches")
    async def turn_matches(self, interaction: Interaction, campaign_id: int, page: int) -> None:
        found = await read(interaction, matching.review, campaign_id, page)
        await update(interaction, matching_card(found))


async def _resume(
    interaction: Interaction, waiting_id: int, answer: str, skip_bad_rows: bool
) -> None:
    file = next(iter(interaction.message.attachments if interaction.message else ()), None)
    terms = await read(interaction, waiting_imports.terms, waiting_id, file.size if file else 0)
    if file is None:
        raise Refusal(
            "Discord no longer has the file.", advice="Attach it to /character import again."
        )
    interaction.client.limits.charge("import", interaction.guild_id, interaction.user.id)
    await _import(interaction, terms, file, waiting_id, answer, skip_bad_rows)


async def _import(
    interaction: Interaction,
    terms: ImportTerms,
    file: discord.Attachment,
    waiting_id: int | None = None,
    answer: str = "",
    skip_bad_rows: bool = False,
) -> None:
    """Read the file and store its characters, or else ask what must be settled first."""

    async def held() -> tuple[int, discord.File]:
        # The message holds the file for its buttons, so that the bot need not.
        copy = discord.File(io.BytesIO(data), file.filename)
        return waiting_id or await write(interaction, waiting_imports.hold, terms), copy

    # After “thinking”, a private menu could not be cleared of its pick.
    await interaction.response.defer(ephemeral=True, thinking=not chosen(interaction))
    assert interaction.guild_id
    async with interaction.client.bulk.turn(interaction.guild_id):
        data = await _fetch(interaction, file)
        prepared = await _prepare(interaction, terms, data, answer)
        if isinstance(prepared, Question):
            await send(interaction, question_card(prepared, *await held()))
            return
        if not prepared.packed.count or (prepared.bad_rows and not skip_bad_rows):
            waiting = await held() if prepared.packed.count else None
            await send(interaction, bad_rows_card(prepared, waiting, answer))
            return
        finish = partial(waiting_imports.admit, waiting_id) if waiting_id else importing.admit
        admitted = await in_parts.admit(interaction, await _named(interaction, prepared), finish)
    await send(interaction, imported_card(admitted))
    if prepared.unmatched and (found := await read(interaction, matching.waiting)):
        await send(interaction, matching_card(found))


async def _fetch(interaction: Interaction, file: discord.Attachment) -> bytes:
    if file.size > _LIGHT_BYTES:
        bill_of(interaction).require_room("records", "bytes")
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over the file. Attach it again.") from None


async def _prepare(
    interaction: Interaction, terms: ImportTerms, data: bytes, answer: str
) -> PreparedImport | Question:
    if len(data) > _LIGHT_BYTES or is_workbook(data):
        return await interaction.client.bulk.call(importing.prepare, terms, data, answer)
    return await asyncio.to_thread(importing.prepare, terms, data, answer)


async def _named(interaction: Interaction, prepared: PreparedImport) -> PreparedImport:
    """The import, with Discord's own names for the members whom it gives by id."""
    members = await members_among(interaction, prepared.strangers[:_MOST_LOOKUPS])
    return replace(prepared, members=members)
