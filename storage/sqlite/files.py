"""The files that make up a database, and ways of touching them that do no harm."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from storage.engine.errors import DatabaseRefused

# SQLite pairs these with a database by name alone. The log can hold the latest commits.
LOGS = ("-wal", "-journal")
COMPANIONS = (*LOGS, "-shm")
MARKER, ERASURES, MOVED = ".marker", ".erasures", ".moved"


def beside(path: Path, ending: str) -> Path:
    # SQLite follows a link before it names the companions.
    return Path(f"{path.resolve()}{ending}")


def parts(path: Path) -> list[Path]:
    """The database and every file that may come to stand beside it."""
    return [beside(path, ending) for ending in ("", *COMPANIONS, ".lock", MARKER, ERASURES, MOVED)]


def reading(path: Path, *, at_rest: bool = False) -> closing[sqlite3.Connection]:
    """A connection that changes nothing, but for undoing a transaction that a kill cut short.

    `at_rest` says that no bot is about to write to it, and spares the need for a writable folder.
    """
    # Closing a writable connection would fold a leftover log into the file, and a read-only
    # one would leave a log behind where there was none.
    if beside(path, "-wal").exists():
        how = "mode=ro"
    elif (at_rest and not beside(path, "-journal").exists()) or not os.access(path, os.W_OK):
        how = "mode=ro&immutable=1"
    else:
        how = "mode=rw"
    # The server of a Windows share belongs in the path: SQLite takes no host name.
    address = path.resolve().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"
    return closing(sqlite3.connect(f"file://{address}?{how}", uri=True, isolation_level=None))


def replace_database(path: Path, new: Path) -> None:
    """Give `new` the database's name. A kill at any point leaves one or the other, whole."""
    # The old log, played into the new file, would ruin it. So it must go, and be empty first.
    if path.exists() and any(beside(path, ending).exists() for ending in LOGS):
        _empty_log(path)
    for ending in COMPANIONS:
        beside(path, ending).unlink(missing_ok=True)
    flush(path.parent)
    new.replace(path)
    flush(path.parent)


def _empty_log(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA fullfsync = ON")
            busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as error:
        # A file that makes no sense is refused with its log or without.
        if error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
            return
        raise
    if busy:
        raise DatabaseRefused(f"Another program is using {path}. Close it, and try again.")


def create_private(path: Path) -> None:
    """Create an empty file for its owner alone, or raise `FileExistsError`."""
    # Never open one that exists: closing it would drop this process's locks on it.
    path.touch(mode=0o600, exist_ok=False)


def make_private(path: Path) -> None:
    for part in parts(path):
        # Some file systems have no permissions, and only its owner may change a file's.
        with suppress(OSError):
            part.chmod(part.stat().st_mode & 0o700)


def give_to_folder_owner(path: Path) -> None:
    """If run as root, give a file to its folder's owner, so that the service can open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        with suppress(OSError):
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if not path.is_dir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
            if sys.platform == "darwin":
                import fcntl

                # There fsync stops at the drive's cache. Some file systems can do no better.
                with suppress(OSError):
                    fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        return
    # Windows, and some network drives, cannot do it for a folder.
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
