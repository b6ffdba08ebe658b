"""Laying out an edited message so that a second tap in the same place does nothing final.

The place is a whole row, since buttons differ in width. It is counted from both ends, since an
edited message may grow down the screen or, at the foot of a channel, up it.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import Any, TypeVar

import discord

from bot.interactions.routes import custom_id
from bot.interactions.stamps import unstamped

Item = discord.ui.Item[discord.ui.View]
Row = Sequence[Item]
T = TypeVar("T")

_Layout = tuple[int | None, ...]
"""From the top, the number of the row that stands in each place, or None for a gap."""


class FinalButton(discord.ui.Button[discord.ui.View]):
    """A button whose deed does not ask first and cannot be undone."""


def clear_of_tap(
    interaction: discord.Interaction[Any], rows: Sequence[Row], most: int
) -> list[Row]:
    """The rows, at `most` so many, with no final button in the row that was just tapped."""
    rows = [row for row in rows if row]
    if not any(map(_is_final, rows)):
        return rows
    shown = [getattr(row, "children", []) for row in getattr(interaction.message, "components", [])]
    tapped_id = dict(interaction.data or {}).get("custom_id")
    # Where no button has changed, a second tap only repeats the first.
    if list(map(_ids, shown)) == list(map(_ids, rows)):
        return rows
    for at, row in enumerate(shown):
        for one in row:
            if isinstance(one, discord.Button) and one.custom_id == tapped_id:
                return _moved(rows, at, len(shown) - 1 - at, one.label, most)
    return rows


def _moved(rows: list[Row], above: int, below: int, label: str | None, most: int) -> list[Row]:
    """The safe layout that is nearest to the rows. Greyed copies of the tapped button fill gaps."""
    if not any(map(_is_final, _tapped(rows, above, below))):
        return rows
    parted: list[Row] = [
        part
        for row in rows
        for final in (False, True)
        if (part := [item for item in row if isinstance(item, FinalButton) is final])
    ]
    rows = parted if len(parted) <= most else rows
    layout = _nearest_safe(tuple(map(_is_final, rows)), above, below, most)
    return [[_greyed(label, at)] if row is None else rows[row] for at, row in enumerate(layout)]


# Five rows have few shapes, and a search tries up to 120 orders of each length.
@cache
def _nearest_safe(finals: tuple[bool, ...], above: int, below: int, most: int) -> _Layout:
    """The best layout of rows, given whether each is final."""
    rows = tuple(range(len(finals)))

    def is_final(row: int | None) -> bool:
        return row is not None and finals[row]

    def filled(layout: _Layout) -> _Layout:
        return tuple(row for row in layout if row is not None)

    def cost(layout: _Layout) -> tuple[int, ...]:
        # One gap disturbs less than a new order, and two disturb more. It is best under the thumb.
        disturbance = 2 * layout.count(None) + 3 * (filled(layout) != rows)
        # Other things being equal, the way forward stays above Undo and Back.
        depth = sum(at for at, row in enumerate(layout) if is_final(row))
        return disturbance, -_tapped(layout, above, below).count(None), depth

    safe = (
        layout
        for gaps in range(most - len(rows) + 1)
        for layout in permutations([*rows, *[None] * gaps])
        if not any(map(is_final, _tapped(layout, above, below)))
        # Only final rows change places with the others: each kind keeps its own order.
        and sorted(filled(layout), key=is_final) == sorted(rows, key=is_final)
    )
    return min(safe, key=cost, default=rows)


def _tapped(layout: Sequence[T], above: int, below: int) -> list[T]:
    return [row for at, row in enumerate(layout) if at in (above, len(layout) - 1 - below)]


def _is_final(row: Row) -> bool:
    return any(isinstance(item, FinalButton) for item in row)


def _ids(row: Sequence[object]) -> list[str]:
    return [unstamped(getattr(item, "custom_id", None) or "") for item in row]


def _greyed(label: str | None, at: int) -> Item:
    return discord.ui.Button(label=label, custom_id=custom_id("tapped", at), disabled=True)
