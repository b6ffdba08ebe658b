"""A hidden NPC's roll, as the table sees it."""

from dataclasses import replace

from bot.game.rolls.open_rolls import OpenRoll
from bot.game.rolls.rolling import LINES_LIMIT, Thrown
from bot.interactions.cards import Card, button
from bot.interactions.routes import custom_id
from bot.interactions.text import clip, plain
from cogs.rolls.cards import roll_card


def open_roll_card(rolled: Thrown | OpenRoll) -> Card:
    if isinstance(rolled, Thrown):
        return roll_card(rolled)
    lines = [
        plain(rolled.heading),
        f"**{plain(clip(rolled.outcome, LINES_LIMIT))}**",
        "-# Rolled in the open, from a hidden sheet.",
    ]
    assert rolled.whole.key
    again = button("Roll again", custom_id("roll-open-again", *rolled.whole.key))
    return replace(roll_card(rolled.whole), rows=(), post=Card("\n".join(lines), rows=[[again]]))
