"""Noticing that the open database has been harmed, so that nothing more is entrusted to it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storage.engine.errors import DatabaseHarmed
from storage.sqlite import files, health

log = logging.getLogger(__name__)


class Watch:
    """Refuses every write, from the first sign of harm until the database is opened again."""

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

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if not health.is_damage(error):
                raise
            raise self._stop(f"{self._path} is damaged ({error})") from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._look()
        with self.reading():
            yield
        # Again, or a commit to a file that went meanwhile would be confirmed.
        self._look_at_files()

    def _look(self) -> None:
        if self._harm:
            raise DatabaseHarmed(self._harm)
        self._look_at_files()

    def _look_at_files(self) -> None:
        for file, identity in self._identities.items():
            try:
                found = file.stat()
            except FileNotFoundError:
                raise self._stop(f"{file} was deleted or moved") from None
            if found.st_ino != identity:
                raise self._stop(f"{file} was replaced")
            if file is self._file and not found.st_size:
                raise self._stop(f"{file} was emptied")

    def _stop(self, harm: str) -> DatabaseHarmed:
        if not self._harm:
            self._harm = f"{harm}, so nothing more is stored. Stop the bot. {health.WHAT_TO_DO}"
            log.critical("%s", self._harm)
        return DatabaseHarmed(self._harm)
