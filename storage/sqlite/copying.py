"""A SQLite file as the source or target of `storage.admin.copying`.

A source is left with a note beside it that names the copy, so that no bot starts on stale data.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from storage.admin import after_restore, past_erasures, servers
from storage.admin.past_erasures import Erasure
from storage.engine.errors import DatabaseMoved, DatabaseRefused
from storage.engine.schema import Rows, Table
from storage.sqlite import claims, files, health, migrations, partial_files, restores
from storage.sqlite.restores import Marker

_OTHER_FILE = "Check the path, or name another file."


class SqliteSourceOrTarget:
    """A target is built under another name, and takes its own when it is committed."""

    stores_nul = True
    _db: sqlite3.Connection
    _partial: Path
    _is_backup = False

    def __init__(self, path: Path, held: ExitStack) -> None:
        self.name, self._held, self._locked = str(path), held, False
        self._steps = migrations.scripts()
        with self._explained():
            self._path = path.resolve()

    def parts(self) -> set[object]:
        return set(files.parts(self._path))

    def claim(self) -> bool:
        with self._explained():
            if self._path.is_dir():
                example = self._path / "rollwright.db"
                raise DatabaseRefused(f"{self.name} is a folder. Name a file, such as {example}")
            # A file without a lock file has no bot on it, and a backup should not be given one.
            if claims.ever_claimed(self._path):
                self._lock()
            return bool(self._version())

    def has_records(self) -> bool:
        with self._explained(), files.reading(self._path, at_rest=True) as db:
            return bool(servers.with_records(db))

    def open_as_source(self) -> bool:
        with self._explained():
            check_not_moved(self._path)
            self._db = self._held.enter_context(files.reading(self._path, at_rest=True))
            health.check_whole(self._db, self._path)
            is_current = self._version() == len(self._steps)
            if is_current and not restores.is_older_copy(self._db, self._path):
                self._lock()
                return False
        self._is_backup = self._start_a_duplicate()
        return self._is_backup

    def open_as_target(self) -> list[Erasure]:
        with self._explained():
            if not self._path.parent.is_dir():
                raise DatabaseRefused(f"There is no folder {self._path.parent}. Create it first.")
            if (log := files.beside(self._path, "-wal")).exists() and not self._version():
                raise DatabaseRefused(
                    f"{log} holds the last changes to a database that was moved or deleted. "
                    "Move it along with that database, or name another file."
                )
            self._lock()
            self._partial = self._held.enter_context(partial_files.new_in(self._path.parent))
            self._db = self._scratch(self._partial)
            self._db.execute("PRAGMA journal_mode = OFF")
            migrations.migrate(self._db, self._steps)
            self._db.execute("BEGIN")
            return restores.read_erasures(self._path) or []

    def count(self, table: Table) -> int:
        with self._explained():
            return int(self._db.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0])

    def read(self, table: Table, at_once: int) -> Iterator[Rows]:
        with self._explained():
            cursor = self._db.execute(f"SELECT {', '.join(table.columns)} FROM {table.name}")
            while rows := cursor.fetchmany(at_once):
                yield rows

    def write(self, table: Table, batches: Iterable[Rows]) -> None:
        columns, marks = ", ".join(table.columns), ", ".join("?" * len(table.columns))
        with self._explained():
            for rows in batches:
                self._db.executemany(f"INSERT INTO {table.name} ({columns}) VALUES ({marks})", rows)

    def note_moved(self, target: str) -> bool:
        in_use = claims.ever_claimed(self._path) or not self._is_backup
        if served := in_use and os.access(self._path.parent, os.W_OK):
            with self._explained():
                partial_files.write_whole(
                    files.beside(self._path, files.MOVED), os.fsencode(target)
                )
        return served

    def commit(self) -> None:
        with self._explained():
            seen = restores.read_marker(self._path) or Marker()
            # First, or a start after a kill would take in the target's old record.
            restores.write_erasures(self._path, past_erasures.every(self._db))
            # Ahead of the marker and in WAL mode, or the bot would take it for a backup.
            reached = restores.advance(self._db, past=seen.serial)
            self._db.execute("COMMIT")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.close()
            files.flush(self._partial)
            files.give_to_folder_owner(self._partial)
            files.replace_database(self._path, self._partial)
        # The copy stands now, and the bot's start writes a marker too.
        with suppress(OSError, sqlite3.Error):
            files.beside(self._path, files.MOVED).unlink(missing_ok=True)
            restores.write_marker(self._path, reached)

    def _lock(self) -> None:
        if not self._locked:
            self._held.enter_context(claims.alone(self._path))
            self._locked = True

    def _version(self) -> int:
        # SQLite would delete the log of an empty file, and takes one byte for none.
        if not self._path.exists() or self._path.stat().st_size < 2:
            return 0
        return migrations.stored_version(self._path, len(self._steps), _OTHER_FILE, at_rest=True)

    def _start_a_duplicate(self) -> bool:
        """Upgrade a temporary duplicate, and read that. True if it was a backup."""
        try:
            # With no name it is a file that ends with the process, however that ends.
            source, self._db = self._db, self._scratch("")
            source.backup(self._db)
            self._db.execute("PRAGMA foreign_keys = ON")
            migrations.migrate(self._db, self._steps)
            restores.take_in_erasures(self._db, self._path)
            if is_backup := restores.is_older_copy(self._db, self._path):
                restores.skip_past(self._db, restores.read_marker(self._path) or Marker())
            return is_backup
        except (OSError, sqlite3.Error) as error:
            raise DatabaseRefused(
                f"{self.name} needs a temporary duplicate, which could not be made ({error}). "
                "Nothing was copied. Set TMPDIR to a folder with room for it."
            ) from error

    def _scratch(self, path: Path | str) -> sqlite3.Connection:
        db = self._held.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -32000")
        return db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if health.is_damage(error):
                raise DatabaseRefused(
                    f"{self.name} is damaged ({error}). Nothing was copied. "
                    "Copy from a backup, and into a new file."
                ) from error
            raise DatabaseRefused(
                f"{self.name} could not be used ({error}). Nothing was copied. "
                "Check that this user may write to its folder, and that the disk has room."
            ) from error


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
        raise DatabaseMoved(str(path), target)


def _forget_removals(path: Path) -> None:
    # A file that is lost or damaged must be freed all the same, for `restore` to replace it.
    with suppress(DatabaseRefused):
        if health.examine(path):
            with closing(sqlite3.connect(path)) as db, db:
                after_restore.forget_removals(db)
