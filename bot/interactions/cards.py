"""A card is a message ready to send. These are the only ways in which one goes out."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, TypeVar

import aiohttp
import discord
import orjson
from discord import ButtonStyle

from bot.interactions import database_stamps, menus, thinking
from bot.interactions.controls import Button, Component, Controls, Item, Row
from bot.interactions.error_codes import (
    ALREADY_ACKNOWLEDGED,
    FAULTS,
    MESSAGE_GONE,
    TOKEN_EXPIRED,
    UPLOAD_BLOCKS,
)
from bot.interactions.mentions import with_names
from bot.interactions.second_tap import clear_of_tap
from bot.interactions.text import clip, plain
from storage.records.host_notes import Stamp

T = TypeVar("T")

ROW_LIMIT = ROW_WIDTH = 5

UNSHOWN = "unshown"
"""The key of an `Unshown` in `Interaction.extras`, from its first commit until its handler ends."""

OPEN, DONE, OVER = 0xE8A33D, 0x3BA55D, 0x80848E
NO_PINGS = discord.AllowedMentions.none()


@dataclass(frozen=True)
class SheetView:
    """Which page of whose sheet a message shows. `number` counts the pages of traits."""

    character_id: int
    page: str
    number: int = 0
    hidden: bool = False


@dataclass(frozen=True)
class Card:
    """A message ready to send."""

    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Row] = ()
    files: Sequence[discord.File] = ()
    private: bool = False
    post: "Card | None" = None
    """What everyone is told, after this private card. Anyone who sees the first answer to a
    command can read the command's options, so a post that hides them must come second."""
    sheet: SheetView | None = None
    """Set on a character's sheet, whose message then follows that character."""

    def privately(self) -> "Card":
        return replace(self, private=True)

    def with_byline(self, interaction: discord.Interaction[Any]) -> "Card":
        """The card with the name of whoever tapped, which Discord shows only for a command."""
        by = f"-# By {plain(interaction.user.display_name)}"
        return replace(self, content=f"{self.content}\n{by}".lstrip())

    def digest(self) -> int:
        """A number that differs whenever the embeds or controls do."""
        return hash(orjson.dumps(([embed.to_dict() for embed in self.embeds], self._components())))

    def fields(self, stamp: Stamp | None = None) -> dict[str, Any]:
        """The arguments that sending and editing share. Controls that name ids need the `stamp`."""
        rows = self._components()
        for one in chain(*rows):
            if stamp and "custom_id" in one:
                one["custom_id"] = database_stamps.stamped(one["custom_id"], stamp)
        return {
            "content": self.content or None,
            "embeds": list(self.embeds),
            "view": Controls(rows) if rows else None,
            # Some edits drop the client's default, so it goes with every one.
            "allowed_mentions": NO_PINGS,
        }

    def _components(self) -> list[list[Component]]:
        return [[item.to_component_dict() for item in row] for row in self.rows if row]


@dataclass
class Unshown:
    """The rest of an answer, from the first card that Discord did not take.

    Once something is stored, a handler goes on past that `error`, so that all of it can be retold.
    """

    error: Exception | None = None
    edit: Card | None = None
    messages: list[Card] = field(default_factory=list)


def button(
    label: str,
    custom_id: str,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
    final: bool = False,
) -> Item:
    """A button. A `final` or red one is never put where the last tap was."""
    final = final or style is ButtonStyle.danger
    return Button(clip(label, 80), custom_id, style, not enabled, final)


def menu(
    placeholder: str, custom_id: str, options: Iterable[tuple[str, str]], *, count: int = 1
) -> Item:
    """A menu of (label, value) from which exactly `count` are picked."""
    return discord.ui.Select(
        placeholder=clip(placeholder, 150),
        custom_id=custom_id,
        options=[discord.SelectOption(label=clip(text, 100), value=v) for text, v in options],
        min_values=count,
        max_values=count,
    )


def in_rows(items: Sequence[Item], across: int = ROW_WIDTH) -> list[Row]:
    return [items[at : at + across] for at in range(0, len(items), across)]


def pager(previous_id: str, next_id: str, *, number: int, more: bool) -> Row:
    """Previous and Next, or nothing where there is one page. `number` counts from 0."""
    if not (number or more):
        return []
    return [
        button("Previous", previous_id, enabled=number > 0),
        button("Next", next_id, enabled=more),
    ]


async def send(interaction: discord.Interaction[Any], card: Card) -> int | None:
    """Answer with a new message, and return its id. That is None if it is left `Unshown`."""
    unshown: Unshown | None = interaction.extras.get(UNSHOWN)
    if not (unshown and unshown.error):
        try:
            message_id = await _send_one(interaction, card)
            if card.post:
                await _send_one(interaction, card.post)
            return message_id
        except FAULTS as error:
            if not unshown:
                raise
            unshown.error = error
    unshown.messages.append(card)
    return None


async def update(interaction: discord.Interaction[Any], card: Card) -> None:
    """Answer by editing the message whose button was pressed.

    A private card never replaces a public message: it is sent as a new one.
    """
    message = interaction.message
    exposed = card.private and message and not message.flags.ephemeral
    if exposed or thinking.was_deferred(interaction):
        await send(interaction, card)
        return
    try:
        await _update_in_place(interaction, card)
    except FAULTS as error:
        if not (unshown := interaction.extras.get(UNSHOWN)):
            raise
        unshown.error, unshown.edit = error, card


async def _send_one(interaction: discord.Interaction[Any], card: Card) -> int | None:
    card = await _named(interaction, card)
    digest, is_first = card.sheet and card.digest(), not interaction.response.is_done()
    try:
        message_id = await _on_a_live_connection(lambda: _send(interaction, card))
    except discord.HTTPException as error:
        # With no embed, the file is the whole answer.
        if error.code not in UPLOAD_BLOCKS or not (card.files and card.embeds):
            raise
        note = f"{card.content}\n{UPLOAD_BLOCKS[error.code]}, so the attachment is left out."
        return await _send(interaction, replace(card, content=note.strip(), files=()))
    if card.sheet and message_id:
        answered = interaction.response.type is discord.InteractionResponseType.channel_message
        is_original = (is_first and answered) or thinking.was_deferred(interaction)
        interaction.client.sheet_painter.posted(interaction, message_id, card, digest, is_original)
    return message_id


async def _update_in_place(interaction: discord.Interaction[Any], card: Card) -> None:
    message, card = interaction.message, await _named(interaction, card)
    card = replace(card, rows=clear_of_tap(interaction, card.rows, ROW_LIMIT))
    digest = card.sheet and card.digest()
    try:
        await _on_a_live_connection(lambda: _update(interaction, card))
        interaction.client.sheet_painter.redrawn(interaction, card, digest)
    except discord.HTTPException as error:
        if error.code == MESSAGE_GONE and message:
            await send(interaction, card.privately() if message.flags.ephemeral else card)
        elif error.code in TOKEN_EXPIRED and message and not message.flags.ephemeral:
            await message.edit(**card.fields(interaction.client.stamp))
        else:
            raise


async def _named(interaction: discord.Interaction[Any], card: Card) -> Card:
    content, embeds = await with_names(interaction, card.content, card.embeds)
    if content is card.content and embeds is card.embeds:
        return card
    return replace(card, content=content, embeds=embeds)


async def _send(interaction: discord.Interaction[Any], card: Card) -> int | None:
    stamp = interaction.client.stamp

    def files() -> list[discord.File]:
        for file in card.files:
            file.reset()
        return list(card.files)

    def fields() -> dict[str, Any]:
        # None clears a field in an edit, and a new message refuses it.
        given = {name: value for name, value in card.fields(stamp).items() if value is not None}
        return given | {"files": files(), "ephemeral": card.private}

    if not interaction.response.is_done() and menus.may_hold_a_pick(interaction):
        # Only the first response is sure to reach a private menu. The card matters more.
        with suppress(discord.HTTPException):
            await menus.clear(interaction)
    if not interaction.response.is_done():
        try:
            return (await interaction.response.send_message(**fields())).message_id
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
    placeholder = None
    # Where Discord took a response that we never heard of, that may have been a deferral.
    if thinking.was_deferred(interaction) or not interaction.response.is_done():
        placeholder = await thinking.current_flags(interaction)
    if placeholder is not None:
        if placeholder.ephemeral or not card.private:
            return await thinking.end(interaction, **card.fields(stamp), attachments=files())
        await thinking.end(interaction, content="Answered privately.")
    message: discord.WebhookMessage = await interaction.followup.send(**fields(), wait=True)
    if placeholder is not None:
        with suppress(discord.HTTPException):
            await interaction.delete_original_response()
    return message.id


async def _update(interaction: discord.Interaction[Any], card: Card) -> None:
    fields = card.fields(interaction.client.stamp)
    menus.redraw(interaction, fields["view"])
    if not interaction.response.is_done():
        try:
            await interaction.response.edit_message(**fields)
            return
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
    await interaction.edit_original_response(**fields)


async def _on_a_live_connection(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and once more if the connection fails.

    A pooled connection can be closed just as it is used, and discord.py does not try another.
    """
    try:
        return await request()
    except aiohttp.ClientConnectionError:
        return await request()
