"""Files that are still being written, and the removal of those whose writer was killed.

A writer locks its file before it creates it, so a file that can be locked has been abandoned.
"""

import secrets
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from storage.engine.errors import DatabaseRefused
from storage.sqlite import claims, files

_PATTERN = f"rollwright-{'[a-z0-9_]' * 8}.partial"
_SECONDS_TO_CLAIM = 60


@contextmanager
def new_in(folder: Path) -> Iterator[Path]:
    """An empty private file, which is removed at the end unless it has been renamed."""
    remove_abandoned(folder)
    partial = folder / f"rollwright-{secrets.token_hex(4)}.partial"
    try:
        with claims.using(partial):
            files.create_private(partial)
            yield partial
    finally:
        _remove(partial)


def write_whole(target: Path, data: bytes) -> None:
    """Replace a small file, which a kill leaves with its old content or its new."""
    with new_in(target.parent) as new:
        new.write_bytes(data)
        files.flush(new)
        files.give_to_folder_owner(new)
        new.replace(target)
    files.flush(target.parent)


def remove_abandoned(folder: Path) -> None:
    for partial in folder.glob(_PATTERN):
        with suppress(DatabaseRefused, OSError, sqlite3.Error):
            mode = partial.lstat().st_mode
            # 0.2.0 made no lock. Its files are private, unlike a host's own of the same name.
            if stat.S_ISREG(mode) and (claims.ever_claimed(partial) or not mode & 0o077):
                with claims.alone(partial):
                    pass
                _remove(partial)
    for lock in folder.glob(f"{_PATTERN}.lock"):
        with suppress(OSError):
            is_alone = not lock.with_suffix("").exists()
            if is_alone and time.time() - lock.stat().st_mtime > _SECONDS_TO_CLAIM:
                lock.unlink()


def _remove(partial: Path) -> None:
    for ending in (*files.COMPANIONS, "", ".lock"):
        files.beside(partial, ending).unlink(missing_ok=True)
