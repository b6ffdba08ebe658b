"""A board's public message: whom it calls, posting it, presses on it, and when it is stuck."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.game import notices
from bot.game.group import state
from bot.game.group.state import BoardState, Click, FightBoard, GroupRollBoard, Invitees
from bot.interactions.cards import Card, button, send
from bot.interactions.controls import Row
from bot.interactions.one_at_a_time import claim
from bot.interactions.permissions import remedy
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from cogs.group.check_card import check_card, start_fight_row
from cogs.group.group_roll_card import group_roll_card
from cogs.group.order_card import order_card
from cogs.notices import CALLED, YOUR_TURN, notify
from cogs.tonight.commands import in_voice
from dice.errors import Refusal
from storage.engine.errors import StorageTrouble
from storage.records.boards import Board, Loss

_LOSSES = {
    Loss.DELETED: "The board's message or its channel was deleted.",
    Loss.ARCHIVED: "The board's thread is archived or locked, so it cannot be updated.",
}


def invitees_of(interaction: Interaction, open_to: str | None, role_id: int | None) -> Invitees:
    """Read the open-to and role options of a command that calls a board."""
    if role_id and open_to:
        raise Refusal("Give a role or open-to, not both. The Referee button adds others later.")
    # Everyone holds the default role, whose mention would not read as one.
    if open_to == "all" or role_id == interaction.guild_id:
        return Invitees()
    if open_to:
        return Invitees(listed=in_voice(interaction) if open_to == "voice" else [])
    return Invitees(tonight=role_id is None, role_id=role_id)


def board_card(board_state: BoardState) -> Card:
    match board_state:
        case GroupRollBoard():
            card, below = group_roll_card(board_state), list[Row]()
        case FightBoard():
            # It has no room for Nudge, which is in the referee's view.
            return order_card(board_state)
        case _:
            card, below = check_card(board_state), [start_fight_row(board_state)]
    if state.awaited(board_state).player_ids:
        *above, last = card.rows
        nudge = button("Nudge", custom_id("nudge", board_state.board.id))
        card = replace(card, rows=[*above, [*last, nudge]])
    return replace(card, rows=[*card.rows, *below])


async def post(interaction: Interaction, board_state: BoardState, *, waits: bool = True) -> None:
    """Answer with the board, which from now on lives in this message and in no other.

    Its first posting pings those it waits for. Without `waits`, the referee is rolling for them.
    """
    is_first = not interaction.response.is_done()
    message_id = await send(interaction, board_card(board_state))
    if message_id is None:
        return
    # After a pick, the first response clears the menu and the board follows it.
    if is_first and interaction.response.type is discord.InteractionResponseType.channel_message:
        interaction.client.painter.lend(interaction, message_id)
    displaced = None
    # If this cannot be noted now, the first press on the message notes it.
    with suppress(StorageTrouble):
        displaced = await write(interaction, state.posted, board_state.board, message_id)
    # These differ if another press posted the board meanwhile.
    earlier = {old.message_id: old for old in (board_state.board, displaced) if old}
    for old in earlier.values():
        if old.message_id != message_id:
            await _take_down(interaction, old)
    if waits and board_state.board.notices and not any(earlier):
        with suppress(StorageTrouble):
            audience = await write(interaction, notices.first_call, board_state.board.id)
            news = YOUR_TURN if board_state.board.is_fight else CALLED
            await notify(interaction, audience, news, message_id)
    await _name_permissions(interaction, message_id)


@asynccontextmanager
async def sole_poster(interaction: Interaction, shown: Board) -> AsyncIterator[BoardState | None]:
    """The board to post, or None if another press is posting it or has since it was read."""
    with claim(interaction, "board", shown.id) as free:
        found = await read(interaction, state.review, shown.id) if free else None
        yield found if found and found.board.message_id == shown.message_id else None


async def warn_referee(interaction: Interaction, board: Board) -> None:
    """After the answer, name the permissions for want of which a board here is falling behind."""
    if board.message_id and board.channel_id == interaction.channel_id:
        await _name_permissions(interaction, board.message_id)


async def take_click(interaction: Interaction, board_id: int) -> Click:
    """Read a press on a board as a `Click`.

    Where the painter needs this press's token, the answer to it becomes a follow-up.
    """
    assert interaction.message and interaction.guild_id
    painter, thread = interaction.client.painter, interaction.channel
    if painter.needs_token(interaction, interaction.message.id):
        await acknowledge(interaction)
        painter.wake(interaction.guild_id, board_id)
    live = isinstance(thread, discord.Thread) and not (thread.archived or thread.locked)
    return Click(board_id, interaction.message.id, live)


async def acknowledge(interaction: Interaction) -> None:
    """Answer a press and leave the edit to the painter, so that no older one can land after it."""
    assert interaction.message
    if not interaction.response.is_done():
        await interaction.response.defer()
        interaction.client.painter.lend(interaction, interaction.message.id)


async def _take_down(interaction: Interaction, old: Board) -> None:
    if old.message_id and old.lost is not Loss.DELETED:
        # A copy that cannot be taken down only falls behind: its buttons still work.
        with suppress(discord.HTTPException):
            channel = interaction.client.get_partial_messageable(old.channel_id)
            await channel.get_partial_message(old.message_id).delete()


async def _name_permissions(interaction: Interaction, message_id: int) -> None:
    if interaction.client.painter.needs_token(interaction, message_id):
        await send(interaction, Card(ask_to(remedy(interaction)), private=True))


def ask_to(remedy: str) -> str:
    return (
        f"⚠️ Referee: {remedy}. "
        "Until then the board is updated only for 15 minutes after a tap on it."
    )


def tell_of(board: Board, loss: Loss) -> str:
    where = "**Order**, in `/fight`" if board.is_fight else "**Boards**, in `/campaign`"
    return f"⚠️ {_LOSSES[loss]} Every roll is kept, and {where}, can post it again."


def offer_card(board: Board, loss: Loss) -> Card:
    again = button("Post again", custom_id("repost", board.id), ButtonStyle.primary)
    return Card(tell_of(board, loss), rows=[[again]], private=True)
