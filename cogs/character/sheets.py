"""A character's sheet as a message: one of its pages, and the controls under it."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.game.characters import sheets
from bot.game.characters.sheets import SheetState, offered_rolls
from bot.interactions.cards import Card, Row, button, pager
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction, Services
from bot.interactions.text import MENU_LIMIT, clip, plain
from bot.interactions.transactions import read
from cogs.character.pages import SheetPage, frame, page_embed, trait_pages
from dice.character.sheet import Layout, Side
from dice.rulesets import ruleset_of
from storage.records.characters import UNNAMED, Character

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
    layout = ruleset_of(character.sheet.rules).layout(character.sheet)
    if page is SheetPage.TRAITS:
        pages = trait_pages(state)
        number, embed = min(max(number, 0), len(pages) - 1), frame(character)
        embed.description = pages[number]
        ids = [custom_id("traits", character.id, number + step) for step in (-1, 1)]
        turning = list(pager(*ids, number=number, more=number + 1 < len(pages)))
    else:
        embed = await page_embed(bot, state, layout, page)
    log = [button("Full log", custom_id("log", character.id))] if page.has_dice else []
    rows = [turning, _tabs(character, layout, page), log]
    if controls:
        change = button("Change", custom_id("change", character.id, page, number))
        own = [change, button("Manage", custom_id("manage", character.id)), *log]
        first = _first_steps(state, page)
        if page is not SheetPage.NEW:
            first, own = [], [*first, *own]
        rows = [first, turning, roll_menu(state), _tabs(character, layout, page), own]
    if page is SheetPage.NEW and (active := state.active_instead) and not character.follower:
        words = f"{character.owner_name}'s active character is still {active.called}."
        embed.add_field(name="Not in play yet", value=plain(words), inline=False)
    return Card(embeds=[embed], rows=rows, private=character.hidden)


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
        if page is not SheetPage.FIGURES or layout.on(Side.FIGURES)
    ]


def _first_steps(state: SheetState, page: SheetPage) -> Row:
    character, new, row = state.character, page is SheetPage.NEW, []
    if character.name is None and (new or page is SheetPage.FRONT):
        name_id = custom_id("name", character.id, int(new))
        row.append(button("Give a name", name_id, ButtonStyle.success))
    if new and state.active_instead:
        row.append(button("Play this one", custom_id("use-new", character.id), ButtonStyle.success))
    return row


def roll_menu(state: SheetState, start: int = 0) -> Row:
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
    return [discord.ui.Select(placeholder="Roll…", custom_id=action_id, options=options)]


def more_rolls_card(state: SheetState, start: int) -> Card:
    menu = roll_menu(state, start) or roll_menu(state)
    return Card(f"More rolls of **{plain(state.character.called)}**", rows=[menu], private=True)
