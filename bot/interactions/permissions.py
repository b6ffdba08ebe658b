"""The permissions that the bot needs in a channel to edit its own messages there."""

from typing import Any

import discord

from dice.wording import listed

_NAMES = {
    "view_channel": "View Channel",
    "embed_links": "Embed Links",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "connect": "Connect",
}
_Kind = discord.ChannelType
_THREADS = _Kind.public_thread, _Kind.private_thread, _Kind.news_thread
_VOICES = _Kind.voice, _Kind.stage_voice


def needed(interaction: discord.Interaction[Any] | None) -> list[str]:
    return [_NAMES[flag] for flag in _flags(interaction)]


def lacking(interaction: discord.Interaction[Any]) -> list[str]:
    granted = interaction.app_permissions
    return [_NAMES[flag] for flag in _flags(interaction) if not getattr(granted, flag)]


def remedy(interaction: discord.Interaction[Any] | None) -> str:
    """What would let the bot edit its messages here, as a clause that begins with a verb."""
    missing = lacking(interaction) if interaction else []
    channel = interaction.channel if interaction else None
    if not (isinstance(channel, discord.Thread) and channel.is_private()):
        return f"give the bot {_bold(missing or needed(interaction))} in this channel"
    # No permission that the bot asks for opens a private thread. It has to be a member.
    joining = "add the bot to this private thread by @mentioning it here"
    return f"{joining}, and give it {_bold(missing)} in the parent channel" if missing else joining


def _bold(names: list[str]) -> str:
    return listed(f"**{name}**" for name in names)


def _flags(interaction: discord.Interaction[Any] | None) -> list[str]:
    kind = interaction.channel.type if interaction and interaction.channel else None
    if kind in _THREADS:
        return ["view_channel", "embed_links", "send_messages_in_threads"]
    return ["view_channel", "embed_links", "send_messages", *["connect"] * (kind in _VOICES)]
