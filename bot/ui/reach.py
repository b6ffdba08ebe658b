"""Whether a board's message can be edited, and what to tell the referee when it cannot."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle

from bot.ui.cards import Card, button
from bot.ui.routes import custom_id
from dice.wording import listed
from storage.boards import Board, Loss

_NAMES = {
    "view_channel": "View Channel",
    "embed_links": "Embed Links",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
}
_LOSSES = {
    Loss.DELETED: "The board's message or its channel was deleted.",
    Loss.ARCHIVED: "The board's thread is archived or locked, so it cannot be updated.",
}


def needed(interaction: discord.Interaction[Any] | None) -> list[str]:
    return [_NAMES[flag] for flag in _flags(interaction)]


def lacking(interaction: discord.Interaction[Any]) -> list[str]:
    granted = interaction.app_permissions
    return [_NAMES[flag] for flag in _flags(interaction) if not getattr(granted, flag)]


def ask_for(permissions: Sequence[str]) -> str:
    return (
        f"⚠️ Referee: give the bot {listed(f'**{name}**' for name in permissions)} in this "
        "channel. Until then the board is updated only for 15 minutes after a press on it."
    )


def tell_of(loss: Loss) -> str:
    return f"⚠️ {_LOSSES[loss]} Every roll is kept, and `/group board` can post it again."


def offer_card(board: Board, loss: Loss) -> Card:
    again = button("Post again", custom_id("repost", board.id), ButtonStyle.primary)
    return Card(tell_of(loss), rows=[[again]], private=True)


def _flags(interaction: discord.Interaction[Any] | None) -> list[str]:
    in_thread = interaction is not None and isinstance(interaction.channel, discord.Thread)
    return ["view_channel", "embed_links", "send_messages" + "_in_threads" * in_thread]
