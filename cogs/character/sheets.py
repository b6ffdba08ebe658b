"""A character's sheet as a message: one of its pages, and the controls under it."""

import re
from contextlib import suppress
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.game.characters import sheets
from bot.game.characters.sheets import SheetState, offered_rolls
from bot.interactions.cards import Card, SheetView, button, pager, update
from bot.interactions.controls import Row
from bot.interactions.database_stamps import controls_of
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction, Services
from bot.interactions.text import MENU_LIMIT, clip, plain
from bot.interactions.transactions import read
from cogs.character.pages import SheetPage, frame, page_embed, trait_pages
from dice.character.sheet import Layout, Side
from storage.records.characters import UNNAMED, Character

GONE = Card("That character is no longer kept.")
NOT_READ = "**Not read:**"

_PAGE_BUTTON = re.compile(r"rw1:(?:sheet|traits):(-?\d+):(?:(-?\d+)|([a-z]+))$")
_TABS = {
    SheetPage.FRONT: "Sheet",
    SheetPage.TRAITS: "Traits",
    SheetPage.FIGURES: "Figures",
    SheetPage.DICE: "Dice",
}


async def current_card(
    interaction: Interaction, character_id: int, page: SheetPage = SheetPage.FRONT
) -> Card:
    """A page of a stored character's sheet, with the controls that its owner would use."""
    state = await read(interaction, sheets.to_show, character_id, page.has_dice)
    return await page_card(interaction.client, state, page)


async def page_card(
    bot: Services, state: SheetState, page: SheetPage, number: int = 0, *, controls: bool = True
) -> Card:
    """One page of a sheet.

    `number` counts the pages of traits from 0. Without `controls` it can only be read.
    """
    character, turning = state.character, []
    layout = state.figures.layout(whole=page is SheetPage.FIGURES)
    if page is SheetPage.TRAITS:
        pages = trait_pages(state)
        number, embed = min(max(number, 0), len(pages) - 1), frame(character)
        embed.description = pages[number]
        ids = [custom_id("traits", character.id, number + step) for step in (-1, 1)]
        turning = list(pager(*ids, number=number, more=number + 1 < len(pages)))
    else:
        embed = await page_embed(bot, state, layout, page)
    has_log = page.has_dice or character.is_party_sheet
    log = [button("Full log", custom_id("log", character.id))] if has_log else []
    rows = [turning, _tabs(character, layout, page), log]
    if controls:
        change = button("Change", custom_id("change", character.id, page, number))
        manage = [button("Manage", custom_id("manage", character.id))]
        own = [change, *(() if character.is_party_sheet else manage), *log]
        first = _first_steps(state, page)
        if page is not SheetPage.NEW:
            first, own = [], [*first, *own]
        rows = [first, turning, roll_menu(state), _tabs(character, layout, page), own]
    news = ""
    # As news over the sheet, which does not follow its player's other characters.
    if page is SheetPage.NEW and (active := state.active_instead) and not character.follower:
        news = (
            f"Not in play yet: {character.owner_name}'s active character is still {active.called}."
        )
    elif state.displaced:
        news = f"It takes the place of {state.displaced.called} in the party."
    view = SheetView(character.id, page, number, character.hidden)
    return Card(plain(news), [embed], rows, private=character.hidden, sheet=view)


async def card_of(
    bot: Services, state: SheetState | None, view: SheetView, words: str, *, private: bool
) -> Card:
    """What a message that shows this view is to show now. A public one has its owner's controls."""
    if state is None:
        return GONE
    controls = state.may_change or not private
    card = await page_card(bot, state, SheetPage(view.page), view.number, controls=controls)
    return replace(card, content=words)


def lasting(content: str) -> str:
    """The text over a sheet that stays as it changes: what is still to be typed in from a paste."""
    return next((line for line in content.splitlines() if line.startswith(NOT_READ)), "")


def sheet_on(message: discord.Message) -> SheetView | None:
    """The sheet that a message shows, told by its tabs and its pager."""
    character_id, page, numbers = 0, SheetPage.NEW.value, []
    for one in controls_of(message):
        if found := _PAGE_BUTTON.search(one.custom_id or ""):
            character_id = int(found[1])
            numbers += [int(found[2]) + 1] if found[2] else []
            page = found[3] if one.style is ButtonStyle.primary else page
    return SheetView(character_id, page, min(numbers, default=0)) if character_id else None


async def refresh_tapped(interaction: Interaction) -> None:
    """Bring the tapped message up to date, if it is a sheet. The tap's own answer follows."""
    message = interaction.message
    if message and (view := sheet_on(message)):
        with_dice = SheetPage(view.page).has_dice
        state = await read(interaction, sheets.if_seen, view.character_id, with_dice)
        private, words = message.flags.ephemeral, lasting(message.content)
        card = await card_of(interaction.client, state, view, words, private=private)
        with suppress(discord.HTTPException):
            await update(interaction, card)


def line_card(character: Character, words: str) -> Card:
    """News of a character that needs no sheet."""
    return Card(f"{bold_name(character)} · {plain(words)}", private=character.hidden)


def bold_name(character: Character) -> str:
    """A character's name in bold, and its number."""
    return f"**{plain(character.name or UNNAMED)}** #{character.id}"


def with_line(card: Card, words: str) -> Card:
    """The card under a line of plain text."""
    return replace(card, content=plain(words))


def _tabs(character: Character, layout: Layout, shown: SheetPage) -> Row:
    # The page on show can be tapped too, which brings it up to date.
    return [
        button(
            label,
            custom_id("sheet", character.id, page),
            ButtonStyle.primary if page is shown else ButtonStyle.secondary,
        )
        for page, label in _TABS.items()
        if (page is not SheetPage.FIGURES or layout.on(Side.FIGURES))
        and not (page.has_dice and character.is_party_sheet)
    ]


def _first_steps(state: SheetState, page: SheetPage) -> Row:
    character, new, row = state.character, page is SheetPage.NEW, []
    if character.name is None and (new or page is SheetPage.FRONT):
        name_id = custom_id("name", character.id, int(new))
        row.append(button("Give a name", name_id, ButtonStyle.success))
    if new and state.active_instead:
        row.append(button("Play this one", custom_id("use-new", character.id), ButtonStyle.success))
    if new and (left_out := state.displaced or (state.active_instead and character)):
        row += [button("Play both", custom_id("both", left_out.id))] * (not left_out.follower)
    return row


def roll_menu(state: SheetState, start: int = 0, placeholder: str = "Roll…") -> Row:
    """The rolls from `start` on. If they do not fit, the last value is the next start."""
    rolls = offered_rolls(state)[start:]
    shown = rolls if len(rolls) <= MENU_LIMIT else rolls[: MENU_LIMIT - 1]
    options = [
        discord.SelectOption(
            label=roll.name, value=roll.key, description=clip(roll.expression, 100)
        )
        for roll in shown
    ]
    if more := len(rolls) - len(shown):
        options.append(discord.SelectOption(label=f"{more} more…", value=str(start + len(shown))))
    action_id = custom_id("sheet-roll", state.character.id)
    if not options:
        return []
    return [discord.ui.Select(placeholder=placeholder, custom_id=action_id, options=options)]


def more_rolls_card(state: SheetState, start: int) -> Card:
    menu = roll_menu(state, start) or roll_menu(state)
    return Card(f"More rolls of **{plain(state.character.called)}**", rows=[menu], private=True)
