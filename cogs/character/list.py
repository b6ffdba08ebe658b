"""/character list, and the Characters menu on a member."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.descriptions import marks
from bot.game.characters import lookup
from bot.game.characters.lookup import Page
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import DONE, Card, menu, pager, send, update
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import (
    DESCRIPTION_LIMIT,
    clip,
    paginate,
    plain,
)
from bot.interactions.transactions import read
from cogs.picking import suggestion
from dice.character.status import Status, status_line
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from dice.user_text import NAME_LIMIT
from storage.records.characters import Character


async def _suggest_names(interaction: Interaction, typed: str) -> Suggestions:
    player = interaction.namespace.player
    found = await read(interaction, lookup.suggest, typed, player and player.id)
    return [(name, name) for name in dict.fromkeys(one.name for one, _ in found) if name]


class Listing(commands.Cog):
    @app_commands.command(name="list", description="List characters, with their scores")
    @app_commands.describe(player="Only this player's", name="Only names with a word like this")
    @app_commands.autocomplete(name=completer(_suggest_names))
    @attended
    async def list_(
        self, interaction: Interaction, player: discord.User | None = None, name: str = ""
    ) -> None:
        if len(name) > NAME_LIMIT:
            raise Refusal(f"No name is longer than {NAME_LIMIT} characters. Type less of it.")
        await _list(interaction, player.id if player else None, name)

    @pressed("list")
    async def turn_list(
        self, interaction: Interaction, player_id: int, number: int, start: str
    ) -> None:
        page = await read(interaction, lookup.page, player_id or None, start, number)
        await update(interaction, list_card(page, player_id or None, start))


def member_menu() -> app_commands.ContextMenu:
    return app_commands.ContextMenu(name="Characters", callback=_characters_of)


@attended
async def _characters_of(interaction: Interaction, member: discord.User) -> None:
    await _list(interaction, member.id, "")


async def _list(interaction: Interaction, player_id: int | None, start: str) -> None:
    page = await read(interaction, lookup.page, player_id, start, 0)
    await send(interaction, list_card(page, player_id, start))


def list_line(character: Character, status: Status, *, with_owner: bool = True) -> str:
    sheet, status = character.sheet, replace(status, incapacity="") if character.dead else status
    scores = clip(status_line(ruleset_of(sheet.rules), sheet, status), 220)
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
    lines = [list_line(one, page.statuses[one.id], with_owner=not player_id) for one in found]
    embeds = [discord.Embed(description=t, colour=DONE) for t in paginate(lines, DESCRIPTION_LIMIT)]
    embeds[0].title = f"Characters of {plain(found[0].owner_name)}" if player_id else "Characters"
    if page.number or page.more:
        embeds[-1].set_footer(text=f"Page {page.number + 1}")
    ids = [custom_id("list", player_id or 0, page.number + step, start) for step in (-1, 1)]
    options = [(suggestion(one.heading), str(one.id)) for one in found]
    rows = [
        [menu("Open a sheet", custom_id("open"), options)],
        pager(*ids, number=page.number, more=page.more),
    ]
    return Card(embeds=embeds, rows=rows, private=True)
