"""The pages of a sheet, each as an embed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import filterfalse
from math import ceil

import discord

from bot.descriptions import before_edits, made_by_rules, provenance
from bot.game.characters import party_sheet
from bot.game.characters.sheets import SheetState
from bot.interactions.cards import DONE, OVER
from bot.interactions.services import Services
from bot.interactions.text import clip, code_block, dice_lines, last_lines, paginate, plain, size
from dice.character.sheet import Layout, Side
from dice.character.traits import (
    CONDITIONS,
    Group,
    SavedRoll,
    Tracker,
    Trait,
    in_groups,
    is_hit_points,
    shown,
    trait_key,
)
from dice.creation.sharing import Share
from dice.formatting import Grid, align
from dice.rulesets import ruleset_of
from storage.records.characters import Character, Origin

FIELD_LIMIT = 1024
SHEET_LIMIT = 5800
"""The most that a sheet takes of the embeds' 6,000 characters, leaving room for a line."""

_MOST_FIELDS = 22
_MARK_LIMIT = 60
_TRAIT_LINES, _TRAIT_PAGE = 25, 2200
# Past this a sheet goes out without its percentile, and the next one has it.
_PERCENTILE_SECONDS = 0.5

_NO_TRAITS = (
    "No traits yet. **Change** takes skills, money and more:\n"
    "`{}`\n\n"
    "The `save` option of `/roll` puts a roll in the menu."
)
_EMPTY_PARTY_SHEET = (
    f"Nothing yet. **Change** takes what the party has in common:\n`{party_sheet.EXAMPLE}`"
)
_WAS_HIDDEN = "Referees alone can read what came before it was revealed, in **Full log**."
_NOT_ROLLED_HERE = {
    Origin.ENTERED: "These scores were typed in, not rolled here.",
    Origin.IMPORTED: "These scores came from a file. **Full log** has what it says of the dice.",
}
# The lines that fit in 760 pixels beside the controls, and a line's characters at 390 pixels.
_LINES, _COLUMNS = 26, 32
_BAR = 8
_TEXT_SHOWN = 40


class SheetPage(StrEnum):
    """A page of a sheet. The values stand in posted buttons."""

    FRONT = "front"
    TRAITS = "traits"
    FIGURES = "figures"
    DICE = "dice"
    NEW = "new"
    """The front with the dice under it, as when a character has just been made."""

    @property
    def has_dice(self) -> bool:
        return self in (SheetPage.DICE, SheetPage.NEW)


async def page_embed(
    bot: Services, state: SheetState, layout: Layout, page: SheetPage
) -> discord.Embed:
    """Any page but the traits, which may take several."""
    character = state.character
    embed = frame(character, with_rules=page.has_dice)
    if page is SheetPage.FIGURES:
        for section in layout.on(Side.FIGURES):
            add_field(embed, section.title, "\n".join(section.lines))
    elif page is SheetPage.DICE:
        note = _WAS_HIDDEN if state.past_withheld else _NOT_ROLLED_HERE.get(character.origin, "")
        embed.description = "\n".join([*_grid(layout.grid), note]).strip()
    else:
        grid = layout.grid if page.has_dice else layout.front_grid or layout.grid
        embed.description = front_text(state, layout, grid, embed)
    if page.has_dice:
        await _add_dice(bot, embed, state, layout)
    return embed


def frame(character: Character, *, with_rules: bool = False) -> discord.Embed:
    """What every page has: who it is, whose, and where it came from."""
    embed = discord.Embed(title=plain(character.called), colour=OVER if character.retired else DONE)
    if character.is_party_sheet:
        footer = ["Any player can change it", character.campaign_name]
        return embed.set_footer(text=" · ".join(filter(None, footer)))
    rules = clip(made_by_rules(character), 400)
    if not with_rules and len(rules) > _MARK_LIMIT:
        # Only whole parts: the page of dice has the rest.
        rules = rules[:_MARK_LIMIT].rpartition(" · ")[0]
    footer = [rules, provenance(character), character.campaign_name]
    embed.set_footer(text=" · ".join(filter(None, footer)))
    return embed.set_author(name=character.owner_name)


def trait_pages(state: SheetState) -> list[str]:
    """The traits in their groups, and the notes, as one or more pages."""
    stored = {trait.name: trait.value for trait in state.traits}

    def line(trait: Trait) -> str:
        figure = stored[trait.name] != trait.value
        return _in_full(trait) + f" · {plain(shown(stored[trait.name]))}" * figure

    groups = [
        list(map(line, group)) for group in in_groups(state.figures.traits(front=False)).values()
    ]
    if notes := plain(state.character.notes).splitlines():
        groups.append(["**Notes**", *notes])
    lines = [line for group in groups for line in ("", *group)][1:]
    runs = (lines[at : at + _TRAIT_LINES] for at in range(0, len(lines), _TRAIT_LINES))
    pages = (page.strip() for run in runs for page in paginate(run, _TRAIT_PAGE))
    example = ruleset_of(state.character.sheet.rules).words.example_changes
    return list(filter(None, pages)) or [_NO_TRAITS.format(example)]


def _in_full(trait: Trait) -> str:
    name, value = plain(trait.name), plain(shown(trait.value))
    match trait.value:
        case Tracker():
            return tracker_line(trait.name, trait.value)
        case SavedRoll():
            return f"🎲 **{name}:** {value}"
        case str():
            return f"**{name}:** {value}"
    return f"{name} **{value}**"


def add_field(embed: discord.Embed, title: str, text: str) -> None:
    """Add text to an embed, in several fields if it is long, and cut short if there is no room."""
    for piece in filter(None, map(str.strip, paginate(plain(text).split("\n"), FIELD_LIMIT))):
        if (room := _room(embed) - size(title)) < 20 or len(embed.fields) >= _MOST_FIELDS:
            return
        if size(piece) > room:
            piece = paginate([piece], room - 1)[0] + "…"
        embed.add_field(name=title, value=piece, inline=False)
        title = "\N{ZERO WIDTH SPACE}"


async def _add_dice(bot: Services, embed: discord.Embed, state: SheetState, layout: Layout) -> None:
    character = state.character
    add_field(embed, "Before edits", before_edits(character))
    for section in layout.on(Side.DICE):
        add_field(embed, section.title, "\n".join(section.lines))
    if character.origin is not Origin.ROLLED or state.past_withheld:
        return
    add_field(embed, "How it compares", await _percentile(bot, character))
    if (lines := dice_lines(state.log)) and (room := min(_room(embed), FIELD_LIMIT)) > 100:
        embed.add_field(name="Dice", value=last_lines(lines, room), inline=False)


async def _percentile(bot: Services, character: Character) -> str:
    """How the total ranks as it was rolled, in words."""
    # The odds are those of one roll, and would flatter the pick of several.
    if character.source and character.source.share is Share.ANY_SET:
        return ""
    rolled = replace(character.sheet, scores=character.first_scores)
    ruleset = ruleset_of(rolled.rules)
    total = ruleset.total(rolled)
    if not (words := await bot.odds.percentile(rolled.rules, total, _PERCENTILE_SECONDS)):
        return ""
    if total != sum(rolled.scores.values()):
        words += f" {ruleset.words.total_is}"
    has_moved = character.edited or rolled.scores != character.sheet.scores
    return f"As rolled: {words}" if has_moved else words


def _room(embed: discord.Embed) -> int:
    texts = [embed.title, embed.description, embed.author.name, embed.footer.text]
    texts += [text for field in embed.fields for text in (field.name, field.value)]
    return SHEET_LIMIT - sum(size(text or "") for text in texts)


def front_text(state: SheetState, layout: Layout, grid: Grid, frame: discord.Embed) -> str:
    """Scores, state and trackers, and as much of the traits and notes as `frame` has room for."""
    sheet = state.character.sheet
    own = ruleset_of(sheet.rules).play.trackers.of(sheet)
    headline, sections, told = layout.headline, layout.on(Side.FRONT), set(sheet.scores)
    if state.incapacity not in headline.lower():
        if layout.tells_incapacity:
            # It was marked as dead, so what the rules say of how it fares is past.
            headline, sections, told = "", [], set()
        headline = " · ".join(filter(None, (state.incapacity.capitalize(), headline)))
    # A tracker that is also a score stands in the grid and the headline already.
    lines = [tracker_line(name, one) for name, one in own.items() if name not in told]
    lines += [f"**{plain(one.title)}:** {plain(' '.join(one.lines))}" for one in sections]
    if held := next((one.value for one in state.traits if _are_conditions(one)), None):
        lines.insert(0, f"**{CONDITIONS}:** {plain(str(held))}")
    taken = [frame.title, frame.author.name, frame.footer.text, headline, *lines]
    room = _LINES - len(grid) - sum(_height(text or "") for text in taken)
    lines = [*_grid(grid), *lines, *_glimpse(state, room)]
    empty = _EMPTY_PARTY_SHEET * state.character.is_party_sheet
    return "\n".join([f"**{plain(headline)}**"] * bool(headline) + lines) or empty


def _are_conditions(trait: Trait) -> bool:
    return isinstance(trait.value, str) and trait_key(trait.name) == trait_key(CONDITIONS)


def _grid(grid: Grid) -> list[str]:
    return [code_block(align(grid))] if grid else []


def tracker_line(name: str, tracker: Tracker) -> str:
    """A tracker with its bar, which is full or empty only when the tracker is."""
    filled = _BAR * (tracker.now > 0)
    if 0 < tracker.now < tracker.maximum:
        filled = min(max(round(_BAR * tracker.now / tracker.maximum), 1), _BAR - 1)
    return f"{'▰' * filled}{'▱' * (_BAR - filled)} **{plain(name)}** {shown(tracker)}"


def _glimpse(state: SheetState, room: int) -> Iterator[str]:
    """Traits and notes in `room` lines, a group to a run. The last line tells what was left out."""
    lines: list[str] = []
    left_out = 0
    others = filterfalse(_are_conditions, state.figures.traits(front=True))
    for group, traits in in_groups(others).items():
        if group is Group.ROLLS:
            continue
        traits.sort(
            key=lambda one: (len(shown(one.value)) > _TEXT_SHOWN, not is_hit_points(one.name))
        )
        # The party's lists are what its sheet is for.
        by_line = group is Group.TRACKERS or (
            group is Group.TEXT and state.character.is_party_sheet
        )
        parts, between = map(_in_full if by_line else in_brief, traits), "\n" if by_line else " · "
        run = _fitting(parts, between, room - 1 - _height("\n".join(lines)))
        lines += [between.join(run)] if run else []
        left_out += len(traits) - len(run)
    more = [f"{left_out} more"] if left_out else []
    if notes := plain(state.character.notes):
        if left_out or _height("\n".join([*lines, f"Notes: {notes}"])) > room:
            more.append("notes")
        else:
            lines.append(f"**Notes:** {notes}")
    yield from lines
    if more:
        yield f"*Under Traits: {' and '.join(more)}*"


def in_brief(trait: Trait) -> str:
    value = clip(shown(trait.value), _TEXT_SHOWN)
    return f"{plain(trait.name)} ".replace(" ", "\N{NO-BREAK SPACE}") + f"**{plain(value)}**"


def _fitting(parts: Iterable[str], between: str, room: int) -> list[str]:
    """The first parts that fit in `room` lines. The others are never built."""
    taken: list[str] = []
    for part in parts:
        if _height(between.join([*taken, part])) > room:
            break
        taken.append(part)
    return taken


def _height(text: str) -> int:
    return sum(ceil(len(line) / _COLUMNS) or 1 for line in text.replace("**", "").splitlines())
