"""A line for each of up to 100 players, fitted into one message."""

from collections.abc import Callable, Sequence
from enum import IntEnum

import discord

from bot.interactions.text import DESCRIPTION_LIMIT, clip, paginate, plain, size

_MESSAGE_LIMIT = 6000


class Detail(IntEnum):
    """How much a line says. At the least, a hundred of the worst fit in 4,400 characters."""

    LEAST = 0
    TOTALS = 1
    BRIEF = 2
    FULL = 3


def short_name(name: str, detail: Detail) -> str:
    return plain(clip(name, (8, 16, 16, 50)[detail]))


def roster_embeds(
    title: str,
    above: Sequence[str],
    lines: Callable[[Detail], Sequence[str]],
    below: Sequence[str],
    footer: str,
    colour: int,
) -> list[discord.Embed]:
    """The lines in the fullest form that fits, between paragraphs that are never cut."""
    for detail in sorted(Detail, reverse=True):
        parts = ("\n".join(filter(None, part)) for part in (above, lines(detail), below))
        text = "\n\n".join(filter(None, parts))
        if size(title + text + footer) <= _MESSAGE_LIMIT:
            break
    pages = paginate(text.split("\n"), DESCRIPTION_LIMIT)
    embeds = [discord.Embed(description=page, colour=colour) for page in pages]
    embeds[0].title = title
    embeds[-1].set_footer(text=footer)
    return embeds
