"""Clearing a menu, so that the same entry can be picked again.

A menu keeps its selection until its message is edited, and picking that again sends nothing.
A menu of members, roles or channels keeps it even then, unless its id changes.
"""

import re
from itertools import chain
from typing import Any

import discord

from bot.interactions import database_stamps
from bot.interactions.controls import Controls
from bot.interactions.text import ID_LIMIT

_REDRAWN = "redrawn"
_MARK = re.compile(r"^~[0-9a-f]+:")
_KEEP_SELECTION = {
    discord.ComponentType[f"{kind}_select"].value
    for kind in ("user", "role", "mentionable", "channel")
}
_EDIT_THEIR_MESSAGE = (
    discord.InteractionResponseType.deferred_message_update,
    discord.InteractionResponseType.modal,
)


def unmarked(custom_id: str) -> str:
    """An id without its stamp, or the mark that a redrawing gave it."""
    return _MARK.sub("", database_stamps.unstamped(custom_id))


def redraw(interaction: discord.Interaction[Any], view: Controls | None) -> None:
    """Note that the pressed message is to get this view, and change the ids that must change."""
    interaction.extras[_REDRAWN] = True
    for one in chain(*view.rows) if view else ():
        if one["type"] in _KEEP_SELECTION:
            # Twelve digits reach into the time at which the interaction was made.
            marked = f"~{interaction.id % 16**12:x}:{unmarked(one['custom_id'])}"
            if len(marked) <= ID_LIMIT:
                one["custom_id"] = database_stamps.stamped(marked, interaction.client.stamp)


async def clear(interaction: discord.Interaction[Any]) -> None:
    """Draw the menus of the pressed message again, if one may still hold a pick."""
    message = interaction.message
    # An edit would make a message that is out of date pass for a new one.
    if (
        message is None
        or not may_hold_a_pick(interaction)
        or database_stamps.needs_check(interaction)
    ):
        return
    rows = (row.children for row in message.components if isinstance(row, discord.ActionRow))
    view = Controls([[dict(one.to_dict()) for one in row] for row in rows])
    redraw(interaction, view)
    fields: dict[str, Any] = {"view": view, "allowed_mentions": discord.AllowedMentions.none()}
    if not interaction.response.is_done():
        await interaction.response.edit_message(**fields)
    elif interaction.response.type in _EDIT_THEIR_MESSAGE:
        await interaction.edit_original_response(**fields)
    elif not message.flags.ephemeral and interaction.app_permissions.view_channel:
        await message.edit(**fields)


def may_hold_a_pick(interaction: discord.Interaction[Any]) -> bool:
    if interaction.message is None or interaction.extras.get(_REDRAWN):
        return False
    if interaction.type is discord.InteractionType.component:
        return bool(dict(interaction.data or {}).get("values"))
    # A form does not say whether a button or a menu opened it.
    items = database_stamps.controls_of(interaction.message)
    return any(isinstance(item, discord.SelectMenu) for item in items)
