"""The host's settings: from the environment, then from `.env` in the working folder."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from bot.host.mistakes import HostMistake, TokenRefused
from bot.host.settings.database_url import HOW_TO_STAY_ON_SQLITE, read_database_url
from bot.host.settings.env_file import check_for_a_lost_token, gather
from bot.host.settings.tokens import ID, PORTAL, read_token
from bot.limits.quotas import MEGABYTE, QUOTAS
from storage.engine.base import Location
from storage.engine.errors import DatabaseRefused
from storage.records.usage import Usage

__all__ = [
    "HOW_TO_GET_A_TOKEN",
    "HOW_TO_STAY_ON_SQLITE",
    "HostMistake",
    "Settings",
    "TokenRefused",
    "database_path",
    "database_url",
    "load_settings",
    "read_database_url",
]

HOW_TO_GET_A_TOKEN = (
    f"For a live bot: at {PORTAL} choose New Application, "
    "then Bot, then Reset Token, and save it in a file named .env here, after DISCORD_TOKEN="
)

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_MOST_SHARDS = 4096
_DAILY_BACKUPS, _MOST_DAILY_BACKUPS = 7, 365


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    sync_guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    log_level: str = "INFO"
    quotas: Usage = QUOTAS
    daily_backups: int = _DAILY_BACKUPS
    database_url: str | None = field(default=None, repr=False)

    @property
    def location(self) -> Location:
        """The database in use: PostgreSQL's if there is a URL, or else the file."""
        return self.database_url or self.database

    def required_token(self) -> str:
        if not self.token:
            raise HostMistake(f"No DISCORD_TOKEN is set. {HOW_TO_GET_A_TOKEN}")
        return self.token


def load_settings(*, offline: bool = False) -> Settings:
    """Every setting, or if `offline` all but DATABASE_URL, which may be another program's."""
    folder = Path.cwd()
    values = gather(folder)
    token = values["DISCORD_TOKEN"]
    if not token:
        check_for_a_lost_token(folder)
    # Some keyboards type wide letters and digits.
    plain = {name: unicodedata.normalize("NFKC", text) for name, text in values.items()}
    shard_count = _shard_count(plain["SHARD_COUNT"])
    settings = Settings(
        token=read_token(token) if token else None,
        database=_database(values["DATABASE_PATH"], folder),
        sync_guild_id=_guild_id(plain["SYNC_GUILD_ID"]),
        shard_count=shard_count,
        shard_ids=_shard_ids(plain["SHARD_IDS"], shard_count),
        log_level=_log_level(plain["LOG_LEVEL"]),
        quotas=Usage(
            _quota(plain, "QUOTA_CHARACTERS", QUOTAS.characters),
            _quota(plain, "QUOTA_HISTORY", QUOTAS.history),
            _quota(plain, "QUOTA_MEGABYTES", QUOTAS.size // MEGABYTE) * MEGABYTE,
        ),
        daily_backups=_daily_backups(plain["DAILY_BACKUPS"]),
        database_url=None if offline else database_url(),
    )
    if not offline and not settings.database_url:
        _require_a_volume(settings.database)
    return settings


def database_path() -> Path:
    """Read the database's path alone, so that a bad token never stands in the way of a backup."""
    return _database(gather(Path.cwd())["DATABASE_PATH"], Path.cwd())


def database_url() -> str | None:
    """Read PostgreSQL's URL alone. None where the file is in use."""
    ignored = gather(Path.cwd(), ["IGNORE_DATABASE_URL"])["IGNORE_DATABASE_URL"].lower()
    if ignored in ("yes", "true", "on", "1"):
        return None
    if ignored not in ("", "no", "false", "off", "0"):
        raise HostMistake("IGNORE_DATABASE_URL must be yes or no.")
    text = gather(Path.cwd(), ["DATABASE_URL"])["DATABASE_URL"]
    try:
        return read_database_url(text) if text else None
    except (HostMistake, DatabaseRefused) as mistake:
        raise HostMistake(f"{mistake} {HOW_TO_STAY_ON_SQLITE}") from None


def _database(text: str, folder: Path) -> Path:
    try:
        os.fsencode(text)
    except UnicodeError:
        # Under an ASCII locale, as cron may give, it must still name the same file.
        text = os.fsdecode(text.encode())
    text = os.path.expandvars(text or "rollwright.db")
    if re.search(r"(^|[\\/])(\$[{\w]|%\w+%)", text):
        raise HostMistake("DATABASE_PATH uses a variable that is not set. Write the path in full.")
    if re.search(r"postgres[\w+]*://", text):
        raise HostMistake("DATABASE_PATH is for a file. Put PostgreSQL's URL in DATABASE_URL.")
    if re.search(r"^:memory:$|\w\w://|[\x00-\x1f]", text):
        raise HostMistake("DATABASE_PATH must be the path of a file, such as rollwright.db.")
    if os.name != "nt" and not text.startswith("/"):
        if PureWindowsPath(text).drive:
            raise HostMistake(
                "DATABASE_PATH is a Windows path, and this is not Windows. "
                "Give a path on this machine, such as rollwright.db."
            )
        text = text.replace("\\", "/")
    try:
        path = folder / Path(text).expanduser()
    except RuntimeError:
        raise HostMistake("DATABASE_PATH names an unknown home folder. Write it in full.") from None
    if text.endswith(("/", "\\")) or os.path.isdir(path):  # noqa: PTH112 - never raises
        raise HostMistake(
            f"DATABASE_PATH names a folder. Name a file, such as {path / 'rollwright.db'}"
        )
    return path


def _require_a_volume(path: Path) -> None:
    """In the Docker image, refuse a file that would be deleted with its container."""
    folders = path.resolve().parents[:-1]
    if os.environ.get("REQUIRE_VOLUME") == "yes" and not any(map(os.path.ismount, folders)):
        raise HostMistake(
            f"{path} is on no volume, so it would be lost with this container. Mount one at "
            f"{path.parent} (docker run -v rollwright_data:{path.parent}), or set DATABASE_URL."
        )


def _guild_id(text: str) -> int | None:
    if text and not ID.fullmatch(text):
        raise HostMistake(
            "SYNC_GUILD_ID must be one server's id, a long number. In Discord, turn on Developer "
            "Mode, right-click the server and choose Copy Server ID."
        )
    return int(text) if text else None


def _shard_count(text: str) -> int | None:
    if text.lower() in ("", "auto", "automatic"):
        return None
    if not re.fullmatch("[0-9]{1,9}", text) or not 1 <= int(text) <= _MOST_SHARDS:
        raise HostMistake(
            f"SHARD_COUNT must be a whole number from 1 to {_MOST_SHARDS}, "
            "or empty to let Discord choose."
        )
    return int(text)


def _shard_ids(text: str, count: int | None) -> list[int] | None:
    if not text:
        return None
    if count is None:
        raise HostMistake("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    shards: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–—−]\s*", "-", text).strip("[] ,;")):
        span = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise HostMistake(
                f"SHARD_IDS must name shards from 0 to {count - 1}, as SHARD_COUNT is {count}. "
                "Write a range like 0-3 or a list like 0,2."
            )
        shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(shards)


def _quota(values: dict[str, str], name: str, default: int) -> int:
    if not (text := values[name]):
        return default
    if not re.fullmatch("[1-9][0-9]{0,11}|[1-9][0-9]{0,2}([,_ ][0-9]{3}){1,3}", text):
        raise HostMistake(f"{name} must be a whole number from 1 up, or empty for {default}.")
    return int(re.sub("[,_ ]", "", text))


def _daily_backups(text: str) -> int:
    if text.lower() in ("", "on", "yes", "true"):
        return _DAILY_BACKUPS
    if text.lower() in ("off", "no", "none", "false"):
        return 0
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) > _MOST_DAILY_BACKUPS:
        raise HostMistake(
            f"DAILY_BACKUPS must be how many to store, from 1 to {_MOST_DAILY_BACKUPS}, or off."
        )
    return int(text)


def _log_level(text: str) -> str:
    level = {"": "INFO", "WARN": "WARNING"}.get(text.upper(), text.upper())
    if level not in _LOG_LEVELS:
        raise HostMistake(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return level
