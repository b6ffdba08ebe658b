"""A board's public message: posting it, and taking a press on it."""

from contextlib import suppress

import discord

from bot.game import posting
from bot.game.posting import Click, Seating, Standing
from bot.ui import reach
from bot.ui.cards import Card, send
from bot.ui.scenes import Interaction, write
from bot.ui.seating import seating_card
from bot.ui.tally import tally_card
from storage.boards import Board
from storage.errors import StorageTrouble


def board_card(standing: Standing) -> Card:
    return seating_card(standing) if isinstance(standing, Seating) else tally_card(standing)


async def post(interaction: Interaction, standing: Standing) -> None:
    """Answer with the board, which from now on lives in this message."""
    is_original = not interaction.response.is_done()
    message_id = await send(interaction, board_card(standing))
    if message_id is None:
        return
    if is_original:
        interaction.client.painter.lend(interaction, message_id)
    # If this cannot be noted now, the first press on the message notes it.
    with suppress(StorageTrouble):
        await write(interaction, posting.posted, standing.board, message_id)
    await _name_permissions(interaction, message_id)


async def warn_referee(interaction: Interaction, board: Board) -> None:
    """After the answer, name the permissions for want of which a board here is falling behind."""
    if board.message_id and board.channel_id == interaction.channel_id:
        await _name_permissions(interaction, board.message_id)


async def take_click(interaction: Interaction, board_id: int) -> Click:
    """Where the painter needs this press's token, the answer to it becomes a follow-up."""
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


async def _name_permissions(interaction: Interaction, message_id: int) -> None:
    if interaction.client.painter.needs_token(interaction, message_id):
        wanted = reach.lacking(interaction) or reach.needed(interaction)
        await send(interaction, Card(reach.ask_for(wanted), private=True))
