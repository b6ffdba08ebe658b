"""The ways in which Discord turns a request down."""

from http import HTTPStatus

import aiohttp
import discord

FAULTS = (discord.HTTPException, aiohttp.ClientError, TimeoutError)
"""What a request to Discord raises when it is turned down, or does not get there."""

TOO_LATE = 10062
ALREADY_ACKNOWLEDGED = 40060
TOO_MANY_EDITS = 30046
MESSAGE_GONE, CHANNEL_GONE = 10008, 10003
MEMBER_GONE = (10007, 10013)
THREAD_CLOSED = (50083, 160005)
NOT_ALLOWED = (50001, 50013)
TOKEN_EXPIRED = (50027, 10015)

UPLOAD_BLOCKS = {
    400001: "Discord has limited uploads in this server",
    40005: "The file is larger than Discord allows here",
}
TEXT_BLOCKS = {
    200000: "This server's AutoMod blocked the message",
    200001: "This server's AutoMod blocked the message",
    240000: "Discord's filter of harmful links blocked the message",
}


def is_passing(error: Exception) -> bool:
    """Whether Discord, or the way to it, is only having a bad moment."""
    if isinstance(error, discord.HTTPException):
        return error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= 500
    return isinstance(error, aiohttp.ClientError | TimeoutError)
