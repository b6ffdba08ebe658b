"""The backups that the bot makes by itself, one a day, in a folder beside the database."""

from datetime import date
from pathlib import Path

from storage.admin import backups
from storage.sqlite import files, health

_DAILY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"


def folder_of(path: Path) -> Path:
    return files.beside(path, ".daily")


def rotate(path: Path, today: date, count: int) -> None:
    """Make today's backup if there is none, and then delete all but the latest `count`.

    They go by number and never by age, so no clock, outage or failed backup leaves fewer.
    """
    folder = folder_of(path)
    folder.mkdir(mode=0o700, exist_ok=True)
    if not (target := folder / f"{today}.db").exists():
        # A backup must not fill the disk that the database needs.
        health.free_megabytes(path)
        backups.back_up(path, target)
    for old in sorted(folder.glob(_DAILY))[:-count]:
        old.unlink()
