"""A board's last notice: telling its referee that everyone has rolled."""

import logging

import discord

from bot.game import notices
from bot.interactions import error_codes
from bot.interactions.services import Interaction, Services
from cogs.notices import ALL_ROLLED, link_to, notice_messages
from storage.records.boards import Board
from storage.records.notices import set_last_notice_sent

log = logging.getLogger(__name__)


async def tell_referee(
    bot: Services, guild_id: int, board: Board, token: Interaction | None, *, barred: bool
) -> None:
    """Send the notice through the channel, or through `token` where that is barred.

    Only the board's painter calls this, so no two tries overlap. The notice is marked as sent
    afterwards, and Discord drops a second one with the same nonce, as after a crash in between.
    """
    audience = await bot.database.read(guild_id, lambda to: notices.caller_of(to, board))
    link = link_to(guild_id, board.channel_id, board.message_id)
    [fields] = notice_messages(audience, ALL_ROLLED, link)
    channel = bot.get_partial_messageable(board.channel_id, guild_id=guild_id)
    try:
        if barred and token:
            await token.followup.send(**fields)
        else:
            await channel.send(**fields, nonce=f"all{board.message_id}")
    except discord.HTTPException as error:
        if error_codes.is_passing(error):
            raise
        log.warning(
            "Board %s of server %s could not tell its referee: %s", board.id, guild_id, error
        )
        return
    await bot.database.write(guild_id, lambda to: set_last_notice_sent(to, board.id))
