"""A draft as one message, and its buttons: its dice, its question and its keys.

It knows no ruleset.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.descriptions import rules_line, whose_set
from bot.game.creation import batches, drafts
from bot.game.creation.drafts import Progress
from bot.interactions.cards import (
    DONE,
    OPEN,
    OVER,
    ROW_LIMIT,
    ROW_WIDTH,
    Card,
    button,
    in_rows,
    menu,
    update,
)
from bot.interactions.controls import Item, Row
from bot.interactions.forms import ask, typed
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import clip, code_block, dice_lines, last_lines, plain
from bot.interactions.transactions import read, write
from cogs.character.pages import SheetPage
from cogs.character.sheets import bold_name, page_card
from dice.creation.log import dice_in
from dice.creation.prompts import Choose, Key, Prompt
from dice.creation.prompts.base import CONFIRM, RESET, UNDO
from dice.rulesets import ruleset_of
from dice.user_text import NAME_LIMIT
from storage.records.characters import Character
from storage.records.drafts import Draft, State

DICE_LIMIT = 2400
_TEXT_LIMIT = 4000
# Final keys leave two rows free, to stay clear of the last tap.
_CHOICE_ROWS = ROW_LIMIT - 2
_LINE_LIMIT = 240
_ACROSS = 3
_MOST_BUTTONS = 8
# What the labels of four buttons may come to, on a phone.
_ROW_LETTERS = 24


class Drafts(commands.Cog):
    @pressed("move")
    async def move(self, interaction: Interaction, draft_id: int, revision: int, move: str) -> None:
        move = ".".join(filter(None, (move, *chosen(interaction))))
        await _show(interaction, await write(interaction, drafts.press, draft_id, revision, move))

    @pressed("draft")
    async def look(self, interaction: Interaction, draft_id: int) -> None:
        await _show(interaction, await read(interaction, drafts.look, draft_id))

    @pressed("abandon")
    async def offer_to_abandon(self, interaction: Interaction, draft_id: int) -> None:
        progress = await read(interaction, drafts.before_abandoning, draft_id)
        if progress.prompt:
            await update(interaction, abandon_card(progress.draft, progress.barred))
        else:
            await _show(interaction, progress)

    @pressed("abandoned")
    async def abandon(self, interaction: Interaction, draft_id: int, revision: int) -> None:
        await _show(interaction, await write(interaction, drafts.abandon, draft_id, revision))

    @pressed("restart")
    async def restart(self, interaction: Interaction, draft_id: int) -> None:
        await _show(interaction, await write(interaction, drafts.restart, draft_id))

    @pressed("name-batch")
    async def ask_names(self, interaction: Interaction, draft_id: int) -> None:
        progress = await read(interaction, drafts.look, draft_id)
        if not progress.made:
            await _show(interaction, progress)
            return
        await ask(
            interaction,
            "Name your characters",
            custom_id("batch-named", draft_id, batches.fingerprint(progress.made)),
            "Their names in order, one to a line",
            limit=(NAME_LIMIT + 2) * len(progress.made),
            default=batches.names_of(progress.made) or None,
            long=True,
        )

    @pressed("batch-named")
    async def take_names(self, interaction: Interaction, draft_id: int, seen: int) -> None:
        names = typed(interaction)
        await _show(interaction, await write(interaction, drafts.name_batch, draft_id, names, seen))


async def _show(interaction: Interaction, progress: Progress) -> None:
    await update(interaction, await progress_card(interaction.client, progress))


async def progress_card(bot: Services, progress: Progress) -> Card:
    draft = progress.draft
    if progress.made and draft.state in (State.FINISHED, State.ABANDONED):
        card = batch_card(draft, progress.made, progress.rows)
    elif progress.sheet_state:
        card = await page_card(bot, progress.sheet_state, SheetPage.NEW)
    elif progress.prompt:
        card = _prompt_card(draft, progress.prompt)
    else:
        card = _stopped_card(draft, progress.barred)
    welcome = _welcome_back(draft) if progress.resumed else ""
    news = " ".join(filter(None, (welcome, plain(progress.reminder), card.content)))
    if progress.made and progress.prompt:
        news += f"\nJust made: {scores_line(progress.made[-1])}"
    private = draft.npc or draft.board_id is not None
    return replace(card, content=news.strip(), private=private)


def abandon_card(draft: Draft, barred: str) -> Card:
    """Ask the player to confirm abandoning a draft, since a slip here would cost the dice.

    `barred` is the reason why they could not roll another.
    """
    cost = " It stays on record with its dice." if draft.attempt or draft.replaces else ""
    if draft.batch and draft.batch.number < draft.batch.size:
        cost += f" You also give up the {draft.batch.size - draft.batch.number} still to come."
    if draft.board_id is not None:
        cost += " Only the referee can give you another try at this board."
    if barred:
        cost += f"\n\n⚠️ **This is your last attempt.** {plain(barred)}"
    row = [
        button("Keep going", custom_id("draft", draft.id), ButtonStyle.primary),
        button("Abandon it", custom_id("abandoned", draft.id, draft.revision), ButtonStyle.danger),
    ]
    return Card(embeds=[_embed(draft, f"**Abandon this character?**{cost}", OPEN)], rows=[row])


def _prompt_card(draft: Draft, prompt: Prompt) -> Card:
    pad = prompt.keypad(draft.moves)

    def move_id(move: str) -> str:
        return custom_id("move", draft.id, draft.revision, move)

    def key(key: Key) -> Item:
        style = ButtonStyle.primary if key.lit else ButtonStyle.secondary
        return button(
            key.label, move_id(key.move), style, enabled=key.enabled, final=key.answer is not None
        )

    rows = _even_rows(
        [key(one) for one in pad.keys],
        _CHOICE_ROWS if isinstance(prompt, Choose) else ROW_LIMIT - 1,
    )
    if isinstance(prompt, Choose) and prompt.at_random and len(pad.keys) > _MOST_BUTTONS:
        rows = [[menu(prompt.key, move_id(""), [(one.label, one.move) for one in pad.keys])]]
    rows += [
        [menu(swap.label, move_id(swap.move), _numbered(swap.slots), count=2)] for swap in pad.swaps
    ]
    if pad.answer is not None:
        rows.append([button("Confirm", move_id(CONFIRM), ButtonStyle.success, final=True)])
    rows.append([key(one) for one in pad.side_keys if one.answer is None])
    ways_out = [key(one) for one in pad.side_keys if one.answer is not None]
    controls = [button("Abandon", custom_id("abandon", draft.id))]
    if not isinstance(prompt, Choose):
        controls[:0] = [
            button("Undo", move_id(UNDO), enabled=bool(draft.moves)),
            button("Reset", move_id(RESET), enabled=bool(draft.moves)),
        ]
    # Leaving it to the dice is one of the choices.
    last = (ways_out, controls) if getattr(prompt, "at_random", False) else (controls, ways_out)
    rows = [row for row in (*rows, *last) if row]
    if len(rows) > ROW_LIMIT:
        # Twelve dice can make 21 different pairs, which leaves the controls no row of their own.
        rows = in_rows([item for row in rows for item in row], ROW_WIDTH)
    hint, preview = plain(pad.hint), pad.preview
    body = [
        f"> {plain(prompt.question)}",
        code_block(preview) if preview else "",
        hint if "\n" in hint or not hint else f"**{hint}**",
    ]
    return Card(embeds=[_embed(draft, "\n".join(filter(None, body)), OPEN)], rows=rows)


def _stopped_card(draft: Draft, barred: str) -> Card:
    again = f"/{ruleset_of(draft.rules).command} {'npc by-hand' if draft.npc else 'roll'}"
    if draft.board_id is not None:
        again = "Roll on the board"
    if draft.state is State.OPEN:
        words = (
            "**This method has changed since these dice were rolled,** so they cannot be used. "
            "Starting again is recorded, and does not count as another attempt."
        )
        restart = button("Start again", custom_id("restart", draft.id), ButtonStyle.primary)
        return Card(embeds=[_embed(draft, words, OPEN)], rows=[[restart]])
    if draft.state is State.RESTARTED:
        words = f"**Started again.** {again} brings back the new draft."
    else:
        ended = "**Abandoned.**" if draft.state is State.ABANDONED else "**Deleted.**"
        on_record = " The attempt stays on record." if draft.attempt else ""
        next_step = (
            "Ask the referee for another try, or tap Roll if you have been given one."
            if draft.board_id
            else plain(barred) or f"{again} starts anew."
        )
        words = f"{ended}{on_record} {next_step}"
    return Card(embeds=[_embed(draft, words, OVER)])


def _embed(draft: Draft, body: str, colour: int) -> discord.Embed:
    dice = last_lines(dice_lines(draft.log), min(DICE_LIMIT, _TEXT_LIMIT - len(body)))
    title = "New NPC" if draft.npc else "New character"
    if draft.batch:
        title = f"Character {draft.batch.number} of {draft.batch.size}"
    embed = discord.Embed(
        title=plain(draft.name or title),
        description=f"{dice}\n\n{body}".strip(),
        colour=colour,
    )
    attempt = f" · attempt {draft.attempt}" if draft.attempt else ""
    source = f" · {whose_set(draft.source)}" if draft.source else ""
    if draft.replaces:
        attempt = f" · replaces #{draft.replaces}"
    embed.set_footer(text=rules_line(draft.rules) + source + attempt)
    return embed.set_author(name=draft.player_name)


def _welcome_back(draft: Draft) -> str:
    if draft.state is State.OPEN:
        same = ", with the same dice" if any(dice_in(draft.log)) else ""
        return f"Here is your open draft{same}. Finish or abandon it first."
    return "You have had your roll at this board."


def _even_rows(items: Sequence[Item], most: int) -> list[Row]:
    """Rows of equal length and at most four, which is what a phone fits, where they suffice."""
    if not items:
        return []
    letters = sum(len(getattr(one, "label", "")) for one in items) / len(items)
    count = min(ceil(len(items) / (4 if 4 * letters <= _ROW_LETTERS else 3)), most)
    return in_rows(items, min(ceil(len(items) / count), ROW_WIDTH))


def _numbered(labels: Sequence[str]) -> list[tuple[str, str]]:
    return [(label, str(at)) for at, label in enumerate(labels)]


def batch_card(draft: Draft, made: Sequence[Character], drawn: Mapping[int, str]) -> Card:
    """The batch once it has ended, with a button for each character's dice."""
    parts = []
    for one in made:
        heading = (bold_name(one), plain(drawn.get(one.id, "")), "dead" * one.dead)
        parts.append(f"{' · '.join(filter(None, heading))}\n{scores_line(one)}")
    if draft.state is State.ABANDONED:
        parts.append("The rest were abandoned. These stay yours.")
    embed = discord.Embed(title="Your characters", description="\n".join(parts), colour=DONE)
    attempt = f" · attempt {draft.attempt}" if draft.attempt else ""
    embed.set_footer(text=clip(rules_line(draft.rules), 800) + attempt)
    embed.set_author(name=draft.player_name)
    style = ButtonStyle.secondary if all(one.name for one in made) else ButtonStyle.primary
    logs = [button(f"Log #{one.id}", custom_id("log", one.id)) for one in made]
    across = 2 if len(logs) == 4 else _ACROSS
    rows: list[Row] = [[button("Name them", custom_id("name-batch", draft.id), style)]]
    rows += in_rows(logs, across)
    return Card(embeds=[embed], rows=rows)


def scores_line(character: Character) -> str:
    return plain(clip(ruleset_of(character.sheet.rules).words.line(character.sheet), _LINE_LIMIT))


async def setup(bot: Services) -> None:
    await bot.add_cog(Drafts())
