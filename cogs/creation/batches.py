"""The characters that one player has made as one attempt, in one message."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.descriptions import rules_line
from bot.interactions.cards import DONE, Card, Row, button, in_rows
from bot.interactions.routes import custom_id
from bot.interactions.text import clip, plain
from cogs.characters.sheets import bold_name
from dice.rulesets import ruleset_of
from storage.records.characters import Character
from storage.records.drafts import Draft, State

_LINE_LIMIT = 240
_ACROSS = 3


def batch_card(draft: Draft, made: Sequence[Character]) -> Card:
    """The batch once it has ended, with a button for each character's dice."""
    parts = [f"{bold_name(one)}\n{scores_line(one)}" for one in made]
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
    return plain(clip(ruleset_of(character.sheet.rules).line(character.sheet), _LINE_LIMIT))
