"""Connecting to Discord: trusted certificates, turns to log in, and what to say on failure."""

import asyncio
import logging
import ssl
from contextlib import suppress
from functools import partial

import aiohttp
import certifi
import discord

from bot.client import Rollwright
from storage.engine.base import Engine
from storage.engine.errors import StorageTrouble
from storage.records import host_notes

TOKEN_REFUSED = (
    "Discord refused DISCORD_TOKEN. At https://discord.com/developers/applications choose your "
    "application, then Bot, then Reset Token, and put the new one in .env."
)

FAULTS = (
    discord.LoginFailure,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    aiohttp.ClientError,
    TimeoutError,
)


log = logging.getLogger(__name__)

_SHARD_SECONDS = 120.0
_PAUSE_SECONDS = 5.0


def trust() -> ssl.SSLContext:
    """The system's certificates and certifi's: python.org's Python for macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def connector() -> aiohttp.TCPConnector:
    # With no limit on connections, like discord.py's own.
    return aiohttp.TCPConnector(limit=0, ssl=trust())


def trouble(error: Exception) -> str:
    """Why there is no connection, as a sentence."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = getattr(error.certificate_error, "verify_message", error.certificate_error)
        return (
            f"This machine does not trust the certificate shown for {error.host} ({cause}). Check "
            "its clock. Behind a proxy that inspects traffic, name the proxy's certificate in the "
            "environment variable SSL_CERT_FILE."
        )
    return f"Discord cannot be reached ({type(error).__name__}: {str(error)[:200]})."


async def stay_connected(bot: Rollwright) -> None:
    """Stay connected, unless at the start a shard takes too long to join.

    discord.py retries that by recursion, which overflows the stack in about 80 minutes.
    """
    buckets = (await bot.fetch_session_start_limits()).max_concurrency
    loop, patience = asyncio.get_running_loop(), asyncio.timeout(_SHARD_SECONDS)

    def allow(seconds: float) -> None:
        starting = len(bot.shards) < (len(bot.shard_ids or ()) or bot.shard_count or 1)
        # The connection may have ended since the event was sent.
        with suppress(RuntimeError):
            patience.reschedule(loop.time() + seconds if starting else None)

    async def on_shard_connect(_shard_id: int) -> None:
        allow(_SHARD_SECONDS)

    async def before_identify_hook(shard_id: int | None, *, initial: bool = False) -> None:
        while True:
            # The gateway has answered, and the wait for other processes is not its fault.
            allow(_SHARD_SECONDS + host_notes.LOGINS_AHEAD_SECONDS)
            if await _await_turn(bot.database, (shard_id or 0) % buckets):
                return

    bot.add_listener(on_shard_connect)
    bot.event(before_identify_hook)
    try:
        async with patience:
            await bot.connect()
    except TimeoutError:
        raise TimeoutError("the gateway does not answer") from None


async def _await_turn(database: Engine, bucket: int) -> bool:
    """Wait for a turn to log in. False if there was none to be had yet."""
    try:
        async with asyncio.timeout(_PAUSE_SECONDS):
            wait = await database.write_for_host(partial(host_notes.book_login, bucket=bucket))
    except (StorageTrouble, TimeoutError):
        # Players must be told of the outage. At worst, Discord has the shard try again.
        log.warning("The database is away, so this login is not paced with other processes'")
        wait = _PAUSE_SECONDS
    await asyncio.sleep(_PAUSE_SECONDS if wait is None else wait)
    return wait is not None
