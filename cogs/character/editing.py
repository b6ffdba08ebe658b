"""Rename, Notes and Edit a score under Manage, and a new sheet's Give a name."""

from discord.ext import commands

from bot.game.characters import changes, editing
from bot.game.fingerprints import fingerprint
from bot.interactions.cards import send, update
from bot.interactions.forms import answers, ask, choice, field, show_form, text_box, typed
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from cogs.character.manage import tell
from cogs.character.pages import SheetPage
from cogs.character.sheets import current_card, line_card
from dice.user_text import NAME_LIMIT, NOTES_LIMIT
from storage.records.characters import Character

_SCORE_LIMIT = 10


class Editing(commands.Cog):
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
        await write(interaction, editing.rename, character_id, typed(interaction), seen)
        await _show_named(interaction, character_id, with_dice)

    @pressed("rename")
    async def ask_new_name(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        form_id = custom_id("renamed", character_id, fingerprint(character.name))
        title = f"Rename {character.called}"
        await ask(interaction, title, form_id, "Name", limit=NAME_LIMIT, default=character.name)

    @pressed("renamed")
    async def take_new_name(self, interaction: Interaction, character_id: int, seen: int) -> None:
        changed = await write(interaction, editing.rename, character_id, typed(interaction), seen)
        await tell(interaction, changed)

    @pressed("notes")
    async def ask_notes(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        await ask(
            interaction,
            f"Notes on {character.called}",
            custom_id("noted-at", character.id, fingerprint(character.notes)),
            "Anyone who sees the sheet sees these",
            limit=NOTES_LIMIT,
            default=character.notes or None,
            long=True,
            required=False,
        )

    @pressed("noted")
    async def take_notes(self, interaction: Interaction, character_id: int) -> None:
        character = await write(interaction, editing.write_notes, character_id, typed(interaction))
        await _noted(interaction, character)

    @pressed("noted-at")
    async def take_notes_as_shown(
        self, interaction: Interaction, character_id: int, seen: int
    ) -> None:
        character, merged = await write(
            interaction, editing.rewrite_notes, character_id, typed(interaction), seen
        )
        words = "What was added while the form was open is at the end of the notes."
        await _noted(interaction, character, words if merged else "")

    @pressed("edit")
    async def ask_score(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        scores = [(f"{name} (now {now})", name, "") for name, now in character.sheet.scores.items()]
        fields = [
            field(
                "Which score",
                choice("attribute", scores, required=True),
                "This marks the sheet as edited for good. For a wound, use Change",
            ),
            field("What it becomes", text_box("score", _SCORE_LIMIT, required=True)),
            field("Why, for the log", text_box("reason", editing.REASON_LIMIT, required=True)),
        ]
        form_id = custom_id("edited", character.id, editing.scores_fingerprint(character))
        await show_form(interaction, f"Edit a score of {character.called}", form_id, fields)

    @pressed("edited")
    async def take_score(self, interaction: Interaction, character_id: int, seen: int) -> None:
        given = answers(interaction)
        asked = character_id, given["attribute"], given["score"], given["reason"], seen
        changed, incapacity = await write(interaction, editing.edit, *asked)
        await tell(interaction, changed, f"Now {incapacity}." if incapacity else "")


async def _noted(interaction: Interaction, character: Character, words: str = "") -> None:
    done = "Notes saved." if character.notes else "Notes cleared."
    await send(interaction, line_card(character, f"{done} {words}".strip()).privately())


async def _show_named(interaction: Interaction, character_id: int, with_dice: int) -> None:
    page = SheetPage.NEW if with_dice else SheetPage.FRONT
    await update(interaction, await current_card(interaction, character_id, page))
