"""The front of a sheet: what play needs, on one phone screen."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from math import ceil

import discord

from bot.game.characters.sheets import SheetState
from bot.interactions.text import clip, code_block, plain
from dice.character.sheet import Layout, Side
from dice.character.traits import SavedRoll, Tracker, Trait, shown
from dice.grid import Grid, align
from dice.rulesets import ruleset_of

# The lines that fit in 760 pixels beside the controls, and a line's characters at 390 pixels.
_LINES, _COLUMNS = 26, 32
_BAR = 8
_TEXT_SHOWN = 40


def front_text(state: SheetState, layout: Layout, grid: Grid, frame: discord.Embed) -> str:
    """Scores, state and trackers, and as much of the traits and notes as `frame` has room for."""
    sheet = state.character.sheet
    own = ruleset_of(sheet.rules).trackers(sheet)
    # A tracker that is also a score stands in the grid and the headline already.
    lines = [tracker_line(name, one) for name, one in own.items() if name not in sheet.scores]
    for section in layout.on(Side.FRONT):
        lines.append(f"**{plain(section.title)}:** {plain(' '.join(section.lines))}")
    taken = [frame.title, frame.author.name, frame.footer.text, layout.headline, *lines]
    room = _LINES - len(grid) - sum(_height(text or "") for text in taken)
    headline = f"**{plain(layout.headline)}**\n" if layout.headline else ""
    return headline + "\n".join([code_block(align(grid)), *lines, *_glimpse(state, room)])


def tracker_line(name: str, tracker: Tracker) -> str:
    """A tracker with its bar, which is full or empty only when the tracker is."""
    filled = _BAR * (tracker.now > 0)
    if 0 < tracker.now < tracker.maximum:
        filled = min(max(round(_BAR * tracker.now / tracker.maximum), 1), _BAR - 1)
    return f"{'▰' * filled}{'▱' * (_BAR - filled)} **{plain(name)}** {shown(tracker)}"


def _glimpse(state: SheetState, room: int) -> Iterator[str]:
    """Trackers, other traits and notes in `room` lines. The last line tells what was left out."""
    trackers = {one.name: one.value for one in state.traits if isinstance(one.value, Tracker)}
    others = [one for one in state.traits if not isinstance(one.value, Tracker | SavedRoll)]
    others.sort(key=lambda one: len(shown(one.value)) > _TEXT_SHOWN)
    lines = _fitting(starmap(tracker_line, trackers.items()), "\n", room - 1)
    left_out = len(trackers) - len(lines)
    rest = room - 1 - _height("\n".join(lines))
    run = [] if left_out else _fitting(map(_in_brief, others), " · ", rest)
    left_out += len(others) - len(run)
    lines += [" · ".join(run)] if run else []
    more = [f"{left_out} more"] if left_out else []
    if notes := plain(state.character.notes):
        if left_out or _height("\n".join([*lines, f"Notes: {notes}"])) > room:
            more.append("notes")
        else:
            lines.append(f"**Notes:** {notes}")
    yield from lines
    if more:
        yield f"*Under Traits: {' and '.join(more)}*"


def _in_brief(trait: Trait) -> str:
    value = clip(shown(trait.value), _TEXT_SHOWN)
    return f"{plain(trait.name)}\N{NO-BREAK SPACE}**{plain(value)}**"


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
