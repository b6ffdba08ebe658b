"""Laying out an edited message so that a second tap in the same place does nothing final.

A greyed copy of the tapped button takes that place. Where one is not enough or there is no room,
the final rows change places with the nearest harmless ones. The place is a whole row, since buttons
differ in width. It is counted from both ends, since an edited message may grow down the screen or,
at the foot of a channel, up it.
"""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Any

import discord

from bot.interactions.controls import Button, Item, Row
from bot.interactions.database_stamps import unstamped
from bot.interactions.routes import custom_id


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
    """The rows, rearranged. The final ones keep their order, and so do the harmless."""

    def is_tapped(at: int, height: int) -> bool:
        return at in (above, height - 1 - below)

    def is_safe(rows: list[Row]) -> bool:
        return not any(is_tapped(at, len(rows)) and _is_final(row) for at, row in enumerate(rows))

    if is_safe(rows):
        return rows
    for at in (above, max(len(rows) - below, 0)):
        spaced = [*rows[:at], [_greyed(label, at)], *rows[at:]]
        if len(spaced) <= most and is_safe(spaced):
            return spaced
    parted: list[Row] = [
        part
        for row in rows
        for final in (False, True)
        if (part := [item for item in row if _is_final([item]) is final])
    ]
    rows = parted if len(parted) <= most else rows
    finals = [at for at, row in enumerate(rows) if _is_final(row)]
    final, harmless = list(filter(_is_final, rows)), list(filterfalse(_is_final, rows))
    for height in range(len(rows), most + 1):
        if sum(not is_tapped(at, height) for at in range(height)) >= len(final):
            break
    nearest = sorted(
        range(height), key=lambda at: (is_tapped(at, height), min(abs(at - one) for one in finals))
    )
    # The tapped places come last, and so are left to the greyed rows.
    order = sorted(nearest[: len(final)]) + sorted(nearest[len(final) :][: len(harmless)])
    placed = dict(zip(order, final + harmless, strict=True))
    return [placed.get(at) or [_greyed(label, at)] for at in range(height)]


def _is_final(row: Row) -> bool:
    return any(isinstance(item, Button) and item.final for item in row)


def _ids(row: Sequence[object]) -> list[str]:
    return [unstamped(getattr(item, "custom_id", None) or "") for item in row]


def _greyed(label: str | None, at: int) -> Item:
    return Button(label, custom_id("tapped", at), disabled=True)
