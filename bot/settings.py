"""The host's settings: from the environment, then from `.env` in the working folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

HOW_TO_GET_A_TOKEN = (
    "For a live bot: at https://discord.com/developers/applications choose New Application, "
    "then Bot, then Reset Token, and save it in a file named .env here, as DISCORD_TOKEN=..."
)


class HostMistake(Exception):
    """The message is one line, with the fix."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path


def load_settings() -> Settings:
    folder = Path.cwd()
    values = {**dotenv_values(folder / ".env", interpolate=False), **os.environ}
    database = Path(values.get("DATABASE_PATH") or "rollwright.db").expanduser()
    return Settings(values.get("DISCORD_TOKEN") or None, folder / database)
