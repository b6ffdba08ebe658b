"""Names in place of mentions of members.

Only a notice pings, and a silent mention shows as a raw id to whoever has not seen that member.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.interactions.text import plain
from storage.engine.errors import StorageTrouble
from storage.records import players

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


async def with_names(
    interaction: discord.Interaction[Any], content: str, embeds: Sequence[discord.Embed]
) -> tuple[str, Sequence[discord.Embed]]:
    """A message's content and embeds, with each mention of a member replaced by their name."""
    texts = [content, *(embed.description or "" for embed in embeds)]
    texts += [field.value or "" for embed in embeds for field in embed.fields]
    if not (ids := set(_MENTION.findall("\n".join(texts)))):
        return content, embeds
    names = {one: plain(await _name_of(interaction, int(one))) for one in ids}

    def named(text: str | None) -> str:
        return _MENTION.sub(lambda found: names[found[1]], text or "")

    for embed in embeds:
        embed.description = named(embed.description) or None
        for at, field in enumerate(embed.fields):
            embed.set_field_at(at, name=field.name, value=named(field.value), inline=field.inline)
    return named(content), embeds


async def _name_of(interaction: discord.Interaction[Any], user_id: int) -> str:
    if user_id == interaction.user.id:
        return interaction.user.display_name
    data: dict[str, Any] = dict(interaction.data or {})
    resolved = data.get("resolved", {})
    if user := resolved.get("users", {}).get(str(user_id)):
        nick = resolved.get("members", {}).get(str(user_id), {}).get("nick")
        return str(nick or user.get("global_name") or user["username"])
    name: str = players.UNKNOWN
    if interaction.guild_id:
        with suppress(StorageTrouble):
            read = interaction.client.database.read
            name = await read(interaction.guild_id, lambda to: players.name_of(to, user_id))
    return "that player" if name == players.UNKNOWN else name
