"""/character import, and what a file can leave open: its reading, bad rows and owners."""

import asyncio
import io
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.exchange.reading.results import BadRow, Question
from bot.exchange.reading.workbooks import is_workbook
from bot.game.characters import matching
from bot.game.characters.matching import Matching
from bot.game.characters.party import TO_SWITCH
from bot.game.files import importing
from bot.game.files.importing import Admitted, ImportTerms, PreparedImport
from bot.game.games import finding
from bot.interactions import in_parts
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import DONE, OPEN, Card, button, pager, send, update
from bot.interactions.controls import Row
from bot.interactions.members import members_among, picked_players
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import clip, plain, size
from bot.interactions.transactions import meter_of, read, write
from bot.limits.rates import LIMIT
from cogs.character.list import list_line
from cogs.picking import human, suggest_games
from dice.errors import Refusal
from dice.wording import counted, listed, quote

# A smaller text is read sooner than the worker starts.
_LIGHT_BYTES = 4_000
_MOST_LOOKUPS = 50
MOST_BAD_ROWS = 400
"""The most bad rows that a reply names, if they fit."""
_NAMED_ALIKE, _NAMED_CLASHES = 6, 15
_ANSWERS_AS_BUTTONS = 3


class Importing(commands.Cog):
    @app_commands.command(
        name="import",
        description="Add the characters in a spreadsheet or an exported file",
        extras={LIMIT: "import"},
    )
    @app_commands.describe(
        file="A spreadsheet or our JSON, up to 10 MiB; leave out to match an earlier one's players",
        ruleset="Spreadsheet: the game, like 5e or OSE, where the headings do not tell",
        options="Spreadsheet: the ruleset's options, like abilities=Body,Mind,Soul",
        player="Who gets them all, whatever the file says; only a referee names another",
        hidden="Referee: make them all hidden NPCs",
    )
    @app_commands.autocomplete(ruleset=completer(suggest_games))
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
        owner = human(player) if player else None
        game = await read(interaction, finding.named, ruleset) if ruleset else None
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
    terms = await read(interaction, importing.waiting_terms, waiting_id, file.size if file else 0)
    if file is None:
        raise Refusal(
            "Discord no longer has the file.", advice="Attach it to /character import again."
        )
    interaction.client.limits.charge("import", interaction.guild_id, interaction.user.id)
    await _import(interaction, terms, file, answer, skip_bad_rows)


async def _import(
    interaction: Interaction,
    terms: ImportTerms,
    file: discord.Attachment,
    answer: str = "",
    skip_bad_rows: bool = False,
) -> None:
    """Read the file and store its characters, or else ask what must be settled first."""

    async def held() -> tuple[int, discord.File]:
        # The message holds the file for its buttons, so that the bot need not.
        copy = discord.File(io.BytesIO(data), file.filename)
        return terms.waiting_id or await write(interaction, importing.hold, terms), copy

    # After “thinking”, a private menu could not be cleared of its pick.
    await interaction.response.defer(ephemeral=True, thinking=not chosen(interaction))
    assert interaction.guild_id
    async with interaction.client.workers.lock(interaction.guild_id):
        data = await fetch(interaction, file)
        prepared = await _prepare(interaction, terms, data, answer)
        if isinstance(prepared, Question):
            waiting_id, copy = await held()
            await send(interaction, question_card(prepared, copy, "import-as", waiting_id))
            return
        if prepared.is_empty or (prepared.bad_rows and not skip_bad_rows):
            waiting = None if prepared.is_empty else await held()
            await send(interaction, bad_rows_card(prepared, waiting, answer))
            return
        admitted = await in_parts.admit(interaction, await _named(interaction, prepared))
    await send(interaction, imported_card(admitted))
    if prepared.unmatched and (found := await read(interaction, matching.waiting)):
        await send(interaction, matching_card(found))


async def fetch(interaction: Interaction, file: discord.Attachment) -> bytes:
    if file.size > _LIGHT_BYTES:
        meter_of(interaction).require_room("bytes")
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over the file. Attach it again.") from None


async def _prepare(
    interaction: Interaction, terms: ImportTerms, data: bytes, answer: str
) -> PreparedImport | Question:
    done = None
    if len(data) <= _LIGHT_BYTES and not is_workbook(data):
        done = await asyncio.to_thread(importing.prepare_lightly, terms, data, answer)
    return done or await interaction.client.workers.run(importing.prepare, terms, data, answer)


async def _named(interaction: Interaction, prepared: PreparedImport) -> PreparedImport:
    """The import, with Discord's own names for the members whom it gives by id."""
    members = await members_among(interaction, prepared.strangers[:_MOST_LOOKUPS])
    return replace(prepared, members=members)


def imported_card(admitted: Admitted) -> Card:
    prepared, count = admitted.prepared, admitted.prepared.packed.count
    lines = [list_line(character, admitted.statuses[character.id]) for character in admitted.first]
    if more := count - len(lines):
        lines.append(f"…and {more:,} more, in /character list.")
    what = "more of a long log" if prepared.continues else counted(count, "character")
    kept = admitted.kept
    came = [what] * bool(count) + [counted(number, noun) for noun, number in kept.counts.items()]
    title = f"Imported {listed(came)}" if came else "Nothing new to import"
    embed = discord.Embed(title=title, description="\n".join(lines), colour=DONE)
    clashes = kept.clashes[:_NAMED_CLASHES]
    if more := len(kept.clashes) - len(clashes):
        clashes.append(f"{more:,} more")
    goes_on = clip(listed(prepared.goes_on), 300)
    active = clip(listed(one.called for one in admitted.still_active), 300)
    for name, words in (
        ("Next", goes_on and f"The log of {goes_on} goes on in the next file. Import that too."),
        ("Still active", active and f"{active}. {TO_SWITCH}"),
        ("Left out, as the name is taken by something different", listed(clashes)),
        ("Skipped", _places(prepared.bad_rows)),
        ("Not read", listed(prepared.left_out)),
        ("Check this", "\n\n".join(prepared.cautions)),
    ):
        if words:
            embed.add_field(name=name, value=clip(plain(words), 1000), inline=False)
    counts = [f"{name}: {number:,}" for name, number in prepared.rulesets.items()]
    hidden = [counted(prepared.hidden, "hidden NPC")] if prepared.hidden else []
    hidden += (counted(number, f"secret {noun}") for noun, number in kept.secret.items())
    embed.set_footer(text=" · ".join(filter(None, [clip(" · ".join(counts), 300), *hidden])))
    return Card(_games_words(admitted), embeds=[embed], private=True)


def _games_words(admitted: Admitted) -> str:
    added, differing = (
        clip(plain(listed(names)), 700) for names in (admitted.added, admitted.differing)
    )
    lines = (
        added and f"Added {added} to this server's games, from the file.",
        differing
        and f"The file has another version of {differing}. The characters play by this server's.",
    )
    return "\n".join(filter(None, lines))


def question_card(question: Question, file: discord.File, action: str, *ids: int | str) -> Card:
    """A button for each of the first answers, and a menu of any others. Each ends with its key."""
    embed = discord.Embed(title=question.title, description=plain(question.words), colour=OPEN)
    embed.set_footer(text="Nothing is imported until you pick.")
    rows: list[Row] = [
        [button(one.label, custom_id(action, *ids, one.key), final=True)]
        for one in question.answers[:_ANSWERS_AS_BUTTONS]
    ]
    if others := [
        discord.SelectOption(label=clip(one.label, 100), value=one.key, description=one.hint)
        for one in question.answers[_ANSWERS_AS_BUTTONS:]
    ]:
        menu_id = custom_id(action, *ids, "")
        rows.append([discord.ui.Select(placeholder="Others…", custom_id=menu_id, options=others)])
    return Card(embeds=[embed], rows=rows, files=[file], private=True)


def bad_rows_card(
    prepared: PreparedImport, waiting: tuple[int, discord.File] | None, answer: str
) -> Card:
    """The bad rows by cause. `waiting` is the id of the import of the rest, and its file."""
    bad, named = prepared.bad_rows, min(len(prepared.bad_rows), MOST_BAD_ROWS)
    while size(text := _by_cause(bad[:named])) > 3_500:
        named = named * 9 // 10
    if more := len(bad) - named:
        text += f"\n\n…and {more:,} more."
    title = f"Nothing was imported: {counted(len(bad), 'character')} cannot be read"
    embed = discord.Embed(title=title, description=text, colour=OPEN)
    if not waiting:
        return Card(embeds=[embed], private=True)
    waiting_id, file = waiting
    embed.set_footer(text="Mend the file and import it again, or go on without these.")
    label = (
        f"Import the other {prepared.packed.count:,}"
        if prepared.packed.count
        else "Import the rest"
    )
    action = ("import-rest-as", waiting_id, answer) if answer else ("import-rest", waiting_id)
    rest = button(label, custom_id(*action), final=True)
    return Card(embeds=[embed], rows=[[rest]], files=[file], private=True)


def matching_card(matching: Matching) -> Card:
    done = ""
    if given := matching.given:
        names = clip(listed(one.called for one in given), 300)
        done = plain(f"{given[0].owner_name} now has {names}.")
    if not matching.names:
        return Card(f"{done} No player's name is left to match.".strip(), private=True)
    lines, rows = [], list[Row]()
    for one, first in matching.names:
        others = f" and {one.count - 1:,} more" if one.count > 1 else ""
        lines.append(f"**{plain(one.name)}** plays {plain(first.called)}{others}")
        action = custom_id("match", matching.campaign_id, one.character_id, matching.page)
        rows.append([discord.ui.UserSelect(placeholder=f"Who is {one.name}?", custom_id=action)])
    embed = discord.Embed(title="Which members are these?", description="\n".join(lines))
    embed.colour = discord.Colour(OPEN)
    embed.set_footer(
        text="Until then, whoever imported them holds the characters. "
        "/character import with no file asks again."
    )
    ids = (custom_id("matches", matching.campaign_id, matching.page + step) for step in (-1, 1))
    rows.append(pager(*ids, number=matching.page, more=matching.more))
    return Card(done, embeds=[embed], rows=rows, private=True)


def _by_cause(bad_rows: Sequence[BadRow]) -> str:
    causes: dict[str, list[BadRow]] = {}
    for row in bad_rows:
        causes.setdefault(row.cause, []).append(row)
    return "\n\n".join(
        f"**{plain(_places(rows))}**: {plain(clip(cause, 400))}" for cause, rows in causes.items()
    )


def _places(rows: Sequence[BadRow]) -> str:
    """Where the rows are: a few with their names, or many by number alone."""
    if len(rows) <= _NAMED_ALIKE:
        return "; ".join(row.place + (f", {quote(row.name)}" if row.name else "") for row in rows)
    return f"{rows[0].place.split()[0]}s {listed(row.place.split()[1] for row in rows)}"
