"""/party: the campaign's characters side by side."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from math import ceil

import discord
from discord import app_commands
from discord.ext import commands

from bot.descriptions import marks
from bot.game.characters import columns, party_sheet
from bot.game.characters.columns import Details, PartyColumn
from bot.game.characters.party import Party
from bot.interactions.boundary import attended
from bot.interactions.cards import DONE, Card, button, menu, pager, send, update
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import clip, code_block, plain, size
from bot.interactions.transactions import read
from cogs.character.deaths import history_button
from cogs.character.pages import in_brief
from cogs.character.sheets import bold_name
from cogs.picking import suggestion
from cogs.tonight.commands import tonight_button, tonight_line
from dice.character.status import DOWN, Status, fraction, labelled, lowered, scores_and_trackers
from dice.character.traits import Group, Tracker, Trait, Value, in_groups
from dice.character.traits import shown as in_words
from dice.formatting import BLANK, PHONE_COLUMNS, align
from dice.rulesets import ruleset_of
from dice.wording import counted, first_few
from storage.records.characters import Character, party_sheet_id

_TOTAL = "Total"
_NARROWEST_COLUMN = 5
_NAME_WIDTH, _HEADING_WIDTH, _CELL_WIDTH = 15, 12, 16
_MOST_LOWERED, _SHARED_SHOWN = 4, 6
_PAGE_LIMIT, _MOST_ON_A_PAGE = 3800, 12
_Block = tuple[str, Sequence[Character]]


class PartyCommand(commands.Cog):
    @app_commands.command(name="party", description="The campaign's characters, side by side")
    @app_commands.rename(typed="show")
    @app_commands.describe(typed="Which scores or traits to list, with commas between")
    @attended
    async def show(
        self,
        interaction: Interaction,
        typed: app_commands.Range[str, 1, columns.SHOW_LIMIT] | None = None,
    ) -> None:
        found, details = await read(interaction, columns.gather, typed or "")
        await send(interaction, party_card(found, 0, details))

    @pressed("party")
    async def turn(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        await self.turn_columns(interaction, campaign_id, number, "")

    @pressed("party-show")
    async def turn_columns(
        self, interaction: Interaction, campaign_id: int, number: int, typed: str
    ) -> None:
        found, details = await read(interaction, columns.gather, typed, campaign_id)
        await update(interaction, party_card(found, number, details))


def party_card(party: Party, number: int, details: Details) -> Card:
    tonight = [tonight_button(party.campaign_id)]
    history = history_button(party.campaign_id, party.dead)
    shared = button(party_sheet.NAME, custom_id("show", party_sheet_id(party.campaign_id), 0))
    note = tonight_line(party.tonight) if party.tonight else ""
    if note and not party.members:
        return Card(
            f"{note} None of them has a character in play.", rows=[[*tonight, shared, *history]]
        )
    if not party.members:
        words = f"Nobody has a character in play here{' yet' * (not party.dead)}."
        return Card(f"{words} /help shows how to roll one.", rows=[[shared, *history]])
    pages = _pages((_column_blocks if details.columns else _blocks)(party.members, details))
    number = min(max(number, 0), len(pages) - 1)
    embed = discord.Embed(
        title=f"The party · {plain(name)}" if (name := party.campaign_name) else "The party",
        description="\n\n".join(text for text, _ in pages[number]),
        colour=DONE,
    )
    if glimpse := _glimpse(details.shared):
        embed.add_field(name=party_sheet.NAME, value=glimpse, inline=False)
    paging = f" · Page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    embed.set_footer(text=counted(len(party.members), "character") + paging)
    options = [
        (suggestion(one.heading), str(one.id)) for _, shown in pages[number] for one in shown
    ]
    action, *typed = ("party-show", details.typed) if details.columns else ("party",)
    ids = [custom_id(action, party.campaign_id, number + step, *typed) for step in (-1, 1)]
    rows = [
        [menu("Open a sheet", custom_id("open"), options)],
        [
            *pager(*ids, number=number, more=number + 1 < len(pages)),
            button("Fight", custom_id("fight", party.campaign_id)),
            *tonight,
            shared,
        ],
        history,
    ]
    return Card(note, embeds=[embed], rows=rows)


def _glimpse(traits: Sequence[Trait]) -> str:
    """The first of the party sheet's traits."""
    shown = [one for kind, all_ in in_groups(traits).items() if kind != Group.ROLLS for one in all_]
    return " · ".join(first_few([*map(in_brief, shown)], _SHARED_SHOWN))


def _pages(blocks: Iterator[_Block]) -> list[list[_Block]]:
    pages: list[list[_Block]] = [[]]
    for block in blocks:
        fuller = [*pages[-1], block]
        if (
            sum(size(text) + 2 for text, _ in fuller) > _PAGE_LIMIT
            or sum(len(shown) for _, shown in fuller) > _MOST_ON_A_PAGE
        ):
            pages.append([])
        pages[-1].append(block)
    return pages


def _column_blocks(members: Sequence[Character], details: Details) -> Iterator[_Block]:
    """A row for each character. Columns that a phone has no room for go in a further grid."""
    for at in range(0, len(members), _MOST_ON_A_PAGE):
        some = members[at : at + _MOST_ON_A_PAGE]
        heads = [head for (head,) in _heads(some, _NAME_WIDTH, 1)]
        names = ["", *heads]
        grids = [[names]]
        for cells in (_cells(column, some) for column in details.columns):
            width = sum(max(map(len, one)) + 1 for one in (*grids[-1], cells)) - 1
            if width > PHONE_COLUMNS and len(grids[-1]) > 1:
                grids.append([names])
            grids[-1].append(cells)
        text = "\n\n".join(align(list(zip(*grid, strict=True))) for grid in grids)
        notes = []
        for one, head in zip(some, heads, strict=True):
            called = f"**{plain(clip(one.with_player, 40))}**"
            if head == f"#{one.id}":
                called = f"{bold_name(one)} · {plain(clip(one.owner_name, 16))}"
            if (incapacity := details.statuses[one.id].incapacity) or head == f"#{one.id}":
                notes.append(" · ".join(filter(None, (called, incapacity))))
        yield "\n".join([code_block(clip(text, _PAGE_LIMIT - 1800)), *notes]), some


def _cells(column: PartyColumn, characters: Sequence[Character]) -> list[str]:
    values = (column.values.get(one.id) for one in characters)
    return [clip(column.heading, _HEADING_WIDTH), *map(_cell, values)]


def _cell(value: Value | None) -> str:
    if value is None:
        return BLANK
    return clip(fraction(value) if isinstance(value, Tracker) else in_words(value), _CELL_WIDTH)


def _blocks(members: Sequence[Character], details: Details) -> Iterator[_Block]:
    """The party's grids.

    Those with the same attributes share grids, each as full as a phone allows.
    """
    groups: dict[tuple[str, ...], list[Character]] = {}
    for one in members:
        groups.setdefault((one.sheet.rules.ruleset, *one.sheet.scores), []).append(one)
    for (_, *attributes), group in sorted(groups.items(), key=lambda item: -len(item[1])):
        room = PHONE_COLUMNS - max(map(len, [_TOTAL, *attributes]))
        for shown in _by_player(group, room // (_NARROWEST_COLUMN + 1)):
            yield _block(shown, room // len(shown) - 1, details), shown


def _by_player(group: Sequence[Character], most: int) -> list[list[Character]]:
    """Grids of about one size, which part a player's characters only if they are too many."""
    even = ceil(len(group) / ceil(len(group) / most))
    grids: list[list[Character]] = []
    for _, run in groupby(group, lambda one: one.owner_id):
        own = list(run)
        for some in (own[at : at + most] for at in range(0, len(own), most)):
            if grids and len(grids[-1]) + len(some) <= even:
                grids[-1] += some
            else:
                grids.append(some)
    return grids


def _block(shown: Sequence[Character], width: int, details: Details) -> str:
    ruleset = ruleset_of(shown[0].sheet.rules)
    attributes, left = (
        shown[0].sheet.scores,
        [scores_and_trackers(ruleset, one.sheet) for one in shown],
    )
    rows = [(a, *(str(one[a].now) for one in left)) for a in attributes]
    totals = [ruleset.total(one.sheet) for one in shown]
    # A total that leaves out scores or wounds would look like a slip under them.
    if attributes and totals == [sum(one[a].now for a in attributes) for one in left]:
        rows.append((_TOTAL, *map(str, totals)))
    legends = (
        _legend(one, own, details.statuses[one.id]) for one, own in zip(shown, left, strict=True)
    )
    # A short name leaves room for a long one.
    for widest in range(max(width, _HEADING_WIDTH), width - 1, -1):
        heads = [("", *line) for line in zip_longest(*_heads(shown, widest, 2), fillvalue="")]
        grid = align([*heads, *rows])
        if max(map(len, grid.splitlines())) <= PHONE_COLUMNS:
            break
    one_player = shown[0].owner_id == shown[-1].owner_id and any(one.follower for one in shown)
    heading = f"{clip(shown[0].owner_name, 32)} · " * one_player + ruleset.name
    return "\n".join([f"__{plain(heading)}__", code_block(grid), *legends])


def _heads(characters: Sequence[Character], width: int, lines: int) -> list[list[str]]:
    """Each character's heading. A number tells apart those that would read alike."""
    heads = [_head(one.name or one.owner_name, width, lines) for one in characters]
    return [
        head if head and heads.count(head) == 1 else [*head[: lines - 1], f"#{one.id}"]
        for one, head in zip(characters, heads, strict=True)
    ]


def _head(name: str, width: int, lines: int) -> list[str]:
    """A name, or its first word over its last. Nothing if its letters would bend a grid."""
    steady = all(
        c.isascii() or unicodedata.name(c, "").startswith(("LATIN", "GREEK", "CYRILLIC"))
        for c in name
    )
    first, *others = name.split() if lines > 1 and len(name) > width else [name]
    return [clip(line, width) for line in (first, *others[-1:]) if steady]


def _legend(character: Character, own: dict[str, Tracker], status: Status) -> str:
    headline = ruleset_of(character.sheet.rules).layout(character.sheet).headline
    news = (
        []
        if not headline or headline.startswith(_TOTAL)
        else [headline.replace(" ", "\N{NO-BREAK SPACE}")]
    )
    wounds = lowered({**own, **status.trackers})
    untold = [labelled(*pair) for pair in wounds.items() if pair[0] not in headline.split()]
    news += [*untold[:_MOST_LOWERED], *"…" * (len(untold) > _MOST_LOWERED)]
    news += [DOWN] * (status.incapacity == DOWN)
    about = [clip(character.owner_name, 32), *news, *marks(character)]
    return f"{bold_name(character)} · {plain(' · '.join(about))}"


async def setup(bot: Services) -> None:
    await bot.add_cog(PartyCommand())
