"""The one error boundary: whatever happens, the interaction is answered.

A player's mistake gets its reason, privately. A passing fault says to try again. A bug is
logged with a short reference, which is all that the player sees of it.
"""

import functools
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.ui.cards import Card, send
from bot.ui.scenes import Interaction
from bot.ui.text import clip, code_block, plain
from dice.errors import Refusal
from storage.errors import StorageTrouble

if TYPE_CHECKING:
    from bot.client import Rollwright  # noqa: F401

log = logging.getLogger(__name__)

TOO_LATE = 10062

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
Suggestions = list[tuple[str, str]]
"""Each as (what is shown, what is sent)."""


async def attend(interaction: Interaction, handle: Callable[[], Awaitable[None]]) -> None:
    """Every command, button, modal and autocomplete passes through here."""
    try:
        await handle()
    except Exception as error:
        await report(interaction, error)


async def report(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, discord.HTTPException) and error.code == TOO_LATE:
        # What was rolled is stored, so the next click shows it.
        log.warning("An answer reached Discord too late")
        return
    text = _explain(error)
    try:
        if interaction.type is not discord.InteractionType.autocomplete:
            await send(interaction, Card(text, private=True))
        elif not interaction.response.is_done():
            await interaction.response.autocomplete([])
    except discord.HTTPException as failure:
        log.warning("Could not tell a player of an error: %s", failure)


def attended(callback: Callback) -> Callback:
    """Put a command's callback behind the boundary."""

    @functools.wraps(callback)
    async def guarded(*args: Any, **options: Any) -> None:
        interaction = next(arg for arg in args if isinstance(arg, discord.Interaction))
        await attend(interaction, lambda: callback(*args, **options))

    return cast(Callback, guarded)


def completer(
    suggest: Callable[[Interaction, str], Awaitable[Suggestions]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Put an autocomplete behind the boundary; discord.py would leave its errors unanswered."""

    async def answer(interaction: Interaction, typed: str) -> None:
        found = (await suggest(interaction, typed))[:25]
        choices = [app_commands.Choice(name=clip(name, 100), value=v) for name, v in found]
        await interaction.response.autocomplete(choices)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        await attend(interaction, lambda: answer(interaction, typed))
        return []

    return complete


class Tree(app_commands.CommandTree["Rollwright"]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """What goes wrong before a callback is reached."""
        await report(interaction, error)


def _explain(error: Exception) -> str:
    if isinstance(error, Refusal):
        excerpt = f"\n{code_block(clip(error.excerpt, 300))}" if error.excerpt else ""
        return plain(clip(str(error), 800)) + excerpt
    if isinstance(error, StorageTrouble):
        log.warning("The database could not be used: %s", error)
        return "The records cannot be reached just now, so nothing was changed. Try again shortly."
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has just changed. Restart Discord and try it again."
    if isinstance(error, app_commands.TransformerError):
        return "One of the options could not be read. Pick it from Discord's list and try again."
    if isinstance(error, discord.DiscordServerError):
        log.warning("Discord failed to take an answer: %s", error)
        return "Discord had trouble showing that. Whatever was rolled is kept."
    reference = secrets.token_hex(3)
    log.error("Fault %s", reference, exc_info=error)
    return f"Something went wrong on our side. If it recurs, give the bot's host this: {reference}"
