"""Characters in a list."""

from collections.abc import Mapping

import discord

from bot.descriptions import marks
from bot.game.characters.lookup import Page
from bot.interactions.cards import DONE, Card, menu, pager
from bot.interactions.routes import custom_id
from bot.interactions.text import (
    DESCRIPTION_LIMIT,
    clip,
    paginate,
    plain,
)
from cogs.picking import suggestion
from dice.character.present import present_line
from dice.character.traits import Tracker
from dice.rulesets import ruleset_of
from storage.records.characters import Character


def list_line(
    character: Character, *, with_owner: bool = True, trackers: Mapping[str, Tracker] | None = None
) -> str:
    sheet = character.sheet
    scores = clip(present_line(ruleset_of(sheet.rules), sheet, trackers or {}), 220)
    about = [
        f"#{character.id}" if character.name else "",
        clip(character.owner_name, 32) if with_owner else "",
        clip(character.campaign_name or "", 24),
        *marks(character),
    ]
    return (
        f"**{plain(character.called)}** · {plain(scores)} · {plain(', '.join(filter(None, about)))}"
    )


def list_card(page: Page, player_id: int | None, start: str) -> Card:
    found = page.characters
    if not found:
        whose = f" for <@{player_id}>" if player_id else ""
        called = " by that name" if start else ""
        return Card(f"No characters{called}{whose} yet. /help shows how to roll.", private=True)
    lines = [
        list_line(one, with_owner=not player_id, trackers=page.trackers.get(one.id))
        for one in found
    ]
    embeds = [discord.Embed(description=t, colour=DONE) for t in paginate(lines, DESCRIPTION_LIMIT)]
    embeds[0].title = f"Characters of {plain(found[0].owner_name)}" if player_id else "Characters"
    if page.number or page.more:
        embeds[-1].set_footer(text=f"Page {page.number + 1}")
    ids = [custom_id("list", player_id or 0, page.number + step, start) for step in (-1, 1)]
    options = [(suggestion(one), str(one.id)) for one in found]
    rows = [
        [menu("Open a sheet", custom_id("open"), options)],
        pager(*ids, number=page.number, more=page.more),
    ]
    return Card(embeds=embeds, rows=rows, private=True)
