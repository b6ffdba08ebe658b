"""Backing up and restoring a SQLite file. No file is overwritten without saving what it held."""

import logging
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from storage.engine.errors import DatabaseRefused
from storage.sqlite import claims, copying, files, health, migrations, partial_files, restores
from storage.sqlite.restores import ErasuresSince

log = logging.getLogger(__name__)

KEPT_DAYS = 30
"""How long the copy from before an upgrade or a restore is kept, once the bot has seen it."""


_DAILY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"


def back_up(path: Path, target: Path) -> Path:
    """Copy the database as it was at one moment, to a new file or into a folder."""
    with _explained(f"No backup of {path} was made"):
        copying.check_not_moved(path)
        health.check_not_lost(path)
        if not migrations.stored_version(path, len(migrations.scripts())):
            raise DatabaseRefused(
                f"There is no database at {path} yet. Run this in the folder that holds "
                "the bot's .env, or set DATABASE_PATH."
            )
        if target.is_dir():
            target = _dated(target / path.stem, ".db")
        if target.resolve() in files.parts(path):
            raise DatabaseRefused(f"{target} is the database or a part of it. Name another file.")
        if _taken(target):
            raise DatabaseRefused(
                f"{target} already exists. Name a new file, or a folder for a dated one."
            )
        if not target.parent.is_dir():
            raise DatabaseRefused(f"There is no folder {target.parent}. Create it first.")
        with claims.using(path):
            _save(path, target)
    return target


def before_upgrade(path: Path) -> Path:
    """Back the database up before an upgrade, and return the copy. The caller holds the claims."""
    target = _dated(files.beside(path, ".before-upgrade"))
    with _explained(f"{path} was not upgraded, as it could not be backed up first"):
        _save(path, target)
    return target


def restore(path: Path, backup: Path) -> tuple[health.Contents, Path | None, ErasuresSince]:
    """Put `backup` in the database's place.

    Returns what it holds, where the old one went, and the erasures that the next start makes again.
    """
    with _explained(f"{backup} was not restored"):
        copying.check_not_moved(path)
        if not backup.is_file():
            raise DatabaseRefused(f"There is no file {backup}. Name a file made by `backup`.")
        if backup.resolve() in files.parts(path):
            raise DatabaseRefused(f"{backup} is the database or a part of it. Name a backup.")
        contents = health.examine(backup, "Nothing was changed. Choose another backup.")
        if contents is None:
            raise DatabaseRefused(f"{backup} is empty. Nothing was changed. Choose another backup.")
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with claims.alone(path), _snapshot(backup, path.parent, at_rest=True) as copy:
            files.give_to_folder_owner(copy)
            aside = _set_aside(path)
            seen, erasures, since = restores.before_restore(path, copy)
            # Where there has been no database, a marker would tell of a lost one.
            if aside or restores.read_marker(path):
                restores.write_erasures(path, erasures)
                restores.write_marker(path, seen)
            files.replace_database(path, copy)
    return contents, aside, since


def start_anew(path: Path) -> Path | None:
    """Put a database with no data in the database's place. Returns where the old one went."""
    with _explained(f"{path} was not emptied"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial_files.new_in(path.parent) as blank:
            with closing(sqlite3.connect(blank, isolation_level=None)) as db:
                migrations.migrate(db, migrations.scripts())
            return restore(path, blank)[1]


def expire(path: Path, due: dict[str, int], earliest: int, latest: int | None) -> dict[str, int]:
    """Delete the copies from before upgrades and restores that are due, by their names in `due`.

    Returns when the rest are. The date in a name is not used: it came from the host's clock.
    """
    path, left = path.resolve(), {}
    ours = rf"({re.escape(path.name)}\.before-(?:upgrade|restore)-\d{{8}}-\d{{6}}(?:-\d+)?)"
    # In order, so that a database goes before its log.
    for file in sorted(path.parent.iterdir()):
        found = re.fullmatch(rf"{ours}(-wal|-journal|-shm|\.lock|\.moved)?", file.name)
        # A copy with a marker has had a bot run on it, so it is a database in use.
        if not found or restores.read_marker(path.with_name(name := found[1])):
            continue
        if name not in due:
            if latest:
                left[name] = latest + KEPT_DAYS * 86_400
                log.info("%s will be deleted in %d days, unless it is renamed", file, KEPT_DAYS)
        elif due[name] > earliest:
            left[name] = due[name]
        else:
            file.unlink(missing_ok=True)
            log.info("Deleted %s, which was over %d days old", file, KEPT_DAYS)
    return left


def _save(path: Path, target: Path) -> None:
    with _snapshot(path, target.parent) as copy:
        try:
            # Unlike a rename, this fails if the name was taken meanwhile.
            target.hardlink_to(copy)
        except OSError:
            # Memory sticks have no links.
            if _taken(target):
                raise
            copy.replace(target)
    files.flush(target.parent)


@contextmanager
def _snapshot(source: Path, folder: Path, *, at_rest: bool = False) -> Iterator[Path]:
    """A checked, private, self-contained copy under a temporary name."""
    health.check_length(source, at_rest=at_rest)
    with partial_files.new_in(folder) as copy:
        with files.reading(source, at_rest=at_rest) as db, closing(sqlite3.connect(copy)) as out:
            # All pages in one step, and so in one read transaction, which holds up no writer.
            db.backup(out)
            out.execute("PRAGMA journal_mode = DELETE")
            health.check_integrity(out)
        files.flush(copy)
        yield copy


def _set_aside(path: Path) -> Path | None:
    """Copy the database's files aside, byte for byte: SQLite may not be able to read them."""
    endings = [ending for ending in ("", *files.LOGS) if files.beside(path, ending).exists()]
    if not endings:
        return None
    aside = _dated(files.beside(path, ".before-restore"))
    with ExitStack() as held:
        copies = {
            ending: held.enter_context(partial_files.new_in(path.parent)) for ending in endings
        }
        for ending, copy in copies.items():
            files.give_to_folder_owner(copy)
            shutil.copyfile(files.beside(path, ending), copy)
            files.flush(copy)
        # The log first: the database would pass for whole without it.
        for ending in reversed(endings):
            copies[ending].replace(files.beside(aside, ending))
    files.flush(path.parent)
    # Of a database that was deleted, only its log may be left.
    return files.beside(aside, endings[0])


def _dated(stem: Path, suffix: str = "") -> Path:
    dated = f"{stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (Path(f"{dated}{f'-{n}' if n > 1 else ''}{suffix}") for n in count(1))
    return next(name for name in names if not _taken(name))


def _taken(path: Path) -> bool:
    return any(os.path.lexists(f"{path}{ending}") for ending in ("", *files.LOGS))


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise DatabaseRefused(
            f"{outcome} ({error}). Check that the folder is writable and has room."
        ) from error
    except sqlite3.Error as error:
        raise DatabaseRefused(f"{outcome}: it is damaged ({error}). {health.WHAT_TO_DO}") from error


def daily_folder(path: Path) -> Path:
    return files.beside(path, ".daily")


def rotate_daily(path: Path, today: date, count: int) -> None:
    """Make today's backup if there is none, and then delete all but the latest `count`.

    They are counted, not dated, so a wrong clock, an outage or a failure never leaves fewer.
    """
    folder = daily_folder(path)
    folder.mkdir(mode=0o700, exist_ok=True)
    if not (target := folder / f"{today}.db").exists():
        # A backup must not fill the disk that the database needs.
        health.free_megabytes(path)
        back_up(path, target)
    for old in sorted(folder.glob(_DAILY))[:-count]:
        old.unlink()
