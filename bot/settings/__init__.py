"""The host's settings: from the environment, then from `.env` in the working folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

HOW_TO_GET_A_TOKEN = (
    "For a live bot: at https://discord.com/developers/applications choose New Application, "
    "then Bot, then Reset Token, and save it in a file named .env here, as DISCORD_TOKEN=..."
)


class HostMistake(Exception):
    """The message is one line, with the fix."""


class TokenRefused(HostMistake):
    """Discord would not take the token."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    sync_guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    log_level: str = "INFO"


def load_settings() -> Settings:
    folder = Path.cwd()
    values = {**dotenv_values(folder / ".env", interpolate=False), **os.environ}
    database = Path(values.get("DATABASE_PATH") or "rollwright.db").expanduser()
    ranges = re.findall(r"(\d+)(?:-(\d+))?", values.get("SHARD_IDS") or "")
    return Settings(
        values.get("DISCORD_TOKEN") or None,
        folder / database,
        int(values.get("SYNC_GUILD_ID") or 0) or None,
        int(values.get("SHARD_COUNT") or 0) or None,
        [n for low, high in ranges for n in range(int(low), int(high or low) + 1)] or None,
        (values.get("LOG_LEVEL") or "INFO").upper(),
    )
