"""/character reveal, and Reveal under Manage: showing a hidden NPC to the players."""

from dataclasses import replace

from discord import ButtonStyle, Embed, app_commands
from discord.ext import commands

from bot.game.characters import lifecycle, lookup, revisions, sheets
from bot.game.characters.revisions import Outdated, Review
from bot.game.characters.sheets import SheetState
from bot.game.creation.npcs import Deed
from bot.game.scene import Scene
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import OPEN, Card, button, pager, send, update
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from cogs.character.change_cards import news_of
from cogs.character.npc_batches import asked_by_pattern
from cogs.character.pages import SheetPage, trait_pages
from cogs.character.sheets import current_card, page_card, with_line
from cogs.picking import suggest_hidden

_WARNING = (
    "Players will be able to read all of this, and it cannot be hidden again. "
    "Its dice and its log so far stay with the referees."
)


class Revealing(commands.Cog):
    @app_commands.command(description="Referee: let the players see a hidden NPC")
    @app_commands.describe(name="Its name, or a pattern such as Guard* for several")
    @app_commands.autocomplete(name=completer(suggest_hidden))
    @attended
    async def reveal(self, interaction: Interaction, name: str) -> None:
        if await asked_by_pattern(interaction, Deed.REVEAL, name):
            return
        found = await read(interaction, lookup.find, name, need=lookup.Need.HIDDEN)
        await send(interaction, await _question(interaction, found.id))

    @pressed("reveal-asked")
    async def ask_reveal(self, interaction: Interaction, character_id: int) -> None:
        await update(interaction, await _question(interaction, character_id))

    # These two stood under a question that left traits out, so they ask again.
    @pressed("reveal")
    async def ask_again(self, interaction: Interaction, character_id: int) -> None:
        await self.ask_reveal(interaction, character_id)

    @pressed("reveal-at")
    async def ask_again_at(self, interaction: Interaction, character_id: int, seen: int) -> None:
        await self.ask_reveal(interaction, character_id)

    @pressed("reveal-page")
    async def turn_question(
        self, interaction: Interaction, character_id: int, revision: int, number: int
    ) -> None:
        await update(interaction, await _question(interaction, character_id, revision, number))

    @pressed("reveal-shown")
    async def reveal_as_shown(
        self, interaction: Interaction, character_id: int, revision: int
    ) -> None:
        try:
            changed = await write(interaction, lifecycle.reveal, character_id, revision)
        except Outdated:
            await update(interaction, await _question(interaction, character_id, revision))
        else:
            card = with_line(await current_card(interaction, character_id), changed.event.words)
            await update(interaction, Card("Revealed."))
            await send(interaction, card)


async def _question(
    interaction: Interaction, character_id: int, seen: int | None = None, number: int = 0
) -> Card:
    """The sheet over a page of its traits and notes: the first, if it changed since `seen`."""
    review, state = await read(interaction, _to_reveal, character_id, seen)
    # The game's figures follow from the traits.
    needed = state.traits if state.figures.names.content.figures else ()
    bare = replace(state, character=replace(state.character, notes=""), traits=needed)
    embeds = [*(await page_card(interaction.client, bare, SheetPage.FRONT)).embeds]
    pages = trait_pages(state)
    number = 0 if review.news else min(max(number, 0), len(pages) - 1)
    if state.traits or state.character.notes:
        paging = f" · Page {number + 1} of {len(pages)}" * (len(pages) > 1)
        embeds.append(Embed(title=f"Traits{paging}", description=pages[number], colour=OPEN))
    ids = [custom_id("reveal-page", character_id, review.revision, number + by) for by in (-1, 1)]
    row = [
        button("Keep it hidden", custom_id("unchanged"), ButtonStyle.primary),
        button(
            "Reveal it",
            custom_id("reveal-shown", character_id, review.revision),
            ButtonStyle.danger,
        ),
    ]
    rows = [pager(*ids, number=number, more=number + 1 < len(pages)), row]
    return Card(f"{news_of(review)}\n\n{_WARNING}".strip(), embeds, rows, private=True)


def _to_reveal(scene: Scene, character_id: int, seen: int | None) -> tuple[Review, SheetState]:
    state = sheets.state_of(scene, lifecycle.hidden_npc(scene, character_id))
    return revisions.review(scene, character_id, seen), state
