"""The one error boundary: whatever happens, short of a flood, the interaction is answered.

A player's mistake gets its reason, privately. A passing fault says to try again. A bug is
logged with a short reference, which is all that the player sees of it.
"""

import asyncio
import functools
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.interactions import error_codes, menus, thinking
from bot.interactions.cards import Card, send
from bot.interactions.command_links import linked
from bot.interactions.forms import with_typed_text
from bot.interactions.lost_answers import COMMITTED
from bot.interactions.permissions import remedy
from bot.interactions.refusals import refusal_card
from bot.interactions.services import Interaction, Services
from bot.interactions.text import CONTENT_LIMIT, clip
from bot.interactions.transactions import PartlyStored
from bot.limits.rates import LIMIT
from dice.errors import Refusal
from storage.engine.errors import DatabaseHarmed, OutcomeUnknown, StorageTrouble

log = logging.getLogger(__name__)

_AUTOCOMPLETE = discord.InteractionType.autocomplete
_STORED = "It worked, and was done only once. See also `/character list` or `/rolls`."
_CUT_SHORT = "That was cut short. Check whether it took effect before you try it again."
_UNKNOWN = (
    "The records could not be reached while that was being saved, so it may or may not have "
    "worked. Before you try again, check `/character list`, `/character log` or `/rolls`."
)
_PARTLY = (
    "The records could not be reached partway through. What was done is kept. "
    "Try again shortly for the rest."
)
_TIDY_SECONDS = 1
_UNREACHABLE = "unreachable"

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
Suggestions = list[tuple[str, str]]
"""An autocomplete's choices, each as (what is shown, what is sent)."""


async def attend(interaction: Interaction, handle: Callable[[], Awaitable[None]]) -> None:
    """Run a handler within the flood limits, and report what it raises.

    Every command, button, modal and autocomplete passes through here.
    """
    bot, task = interaction.client, asyncio.current_task()
    assert task
    bot.first_interaction_id = bot.first_interaction_id or interaction.id
    if not bot.limits.admit(*(who := (interaction.guild_id, interaction.user.id))):
        return
    bot.running.add(task)
    with bot.database.deadline(interaction.response.is_done):
        try:
            if interaction.type is _AUTOCOMPLETE:
                bot.limits.charge("suggestion", *who)
                await handle()
            else:
                bot.limits.charge("request", *who)
                if interaction.command and (kind := interaction.command.extras.get(LIMIT)):
                    bot.limits.charge(kind, *who)
                await bot.lost.once(interaction, handle)
        except Exception as error:
            await report(interaction, error)
        finally:
            try:
                await _tidy(interaction, hurried=bool(task.cancelling()))
            finally:
                bot.running.discard(task)
                bot.limits.release(*who)


async def report(interaction: Interaction, error: Exception) -> None:
    if _leaves_no_way_to_answer(error):
        interaction.extras[_UNREACHABLE] = True
        log.warning("An answer did not reach its player: %s", clip(str(error), 200))
        return
    ids = interaction.client.command_ids
    if isinstance(error, Refusal):
        # Or all that its transaction read would stay in memory until the next full collection.
        error.__traceback__ = error.__context__ = None
        card = refusal_card(error, ids)
    else:
        card = Card(linked(_explain(interaction, error), ids, CONTENT_LIMIT), private=True)
    try:
        if interaction.type is not _AUTOCOMPLETE:
            await send(interaction, with_typed_text(interaction, card))
        elif not interaction.response.is_done():
            await interaction.response.autocomplete([])
    except error_codes.FAULTS as failure:
        log.warning("Could not tell a player of an error: %s", clip(str(failure), 200))


def attended(callback: Callback) -> Callback:
    """Put a command's callback behind the boundary."""

    @functools.wraps(callback)
    async def guarded(*args: Any, **options: Any) -> None:
        interaction = next(arg for arg in args if isinstance(arg, discord.Interaction))
        meant = interaction.client.suggested.meant(interaction, options)
        await attend(interaction, lambda: callback(*args, **meant))

    return cast(Callback, guarded)


def completer(
    suggest: Callable[[Interaction, str], Awaitable[Suggestions]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Put an autocomplete behind the boundary; discord.py would leave its errors unanswered."""

    async def answer(interaction: Interaction, typed: str) -> None:
        choices = interaction.client.suggested.offer(interaction, await suggest(interaction, typed))
        await interaction.response.autocomplete(choices)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        await attend(interaction, lambda: answer(interaction, typed))
        return []

    return complete


class Tree(app_commands.CommandTree[Services]):
    """The command tree, which hands its own errors to the boundary."""

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Report what goes wrong before a callback is reached."""
        await report(interaction, error)


async def _tidy(interaction: Interaction, *, hurried: bool) -> None:
    """Leave no "thinking" message standing, and no menu holding its pick."""
    if interaction.extras.get(_UNREACHABLE) or not interaction.response.is_done():
        return
    if not (thinking.was_deferred(interaction) or menus.may_hold_a_pick(interaction)):
        return
    with suppress(*error_codes.FAULTS):
        async with asyncio.timeout(_TIDY_SECONDS if hurried else None):
            if thinking.was_deferred(interaction) and await thinking.current_flags(interaction):
                await thinking.end(interaction, content=_CUT_SHORT)
            await menus.clear(interaction)


def _leaves_no_way_to_answer(error: Exception) -> bool:
    # A 429 gets this far only after five tries, or from a ban that more requests would prolong.
    return isinstance(error, discord.HTTPException) and (
        error.code in (error_codes.TOO_LATE, *error_codes.TOKEN_EXPIRED)
        or (
            error.status == HTTPStatus.TOO_MANY_REQUESTS
            and error.code != error_codes.TOO_MANY_EDITS
        )
    )


def _explain(interaction: Interaction, error: Exception) -> str:
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has just changed. Restart Discord and try it again."
    if isinstance(error, app_commands.TransformerError):
        if isinstance(error.value, discord.User):
            return "That user is not in this server. Pick a member."
        return "One of the options could not be read. Pick it from Discord's list and try again."
    stored = bool(interaction.extras.get(COMMITTED))
    if isinstance(error, StorageTrouble):
        log.warning("The database could not be used: %s", error)
        if isinstance(error, OutcomeUnknown):
            return _UNKNOWN
        if isinstance(error, PartlyStored):
            return _PARTLY
        if stored:
            return "That was carried out and is kept, but the records cannot be reached just now."
        if isinstance(error, DatabaseHarmed):
            return (
                "The bot's records are damaged, so nothing was changed. Tell the bot's host to "
                "run `rollwright doctor`, and then `rollwright restore`."
            )
        return "The records cannot be reached just now, so nothing was changed. Try again shortly."
    if trouble := _trouble_with_discord(interaction, error):
        log.warning("Discord did not take a request: %s", clip(str(error) or repr(error), 200))
        return f"{trouble} {_STORED}" if stored else trouble
    reference = secrets.token_hex(3)
    log.error("Fault %s", reference, exc_info=error)
    return f"Something went wrong on our side. If it recurs, give the bot's host this: {reference}"


def _trouble_with_discord(interaction: Interaction, error: Exception) -> str | None:
    code = error.code if isinstance(error, discord.HTTPException) else 0
    # First, since it comes as a 429.
    if code == error_codes.TOO_MANY_EDITS:
        return "Discord allows no more edits to that message for now. Try again in a while."
    if error_codes.is_passing(error):
        return "Discord had trouble with that. Try again shortly."
    if code in error_codes.NOT_ALLOWED:
        return f"The bot is not allowed to do that here. Ask an admin to {remedy(interaction)}."
    if code in (error_codes.MESSAGE_GONE, error_codes.CHANNEL_GONE, *error_codes.THREAD_CLOSED):
        return "That message or channel is gone, or its thread is closed. Post it again elsewhere."
    if cause := error_codes.UPLOAD_BLOCKS.get(code):
        return f"{cause}, so it was not sent. Ask for less at a time, or try again later."
    if cause := error_codes.TEXT_BLOCKS.get(code):
        return f"{cause}. Change the name, note or label that set it off, or ask an admin."
    return None
