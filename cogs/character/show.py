"""/character show, and the controls of a sheet: its pages, its menu of rolls and Change."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import changes, party_sheet, sheets
from bot.game.characters.lookup import WhichOne
from bot.game.scene import Scene
from bot.game.set.changes import Applied, set_by_id, set_if_alive
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import send, update
from bot.interactions.forms import ask, typed
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import player_of, read, write
from cogs.character.pages import SheetPage
from cogs.character.sheets import more_rolls_card, page_card, refresh_tapped
from cogs.picking import WHICH, WHOSE, suggest_characters
from cogs.roll.cards import post_roll
from cogs.set.cards import asking, post
from dice.character.changes import LENGTH_LIMIT
from dice.errors import Offer, Refusal
from dice.rulesets import ruleset_of


class Showing(commands.Cog):
    @app_commands.command(description="Show a character's sheet, to play from or to manage")
    @app_commands.describe(name=WHICH, player=WHOSE, private="Show it to you alone")
    @app_commands.autocomplete(name=completer(suggest_characters))
    @attended
    async def show(
        self,
        interaction: Interaction,
        name: str | None = None,
        player: discord.User | None = None,
        private: bool = False,
    ) -> None:
        try:
            state = await read(interaction, sheets.find, name, player_of(player))
        except WhichOne as which:
            offers = [Offer(one.numbered, "show", (one.id, int(private))) for one in which.found]
            raise Refusal(str(which), offers=offers) from None
        await _show(interaction, state, private)

    @pressed("show")
    async def show_meant(self, interaction: Interaction, character_id: int, private: int) -> None:
        await _show(
            interaction, await read(interaction, sheets.to_show, character_id), bool(private)
        )

    @pressed("open", chosen="characters")
    async def open_sheet(self, interaction: Interaction) -> None:
        state = await read(interaction, sheets.to_show, int(chosen(interaction)[0]))
        await _show(interaction, state, private=True)

    @pressed("sheet")
    async def turn_sheet(
        self, interaction: Interaction, character_id: int, page: SheetPage
    ) -> None:
        await _turn(interaction, character_id, page)

    @pressed("traits")
    async def turn_traits(self, interaction: Interaction, character_id: int, number: int) -> None:
        await _turn(interaction, character_id, SheetPage.TRAITS, number)

    @pressed("sheet-roll")
    async def roll_from_sheet(self, interaction: Interaction, character_id: int) -> None:
        (key,) = chosen(interaction)
        await refresh_tapped(interaction)
        if key.isdecimal():
            state = await read(interaction, sheets.to_change, character_id)
            await send(interaction, more_rolls_card(state, int(key)))
            return
        roll = await read(interaction, sheets.offered_roll, character_id, key)
        await post_roll(interaction, character_id, roll.text)

    @pressed("change")
    async def ask_changes(
        self, interaction: Interaction, character_id: int, page: SheetPage, number: int
    ) -> None:
        character = await read(interaction, changes.changeable, character_id)
        usual = ruleset_of(character.sheet.rules).words.example_changes
        await ask(
            interaction,
            f"Change {character.called}",
            custom_id("changed-dead" if character.dead else "changed", character_id, page, number),
            "Changes, with commas or new lines between",
            limit=LENGTH_LIMIT,
            long=True,
            example=party_sheet.EXAMPLE if character.is_party_sheet else usual,
        )

    @pressed("changed")
    async def take_changes(
        self, interaction: Interaction, character_id: int, page: SheetPage, number: int
    ) -> None:
        await _change(interaction, set_if_alive, character_id, page, number)

    @pressed("changed-dead")
    async def take_changes_to_the_dead(
        self, interaction: Interaction, character_id: int, page: SheetPage, number: int
    ) -> None:
        await _change(interaction, set_by_id, character_id, page, number)


async def _change(
    interaction: Interaction,
    use: Callable[[Scene, int, str], list[Applied]],
    character_id: int,
    page: SheetPage,
    number: int,
) -> None:
    try:
        made = await asking(interaction, write(interaction, use, character_id, typed(interaction)))
    except Refusal:
        # The answer to a question may change the character, and then needs a way to the sheet.
        await refresh_tapped(interaction)
        raise
    await _turn(interaction, character_id, page, number)
    await post(interaction, made)


async def _turn(
    interaction: Interaction, character_id: int, page: SheetPage, number: int = 0
) -> None:
    """Show a page in place of the pressed one, or privately to one who may only read it."""
    state = await read(interaction, sheets.if_seen, character_id, page.has_dice)
    if state is None:
        # The sheet goes, and then the tap is refused.
        await refresh_tapped(interaction)
        state = await read(interaction, sheets.to_show, character_id)
    card = await page_card(interaction.client, state, page, number, controls=state.may_change)
    if state.may_change or (interaction.message and interaction.message.flags.ephemeral):
        await update(interaction, card)
    else:
        await refresh_tapped(interaction)
        await send(interaction, card.privately())


async def _show(interaction: Interaction, state: sheets.SheetState, private: bool) -> None:
    # A posted sheet has its controls whoever asked for it, since its owner sees it too.
    controls = state.may_change or not private
    card = await page_card(interaction.client, state, SheetPage.FRONT, controls=controls)
    await send(interaction, card.privately() if private else card)
