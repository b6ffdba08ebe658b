"""Add to My Apps: commands that a user takes into any chat, and into servers without the bot.

An interaction that only a user's install authorizes loses its server's id on arrival. Every
record is reached through that id, so handlers take it for a direct message and store nothing.
"""

from typing import Any, TypeVar

import discord
from discord import app_commands

from dice.errors import Refusal

T = TypeVar("T")

USER_INSTALL = app_commands.AppInstallationType.USER
PRIVATE_CHANNEL = app_commands.AppCommandContext.PRIVATE_CHANNEL


def anywhere(command: T) -> T:
    """Offer a command in direct messages, and wherever a user who has added the app goes."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def without_user_install(command: dict[str, Any]) -> dict[str, Any]:
    """A command as Discord takes it for one server, or where the portal has User Install off."""
    return command | {
        "integration_types": [one for one in command["integration_types"] if one != USER_INSTALL],
        "contexts": [one for one in command["contexts"] if one != PRIVATE_CHANNEL],
    }


def forget_foreign_server(interaction: discord.Interaction[Any]) -> None:
    """Take away the id of a server that has not added the bot."""
    # Not `is_user_integration`, which is false when someone else presses that user's button.
    if USER_INSTALL in interaction._integration_owners and not interaction.is_guild_integration():
        interaction.guild_id = None


def refuse_leftover(interaction: discord.Interaction[Any]) -> None:
    """Refuse a press on what the bot posted in a server before it was removed from there."""
    if interaction.guild_id is None and interaction.context.guild:
        made_by = interaction.message.interaction_metadata if interaction.message else None
        if made_by is None or made_by.is_guild_integration():
            raise Refusal(
                "This server has removed the bot. The buttons work again once it is added back."
            )
