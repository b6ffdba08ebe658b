"""The forms that change a character's name, notes or one score."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import changes, editing, lifecycle, lookup
from bot.game.characters.lookup import Need
from bot.game.fingerprints import fingerprint
from bot.game.scene import Player
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import send, update
from bot.interactions.forms import ask, typed
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from bot.names import NAME_LIMIT, NOTES_LIMIT
from cogs.characters.manage import tell
from cogs.characters.news import post_in_play
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import active_card, current_card, line_card
from cogs.picking import NAMED, changeable, names_a_character, names_one_that_is
from dice.character.scores import spellings
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from storage.records.characters import Character


async def _suggest_attributes(interaction: Interaction, start: str) -> Suggestions:
    given = interaction.namespace
    try:
        character = await read(
            interaction, lookup.find_changeable, given.name, _whose(given.player)
        )
    except Refusal:
        return []
    begun = spellings(start)[0]
    return [
        (f"{name} (now {score})", name)
        for name, score in character.sheet.scores.items()
        if any(spelling.startswith(begun) for spelling in spellings(name))
    ]


def _whose(user: discord.abc.Snowflake | None) -> Player | None:
    # During autocomplete, Discord gives a member's id alone.
    return Player(id=user.id, name="That player") if user else None


class Editing(commands.Cog):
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

    @app_commands.command(description="Choose the character that you are playing")
    @app_commands.describe(name=NAMED)
    @names_one_that_is(Need.PLAYABLE)
    @attended
    async def use(
        self, interaction: Interaction, name: str, player: discord.User | None = None
    ) -> None:
        character = await write(
            interaction,
            lifecycle.use,
            (await changeable(interaction, name, player, Need.PLAYABLE)).id,
        )
        await send(interaction, active_card(character))

    @app_commands.command(description="Change one score. The sheet keeps the rolled one beside it")
    @app_commands.describe(
        attribute="Which score", score="What it becomes", reason="Why, for the log"
    )
    @app_commands.autocomplete(attribute=completer(_suggest_attributes))
    @names_a_character
    @attended
    async def edit(
        self,
        interaction: Interaction,
        attribute: str,
        score: int,
        reason: str,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        character = await changeable(interaction, name, player)
        attribute = attribute.partition(" (now ")[0]
        changed = await write(interaction, editing.edit, character.id, attribute, score, reason)
        words, ruleset = changed.event.words, ruleset_of(character.sheet.rules)
        if (state := ruleset.play.unable(changed.character.sheet)) != ruleset.play.unable(
            character.sheet
        ):
            words += f" · Now {state or 'fine'}."
        await send(interaction, line_card(changed.character, words))

    @app_commands.command(description="Keep notes on a character's sheet")
    @app_commands.describe(text="A line to add (leave it out to rewrite or clear the notes)")
    @names_a_character
    @attended
    async def note(
        self,
        interaction: Interaction,
        text: str | None = None,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        character = await changeable(interaction, name, player)
        if text is not None:
            await _noted(
                interaction, await write(interaction, editing.add_note, character.id, text)
            )
        else:
            await self.ask_notes(interaction, character.id)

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

    @app_commands.command(description="Take a character out of play, keeping its sheet and log")
    @names_one_that_is(Need.IN_PLAY)
    @attended
    async def retire(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        character = await changeable(interaction, name, player, Need.IN_PLAY)
        changed = await write(interaction, lifecycle.retire, character.id)
        await send(interaction, line_card(changed.character, changed.event.words))

    @app_commands.command(description="Bring a retired character back into play")
    @app_commands.describe(name=NAMED)
    @names_one_that_is(Need.RETIRED)
    @attended
    async def restore(
        self, interaction: Interaction, name: str, player: discord.User | None = None
    ) -> None:
        character = await changeable(interaction, name, player, Need.RETIRED)
        changed = await write(interaction, lifecycle.restore, character.id)
        await post_in_play(interaction, changed)


async def _noted(interaction: Interaction, character: Character, words: str = "") -> None:
    done = "Notes saved." if character.notes else "Notes cleared."
    await send(interaction, line_card(character, f"{done} {words}".strip()).privately())


async def _show_named(interaction: Interaction, character_id: int, with_dice: int) -> None:
    page = SheetPage.NEW if with_dice else SheetPage.FRONT
    await update(interaction, await current_card(interaction, character_id, page))
