"""Telling a bot token from what gets pasted in its place.

Discord does not promise a token's shape. So only what is known to be something else is refused,
and Discord judges the rest.
"""

import base64
import re

from bot.host.mistakes import HostMistake

PORTAL = "https://discord.com/developers/applications"
ID = re.compile(r"[0-9]{15,20}")

_DOTTED = re.compile(r"[\w=+/-]+(\.[\w=+/-]+){2,}", re.ASCII)
# No token has been this short.
_TOO_SHORT = 50
_PLACEHOLDER = re.compile(
    r"(?<![a-z0-9])(your|paste|insert|replace|change.?me|placeholder)|^[.…x*]+$|^[<\[{].*[>\]}]$",
    re.IGNORECASE,
)
_PLACEHOLDER_WORD = re.compile(r"(?<![a-z0-9])(token|here|todo)(?![a-z0-9])", re.IGNORECASE)


def read_token(text: str) -> str:
    token = re.sub(r"^bot\s+", "", text, flags=re.IGNORECASE)
    if fault := _fault(token):
        raise HostMistake(
            f"DISCORD_TOKEN {fault}. At {PORTAL} open your application, choose Bot, "
            "then Reset Token, and paste that after DISCORD_TOKEN=."
        )
    return token


def application_id(token: str) -> int | None:
    """The bot's id, which begins its token in base64. None if it cannot be read."""
    try:
        digits = base64.urlsafe_b64decode(token.partition(".")[0] + "==").decode()
    except ValueError:
        return None
    return int(digits) if ID.fullmatch(digits) else None


def looks_real(text: str) -> bool:
    return bool(_DOTTED.fullmatch(text) and application_id(text))


def _fault(token: str) -> str | None:
    if looks_real(token):
        return None
    if looks_real(token.strip("<>[]{}();,.…")):
        return "has brackets or punctuation around the token"
    if _PLACEHOLDER.search(token):
        return "is still a placeholder"
    if re.match(r"DISCORD_TOKEN\s*=", token, re.IGNORECASE):
        return "has its own name in its value"
    if _DOTTED.fullmatch(token):
        return None
    if "://" in token:
        return "is a link, not the bot token"
    if _PLACEHOLDER_WORD.search(token):
        return "is still a placeholder"
    if ID.fullmatch(token):
        return "looks like the application id, not the bot token"
    if re.fullmatch(r"[0-9a-fA-F]{64}", token):
        return "looks like the public key, not the bot token"
    if re.fullmatch(r"[\w-]{32}", token):
        return "looks like the OAuth2 client secret, not the bot token"
    if not re.fullmatch(r"[!-~]+", token) or re.search("[\"']", token):
        return "holds a space, a quote or another character that no token has"
    if len(token) < _TOO_SHORT:
        return "is too short for a bot token, so part of it may be missing"
    return None
