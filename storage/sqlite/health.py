"""Whether a SQLite file is sound and has room, before it is opened and while it is in use."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from storage.admin import servers
from storage.engine.errors import DatabaseHarmed, DatabaseRefused
from storage.sqlite import files, migrations

_USE = os.R_OK | os.W_OK
_MEGABYTE = 1_000_000
_HEADROOM = 50 * _MEGABYTE

WHAT_TO_DO = "Put a backup in its place with `rollwright restore FILE`."


log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Contents:
    """A database's format version, and how many characters it holds in how many servers."""

    version: int
    characters: int
    servers: int

    def __str__(self) -> str:
        return f"format {self.version}; characters: {self.characters:,}; servers: {self.servers:,}"


def examine(path: Path, advice: str | None = None) -> Contents | None:
    """What a sound file holds, None if it is new, or `DatabaseRefused` ending in `advice`."""
    check_not_lost(path)
    version = migrations.stored_version(path, len(migrations.scripts()), advice, at_rest=True)
    if not version:
        return None
    try:
        with files.reading(path, at_rest=True) as db:
            check_whole(db, path)
            counts = db.execute("SELECT count(*), count(DISTINCT guild_id) FROM characters")
            return Contents(version, *counts.fetchone())
    except sqlite3.Error as error:
        raise DatabaseRefused(f"{path} is damaged ({error}). {advice or WHAT_TO_DO}") from error


def has_records(path: Path) -> bool:
    """Whether the file holds any server's data."""
    if not migrations.stored_version(path, len(migrations.scripts()), at_rest=True):
        return False
    try:
        with files.reading(path, at_rest=True) as db:
            return bool(servers.with_records(db))
    except sqlite3.Error as error:
        raise DatabaseRefused(f"{path} is damaged ({error}). {WHAT_TO_DO}") from error


def check_not_lost(path: Path) -> None:
    """Refuse a missing or empty file where there has been a database."""
    # Before SQLite sees it: it deletes the log of an empty file, and takes one byte for none.
    if files.beside(path, files.MARKER).exists() and (not path.exists() or path.stat().st_size < 2):
        raise DatabaseRefused(
            f"{path} is {'empty' if path.exists() else 'missing'}, though the bot has used it "
            f"before. {WHAT_TO_DO} To start anew with no data, run `rollwright start-anew`."
        )


def check_pages(path: Path) -> None:
    """Read every page, and raise an error for which `is_damage` holds if one makes no sense."""
    check_length(path)
    with files.reading(path) as db:
        _check(db, "quick_check")


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check_whole(db: sqlite3.Connection, path: Path) -> None:
    """Check a file that is at rest."""
    check_length(path, at_rest=True)
    check_integrity(db)


def check_length(path: Path, *, at_rest: bool = False) -> None:
    """Find a file that ends within a page: SQLite would read the rest of it as zeros."""
    # A log may hold that page. Looked for first, since opening the file can make one.
    if files.beside(path, "-wal").exists():
        return
    size = path.stat().st_size
    with files.reading(path, at_rest=at_rest) as db:
        pages, page_size = db.execute(
            "SELECT page_count, page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
    if size % page_size and size < pages * page_size:
        raise _damage("the file is cut short")


def check_integrity(db: sqlite3.Connection) -> None:
    _check(db, "integrity_check")


def _check(db: sqlite3.Connection, pragma: str) -> None:
    (verdict,) = db.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise _damage(verdict.splitlines()[-1])


def _damage(how: str) -> sqlite3.DatabaseError:
    error = sqlite3.DatabaseError(how)
    error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    return error


def check_writable(path: Path) -> None:
    folder = _nearest_folder(path)
    if not folder.is_dir():
        raise DatabaseRefused(f"{folder} is not a folder. Set DATABASE_PATH to another place.")
    for place in (folder, *files.parts(path)):
        # Asked twice, as another process's log may come or go meanwhile.
        refused = (os.path.lexists(place) and not os.access(place, _USE) for _ in range(2))
        if all(refused):
            raise DatabaseRefused(
                f"{place} is not writable by this user. Run as the user that owns it, "
                "or set DATABASE_PATH to another place."
            )


def free_megabytes(path: Path) -> int:
    """The free space on the database's disk.

    It refuses a disk with no room to grow, or for the copy that an upgrade makes.
    """
    folder = _nearest_folder(path)
    free = shutil.disk_usage(folder).free
    needed = _HEADROOM + sum(part.stat().st_size for part in files.parts(path) if part.is_file())
    if free < needed:
        raise DatabaseRefused(
            f"The disk of {folder} has {free // _MEGABYTE:,} MB free. "
            f"Make room for at least {-(-needed // _MEGABYTE):,} MB."
        )
    return free // _MEGABYTE


def _nearest_folder(path: Path) -> Path:
    return next(filter(os.path.lexists, path.resolve().parents), path.parent)


class HarmWatch:
    """Refuses every write once the open file is damaged, deleted or replaced, until reopened."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file, self._log = path.resolve(), files.beside(path, "-wal")
        self._identities: dict[Path, int] = {}
        self._harm: str | None = None

    def begin(self) -> None:
        """Note which files are open. SQLite would go on writing to them once they are deleted."""
        self._identities = {file: file.stat().st_ino for file in (self._file, self._log)}
        self._harm = None

    def end(self) -> None:
        self._identities = {}

    def look(self) -> None:
        """Raise `DatabaseHarmed` if there has been any harm."""
        if self._harm:
            raise DatabaseHarmed(self._harm)
        for file, identity in self._identities.items():
            try:
                found = file.stat()
            except FileNotFoundError:
                raise self._stop(f"{file} was deleted or moved") from None
            if found.st_ino != identity:
                raise self._stop(f"{file} was replaced")
            if file is self._file and not found.st_size:
                raise self._stop(f"{file} was emptied")

    def judged(self, error: Exception) -> Exception:
        """The error, or `DatabaseHarmed` in place of one that tells of damage."""
        return self._stop(f"{self._path} is damaged ({error})") if is_damage(error) else error

    @contextmanager
    def watching(self) -> Iterator[None]:
        """For work on the file outside any transaction."""
        self.look()
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise self.judged(error) from None

    def _stop(self, harm: str) -> DatabaseHarmed:
        if not self._harm:
            check = "Stop the bot, and check with `rollwright doctor`."
            self._harm = f"{harm}, so nothing more is stored. {check} {WHAT_TO_DO}"
            log.critical("%s", self._harm)
        return DatabaseHarmed(self._harm)
