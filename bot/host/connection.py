"""Connecting to Discord: whose certificates are trusted, and what to say when it fails."""

import ssl

import aiohttp
import certifi
import discord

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
