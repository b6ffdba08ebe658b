"""Where settings come from: the environment, then `.env`. A setting that would go unread is
reported, since the bot would otherwise start the demo, or an empty database, without a word.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from bot.host.settings.env_file import Entry, read_entries, unquoted
from bot.host.settings.mistakes import HostMistake
from bot.host.settings.tokens import looks_real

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
_STRAY_NAMES = (*_EDITORS_NAMES, "env", "env.txt", ".env.example")


def gather(folder: Path, names: Sequence[str] = _ALWAYS_READ) -> dict[str, str]:
    """These settings by name, as text; empty where it is not set."""
    if not os.access(folder, os.X_OK):
        raise HostMistake(f"This user may not look into {folder}. Run this in the bot's folder.")
    path = folder / ".env"
    entries = read_entries(path) if path.is_file() else []
    for name in _EDITORS_NAMES:
        if not os.path.lexists(path) and os.path.lexists(folder / name):
            raise _misplaced(folder / name)
    values = {
        name: unquoted(os.environ[name]) if name in os.environ else _value(name, entries, path)
        for name in names
    }
    for entry in entries:
        _check_name(entry, values, path)
    return values


def check_for_a_lost_token(folder: Path) -> None:
    """Refuse to go on without a token if the host seems to have put one in the wrong place."""
    if "DISCORD_TOKEN" in os.environ:
        return
    if (folder / ".env").is_dir():
        raise HostMistake(f"{folder / '.env'} is a folder. Move it, and save a file of that name.")
    for name in _STRAY_NAMES:
        entries = []
        with suppress(HostMistake):
            entries = read_entries(folder / name)
        if any(entry.name == "DISCORD_TOKEN" and entry.value for entry in entries):
            raise _misplaced(folder / name)


def _misplaced(path: Path) -> HostMistake:
    return HostMistake(
        f"The settings are in {path}, but only a file named .env is read. "
        f"Rename {path.name} to .env (Windows and macOS may hide the ending)."
    )


def _value(name: str, entries: list[Entry], path: Path) -> str:
    given = [entry for entry in entries if entry.name == name and entry.value]
    for entry in given:
        if entry.value != given[0].value:
            raise HostMistake(
                f"Lines {given[0].line} and {entry.line} of {path} both set {name}. Remove one."
            )
    return given[0].value if given else ""


def _check_name(entry: Entry, values: dict[str, str], path: Path) -> None:
    """Refuse a setting that seems to be ours under a wrong name.

    Other programs' settings may share the file, so only near misses count.
    """
    if entry.name in NAMES or not entry.value:
        return
    where = f"Line {entry.line} of {path}"
    # DATABASE_USER and TEST_DATABASE_URL are no slips for DATABASE_URL.
    close = get_close_matches(entry.name, _URL_NAMES, n=1, cutoff=0.9)
    close += get_close_matches(entry.name, _ALWAYS_READ, n=1, cutoff=0.75)
    meant = _OTHER_NAMES.get(entry.name) or next(iter(close), None)
    if meant and values.get(meant) == "":
        raise HostMistake(f"{where} sets {entry.name}, which is not read. Did you mean {meant}?")
    if looks_real(entry.value) and values.get("DISCORD_TOKEN") == "":
        raise HostMistake(f"{where} has a token under another name. Name it DISCORD_TOKEN.")
