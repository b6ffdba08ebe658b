"""Telling whether a message was drawn from the records that the bot has now.

Ids are small numbers, so another database, or an older copy of this one, gives the same ids to
other things. Two signs show it: the message bears another database's stamp, or it names a record
that was made after it was last drawn.
"""

import re
from typing import Any

import discord

from bot.interactions.text import ID_LIMIT, size
from storage.records.host_notes import Stamp

CHECKED = "checked"
"""A key that is set in `Interaction.extras` once the pressed message is known to be in date."""

SIZE = 7
"""The characters that a stamp takes of a control's id. One that has no room goes without."""

_STAMP = re.compile(r"^[0-9a-f]{6}\.")


def stamped(custom_id: str, stamp: Stamp) -> str:
    marked = stamp.text + unstamped(custom_id)
    return marked if size(marked) <= ID_LIMIT else custom_id


def unstamped(custom_id: str) -> str:
    return _STAMP.sub("", custom_id)


def controls_of(message: discord.Message | None) -> list[Any]:
    rows = message.components if message else ()
    return [one for row in rows if isinstance(row, discord.ActionRow) for one in row.children]


def is_foreign(interaction: discord.Interaction[Any]) -> bool:
    """Whether the pressed message was drawn from another database."""
    stamps = (_STAMP.match(one.custom_id or "") for one in controls_of(interaction.message))
    found = next(filter(None, stamps), None)
    ours: Stamp = interaction.client.stamp
    if not found or found[0] == ours.text:
        return False
    drawn = discord.utils.snowflake_time(last_drawn(interaction, latest=False))
    return int(drawn.timestamp()) > ours.since


def last_drawn(interaction: discord.Interaction[Any], *, latest: bool) -> int:
    """When the pressed message was last drawn, as one of Discord's ids.

    An edit is dated to the millisecond, of which this takes the start or the `latest`.
    """
    if not (message := interaction.message):
        return interaction.id
    edited = message.edited_at and discord.utils.time_snowflake(message.edited_at, high=latest)
    return max(message.id, edited or 0)


def needs_check(interaction: discord.Interaction[Any]) -> bool:
    """Whether the ids on the pressed message may mean other things by now."""
    bot = interaction.client
    if interaction.extras.get(CHECKED):
        return False
    if is_foreign(interaction):
        return True
    return interaction.guild_id is not None and (
        not interaction.message
        or last_drawn(interaction, latest=False) < bot.first_interaction_id
        or interaction.guild_id in bot.database.erased_servers
    )
