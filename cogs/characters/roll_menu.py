"""A sheet's menu of rolls."""

import discord

from bot.game.characters.sheets import SheetState, offered_rolls
from bot.interactions.cards import Card, Row
from bot.interactions.routes import custom_id
from bot.interactions.text import MENU_LIMIT, clip, plain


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
