"""`rollwright restore`: replace the database with a backup."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import postgres_tools
from bot.host.settings import database_path, database_url
from dice.wording import counted
from storage.admin.past_erasures import NO_WHOLE_RECORD
from storage.sqlite import backups


def restore(file: Annotated[str, typer.Argument(help="A file made by `backup`.")]) -> None:
    """Put a backup in the database's place, keeping the old one. Stop the bot first."""
    source = Path(os.path.expanduser(file)).absolute()  # noqa: PTH111 - never raises
    if url := database_url():
        postgres_tools.point_to_restore(url, source)
    database = database_path()
    contents, aside, erasures = backups.restore(database, source)
    print(f"Restored {database} from {source} ({contents})")
    if erasures.found:
        print(f"The bot's next start repeats {counted(erasures.found, 'erasure')} made since")
    if not erasures.is_whole:
        print(NO_WHOLE_RECORD)
    if aside:
        print(f"For {backups.KEPT_DAYS} days, what it replaced is kept as {aside}")
