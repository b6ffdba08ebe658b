"""The live bot's log, which holds no secret and no player's record."""

import logging
import re
from collections.abc import Mapping
from urllib.parse import unquote

import discord

from storage.engine.base import Location

# A shorter one, such as "postgres", may be a word of the log, where hiding it would give it away.
_UNMISTAKABLE = 11


class _WithoutSecrets(logging.Formatter):
    """A log formatter that puts a name in the place of each secret's pattern.

    A library's error can quote a request, headers and all.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._names = sorted(names.items(), key=lambda item: -len(item[0]))

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret, name in self._names:
            text = re.sub(secret, name, text)
        return text


def start_log(level: str, token: str, location: Location) -> None:
    handler = logging.StreamHandler()
    secrets = {_pattern(password): "[password]" for password in _passwords(location)}
    handler.setFormatter(_WithoutSecrets(secrets | {re.escape(token): "[token]"}))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # Below INFO these print every payload: hidden rolls, and tokens that can post as the bot.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.root.level, logging.INFO))
    # Its warnings repeat errors that are raised as well, with details that can quote a row.
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)
    # The voice libraries that discord.py asks for are of no use to a dice bot.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _passwords(location: Location) -> list[str]:
    """Those in a URL, as it has them and as they are typed."""
    url = location if isinstance(location, str) else ""
    found = re.findall("://[^:@/]*:([^@]+)@", url) + re.findall("password=([^&]+)", url)
    return [*found, *map(unquote, found)]


def _pattern(password: str) -> str:
    text = re.escape(password)
    if len(password) >= _UNMISTAKABLE:
        return text
    return f"(?<=:){text}(?=@)|(?<=password=){text}|(?<=password=['\"]){text}"
