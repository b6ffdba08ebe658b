"""Where settings come from: the environment, then `.env`.

A setting that would go unread is refused, or the bot would start the demo or an empty database.
"""

import io
import logging
import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values

from bot.host.mistakes import HostMistake
from bot.host.settings.tokens import looks_real
from bot.text_files import UNICODE, readings

_ALWAYS_READ = (
    "DISCORD_TOKEN",
    "DATABASE_PATH",
    "SYNC_GUILD_ID",
    "SHARD_COUNT",
    "SHARD_IDS",
    "LOG_LEVEL",
    "QUOTA_CHARACTERS",
    "QUOTA_HISTORY",
    "QUOTA_MEGABYTES",
    "DAILY_BACKUPS",
)
# Read apart, and only when they are needed, as other programs often set the first.
_URL_NAMES = ("DATABASE_URL", "IGNORE_DATABASE_URL")
NAMES = (*_ALWAYS_READ, *_URL_NAMES)

# What other bots call them.
_OTHER_NAMES = {
    "TOKEN": "DISCORD_TOKEN",
    "BOT_TOKEN": "DISCORD_TOKEN",
    "DB_PATH": "DATABASE_PATH",
    "DB_FILE": "DATABASE_PATH",
    "DATABASE_FILE": "DATABASE_PATH",
}
_EDITORS_NAMES = (".env.txt", ".env.rtf")
_SAVE_AGAIN = "Save the file as plain text in UTF-8, and retype any garbled line."
_MIXED = f"It may mix two encodings, as PowerShell's >> leaves it. {_SAVE_AGAIN}"
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_SHELL_WORD = re.compile(r"^(?:set\s+|\$env:)", re.IGNORECASE)
_QUOTES = "\"'`“”„‘’‚«»"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}](?:\s*#.*)?")


def gather(folder: Path, names: Sequence[str] = _ALWAYS_READ) -> dict[str, str]:
    """These settings by name, as text; empty where it is not set."""
    if not os.access(folder, os.X_OK):
        raise HostMistake(f"This user may not look into {folder}. Run this in the bot's folder.")
    path = folder / ".env"
    for name in _EDITORS_NAMES:
        if not os.path.lexists(path) and os.path.lexists(folder / name):
            raise _misplaced(folder / name)
    lines = list(_settings_in(path))
    values = dict.fromkeys(names, "")
    for where, name, value in lines:
        if name in values and name not in os.environ:
            if values[name] not in ("", value):
                raise HostMistake(f"{where} gives {name} a second value. Remove one of the two.")
            values[name] = value
    values |= {name: unquoted(os.environ[name]) for name in names if name in os.environ}
    for where, name, value in lines:
        if name not in NAMES and values.get(meant := _meant_by(name, value)) == "":
            raise HostMistake(f"{where} sets {name}, which is not read. Did you mean {meant}?")
    return values


def check_for_a_lost_token(folder: Path) -> None:
    """Refuse to go on without a token if the host seems to have put one in the wrong place."""
    if "DISCORD_TOKEN" in os.environ:
        return
    if (folder / ".env").is_dir():
        raise HostMistake(f"{folder / '.env'} is a folder. Move it, and save a file of that name.")
    for file in (*_EDITORS_NAMES, "env", "env.txt", ".env.example"):
        names = []
        with suppress(HostMistake):
            names = [name for _, name, _ in _settings_in(folder / file)]
        if "DISCORD_TOKEN" in names:
            raise _misplaced(folder / file)


def make_private(path: Path) -> bool:
    """Leave the file to its owner alone if every user may read it. True if that was done.

    One that only a group may read was shared on purpose.
    """
    # It may be missing, another user's, or on a disk that has no permissions.
    with suppress(OSError):
        if os.name != "nt" and path.is_file() and (mode := path.stat().st_mode) & stat.S_IROTH:
            path.chmod(mode & stat.S_IRWXU)
            return not path.stat().st_mode & stat.S_IROTH
    return False


def unquoted(text: str) -> str:
    """The text without invisible characters, and without the spaces and quotes around it."""
    text = _INVISIBLE.sub("", text).strip()
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text


def _settings_in(path: Path) -> Iterator[tuple[str, str, str]]:
    """The place, name and value of each setting that is not empty."""
    if not path.is_file():
        return
    try:
        # Latin-1 fits any bytes, so a comment may be in any code page.
        texts = readings(path.read_bytes(), ["cp1252", "latin_1"])
    except OSError as error:
        raise HostMistake(f"{path} cannot be read ({error.strerror}). Run as its owner.") from None
    if not texts:
        raise HostMistake(f"{path} cannot be read as text. {_MIXED}")
    text, *_ = texts.values()
    # It would call every bad line "line 1", and then skip it.
    logging.getLogger("dotenv.main").disabled = True
    # A line at a time, so that an open quote swallows nothing and a second value is seen.
    for number, line in enumerate(map(unquoted, io.StringIO(text, newline=None)), 1):
        if not line or line.startswith("#"):
            continue
        where = f"Line {number} of {path}"
        # NUL stands in for a backslash, or "C:\new\table.db" would gain a line break and a tab.
        line = _SHELL_WORD.sub("", line).replace("\\", "\0")
        found = dotenv_values(stream=io.StringIO(line), interpolate=False)
        name, value = next(iter(found.items()), ("", None))
        if value is None or not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            raise HostMistake(
                f"{where} is not a setting. Write each in plain text as NAME=value, on one line "
                "and with no unclosed quote, and begin a comment with #."
                + ("" if line.isascii() else f" {_MIXED}")
            )
        name, value = name.upper(), unquoted(value.replace("\0", "\\"))
        if name in NAMES and value.startswith((*_QUOTES, "#")):
            raise HostMistake(f"{where} has an unclosed quote, or a # at the start. Remove it.")
        # Which letters those bytes stand for would be a guess.
        if name in NAMES and UNICODE not in texts and not value.isascii():
            raise HostMistake(f"{where} has letters beyond ASCII. {_SAVE_AGAIN}")
        if value:
            yield where, name, value


def _meant_by(name: str, value: str) -> str:
    """The setting that a name is a slip for, if any. Other programs' may share the file."""
    if looks_real(value):
        return "DISCORD_TOKEN"
    # DATABASE_USER and TEST_DATABASE_URL are no slips for DATABASE_URL.
    close = get_close_matches(name, _URL_NAMES, n=1, cutoff=0.9)
    close += get_close_matches(name, _ALWAYS_READ, n=1, cutoff=0.75)
    return _OTHER_NAMES.get(name) or next(iter(close), "")


def _misplaced(path: Path) -> HostMistake:
    return HostMistake(
        f"The settings are in {path}, but only a file named .env is read. "
        f"Rename {path.name} to .env (Windows and macOS may hide the ending)."
    )
