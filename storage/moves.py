"""The note that `copy` leaves at its source, so that no start serves the data left behind.

It names the copy. A file's is beside it, and PostgreSQL's is in `storage.postgres.moves`.
"""

import os
from pathlib import Path

from storage import files, partials
from storage.errors import DatabaseRefused

HOW_TO_USE_AGAIN = (
    "To keep the source in use, as after a trial or a backup, run `rollwright use-again`."
)


def note(path: Path, target: str) -> None:
    partials.write_whole(files.beside(path, files.MOVED), os.fsencode(target))


def forget(path: Path) -> bool:
    """Remove the note. False if there was none."""
    try:
        files.beside(path, files.MOVED).unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise DatabaseRefused(f"Nothing was changed ({error}). Run as the bot's user.") from error
    return True


def check_not_moved(path: Path) -> None:
    if (noted := files.beside(path, files.MOVED)).exists():
        raise refusal(str(path), os.fsdecode(noted.read_bytes()))


def refusal(source: str, target: str) -> DatabaseRefused:
    how = "DATABASE_URL to its URL"
    if Path(target).is_absolute():
        how = "DATABASE_PATH to it and remove any DATABASE_URL"
    return DatabaseRefused(
        f"`rollwright copy` moved the data of {source} to {target}. To use the copy, set {how}. "
        + HOW_TO_USE_AGAIN
    )
