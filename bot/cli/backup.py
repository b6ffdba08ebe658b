"""`rollwright backup`: copy the database to a file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import postgres_tools
from bot.host.settings import HostMistake, database_path, database_url
from storage.sqlite import backups


def backup(
    file: Annotated[str, typer.Argument(help="A new file, or a folder for a dated one.")],
) -> None:
    """Copy the database to one file. Safe while the bot runs; never overwrites."""
    target = Path(os.path.expanduser(file)).absolute()  # noqa: PTH111 - never raises
    if file.endswith(("/", os.sep)) and not os.path.lexists(target):
        raise HostMistake(f"There is no folder {target}. Create it first.")
    if url := database_url():
        postgres_tools.point_to_dump(url, target)
    database = database_path()
    print(f"Backed up {database} to {backups.back_up(database, target)}")
