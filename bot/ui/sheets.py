"""A character's sheet, list line and log."""

from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from discord import ButtonStyle

from bot.game import lookup
from bot.game.lookup import History, Page
from bot.ui.boundary import Suggestions
from bot.ui.cards import DONE, OVER, Card, button, menu, pager
from bot.ui.routes import custom_id
from bot.ui.scenes import Interaction, read
from bot.ui.text import clip, code_block, dice_lines, last_lines, paginate, plain
from dice.grid import align
from dice.log import Log
from dice.rulesets import ruleset_of
from dice.sheet import Rules
from storage.characters import Character, Origin

if TYPE_CHECKING:
    from bot.client import Rollwright

FIELD_LIMIT = 1024
LOG_PAGE = 1800


def rules_line(rules: Rules) -> str:
    ruleset = ruleset_of(rules)
    return " · ".join([ruleset.title(rules), *ruleset.variants(rules)])


def marks(character: Character) -> list[str]:
    """What a referee wants to know before trusting the scores."""
    flags = {
        character.origin.value: character.origin is not Origin.ROLLED,
        "edited": character.edited,
        "retired": character.retired,
        "hidden NPC" if character.hidden else "NPC": character.npc,
    }
    return [word for word, applies in flags.items() if applies]


async def sheet_card(bot: "Rollwright", character: Character, log: Log | None = None) -> Card:
    """The sheet; with `log`, its dice too, as when it has just been rolled."""
    sheet = character.sheet
    layout = ruleset_of(sheet.rules).layout(sheet)
    headline = f"**{plain(layout.headline)}**\n" if layout.headline else ""
    embed = discord.Embed(
        title=plain(character.called),
        description=headline + code_block(align(layout.grid)),
        colour=OVER if character.retired else DONE,
    )
    embed.set_author(name=character.owner_name)
    for section in layout.sections:
        embed.add_field(name=section.title, value=plain("\n".join(section.lines)), inline=False)
    if changed := _first_scores(character):
        embed.add_field(name="Before edits", value=plain(changed), inline=False)
    if character.notes:
        embed.add_field(name="Notes", value=plain(character.notes), inline=False)
    if log:
        embed.add_field(name="Dice", value=last_lines(dice_lines(log), FIELD_LIMIT), inline=False)
    embed.set_footer(text=f"{rules_line(sheet.rules)} · {_provenance(character)}")
    row = [button("Full log", custom_id("log", character.id))]
    if character.name is None:
        name_id = custom_id("name", character.id, int(log is not None))
        row.insert(0, button("Give a name", name_id, ButtonStyle.primary))
    return Card(embeds=[embed], rows=[row], private=character.hidden)


def list_line(character: Character, *, with_owner: bool = True) -> str:
    sheet = character.sheet
    about = [f"#{character.id}", *([character.owner_name] if with_owner else []), *marks(character)]
    return (
        f"**{plain(character.called)}** · {plain(ruleset_of(sheet.rules).line(sheet))} · "
        f"{plain(', '.join(about))}"
    )


def list_card(page: Page, player_id: int | None, start: str) -> Card:
    found = page.characters
    if not found:
        whose = f" for <@{player_id}>" if player_id else ""
        called = " by that name" if start else ""
        return Card(f"No characters{called}{whose} yet. /help shows how to roll.", private=True)
    embed = discord.Embed(
        title=f"Characters of {plain(found[0].owner_name)}" if player_id else "Characters",
        description="\n".join(list_line(one, with_owner=not player_id) for one in found),
        colour=DONE,
    )
    if page.number or page.more:
        embed.set_footer(text=f"Page {page.number + 1}")
    ids = [custom_id("list", player_id or 0, page.number + step, start) for step in (-1, 1)]
    options = [(suggestion(one), str(one.id)) for one in found]
    rows = [
        [menu("Open a sheet", custom_id("open"), options)],
        pager(*ids, number=page.number, more=page.more),
    ]
    return Card(embeds=[embed], rows=rows, private=True)


def log_card(history: History, number: int) -> Card:
    character = history.character
    lines = [
        f"<t:{character.created_at}:f> · {plain(_provenance(character))}",
        *dice_lines(history.log),
    ]
    for event in history.events:
        lines.append(f"\n<t:{event.at}:f> · {plain(event.actor_name)}")
        lines += [*dice_lines(event.log), plain(event.words)]
    pages = paginate(lines, LOG_PAGE)
    number = min(max(number, 0), len(pages) - 1)
    embed = discord.Embed(
        title=f"Log of {plain(character.called)}", description=pages[number], colour=DONE
    )
    paging = f" · Page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    embed.set_footer(text=rules_line(character.sheet.rules) + paging)
    ids = [custom_id("log-page", character.id, number + step) for step in (-1, 1)]
    row = list(pager(*ids, number=number, more=number + 1 < len(pages)))
    if number + 2 < len(pages):
        row.append(button("Latest", custom_id("log-page", character.id, len(pages) - 1)))
    return Card(embeds=[embed], rows=[row], private=True)


def with_line(card: Card, words: str) -> Card:
    """The card under a line of plain text."""
    return replace(card, content=plain(words))


def suggestion(character: Character) -> str:
    ruleset = ruleset_of(character.sheet.rules)
    about = f"{ruleset.name} · {clip(character.owner_name, 24)}"
    return f"{character.called} #{character.id} · {about}"


async def suggest_characters(
    interaction: Interaction, typed: str, ruleset: str | None = None
) -> Suggestions:
    """Autocomplete for any option that names a character; it heeds a `player` option."""
    player = interaction.namespace.player
    found = await read(interaction, lookup.suggest, typed, player and player.id, ruleset)
    return [(suggestion(character), f"#{character.id}") for character in found]


def _provenance(character: Character) -> str:
    made = f"{character.origin.value.capitalize()} by {character.roller_name}"
    attempt = [f"attempt {character.attempt}"] if character.attempt else []
    others = [mark for mark in marks(character) if mark != character.origin.value]
    return " · ".join([f"#{character.id}", made, *attempt, *others])


def _first_scores(character: Character) -> str:
    scores = character.sheet.scores
    return ", ".join(f"{n} {s}" for n, s in character.first_scores.items() if scores.get(n) != s)
