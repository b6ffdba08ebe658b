"""The note that `copy` leaves at its source, so that no start serves the data left behind.

It names the copy. A file's is beside it, and PostgreSQL's is in `storage.postgres.moves`.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from storage.admin import rewinds
from storage.engine.errors import DatabaseRefused
from storage.sqlite import files, health, partials

HOW_TO_USE_AGAIN = (
    "To keep the source in use, as after a trial or a backup, run `rollwright use-again`."
)


def note(path: Path, target: str) -> None:
    partials.write_whole(files.beside(path, files.MOVED), os.fsencode(target))


def use_again(path: Path) -> bool:
    """Remove the note. False if there was none."""
    if not moved_to(path):
        return False
    try:
        _forget_removals(path)
        files.beside(path, files.MOVED).unlink()
    except (OSError, sqlite3.Error) as error:
        raise DatabaseRefused(f"{path} stays refused ({error}). Run as the bot's user.") from error
    return True


def moved_to(path: Path) -> str | None:
    noted = files.beside(path, files.MOVED)
    return os.fsdecode(noted.read_bytes()) if noted.exists() else None


def check_not_moved(path: Path) -> None:
    if target := moved_to(path):
        raise refusal(str(path), target)


def refusal(source: str, target: str) -> DatabaseRefused:
    how = "DATABASE_URL to its URL"
    if Path(target).is_absolute():
        how = "DATABASE_PATH to it and remove any DATABASE_URL"
    return DatabaseRefused(
        f"`rollwright copy` moved the data of {source} to {target}. To use the copy, set {how}. "
        + HOW_TO_USE_AGAIN
    )


def _forget_removals(path: Path) -> None:
    # A file that is lost or damaged must be freed all the same, for `restore` to replace it.
    with suppress(DatabaseRefused):
        if health.examine(path):
            with closing(sqlite3.connect(path)) as db, db:
                rewinds.forget_removals(db)
