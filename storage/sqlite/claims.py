"""Locks that say which processes are using a SQLite file, and for what.

The claims are SQLite's own locks, taken on an empty file beside the database. They work alike on
every system, end with their process however it dies, and do not need the database to be sound.
The file stays: removing it would let two processes lock two different files.

filelock does not fit: it has no lock for one of several sharers, which an upgrade needs, and only
the thread that took its write lock may release it.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from storage.engine.base import Shards
from storage.engine.errors import DatabaseRefused, ShardsTaken
from storage.sqlite import files

# Enough for another process to upgrade or restore a very large file.
_PATIENCE = 600.0

_writers: dict[Path, ExitStack] = {}
_opened = Counter[Path]()


def ever_claimed(path: Path) -> bool:
    return files.beside(path, ".lock").exists()


def using(path: Path) -> AbstractContextManager[None]:
    """Claim the database for use. Any number of processes may at once."""
    return _claim(path, "BEGIN", _PATIENCE, "is being restored. Try again when that is done.")


def preparing(path: Path) -> AbstractContextManager[None]:
    """Claim the right to create or upgrade the database. One of its users at a time may."""
    trouble = "is being upgraded by another process. Try again when that is done."
    return _claim(path, "BEGIN IMMEDIATE", _PATIENCE, trouble)


def alone(path: Path) -> AbstractContextManager[None]:
    """Claim the database alone, which is refused while anybody else holds any claim."""
    trouble = "is in use by a running bot or a backup. Stop the bot, every process of it, first."
    return _claim(path, "BEGIN EXCLUSIVE", 0, trouble)


def has_wal_fix() -> bool:
    """Whether this SQLite is free of https://sqlite.org/wal.html#the_wal_reset_bug."""
    found = sqlite3.sqlite_version_info
    return found >= (3, 51, 3) or (3, 50, 7) <= found < (3, 51) or (3, 44, 6) <= found < (3, 45)


def why_one_writer() -> str:
    return (
        "Before SQLite 3.51.3, two processes that write to one file can damage it, and this one "
        f"has {sqlite3.sqlite_version}. Run all shards in one process, with no SHARD_IDS, or "
        "give every process a newer SQLite, or use PostgreSQL."
    )


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Claim the right to write: alone, unless all have the WAL fix. The caller is `preparing`.

    A process holds one lock however often it opens the file, as a simulated restart opens it twice.
    Readers need no lock: they checkpoint only on closing, when nobody else has the file open.
    """
    begin = "BEGIN" if has_wal_fix() else "BEGIN EXCLUSIVE"
    trouble = f"has a bot already running on it. Stop that one first. {why_one_writer()}"
    key = path.resolve()
    if key not in _writers:
        (held := ExitStack()).enter_context(_claim(path, begin, 0, trouble, ".writers.lock"))
        _writers[key] = held
    _opened[key] += 1
    try:
        yield
    finally:
        _opened[key] -= 1
        if not _opened[key]:
            _writers.pop(key).close()


def serving(path: Path, shards: Shards) -> ExitStack:
    """Claim shards until the result is closed, or raise `ShardsTaken`.

    There is a file for each shard, and one for each count, which its processes share.
    """

    def take(suffix: str, count: int, shard: int = 0) -> AbstractContextManager[object]:
        try:
            (taken := ExitStack()).enter_context(alone(files.beside(path, suffix)))
        except DatabaseRefused:
            raise ShardsTaken(shards.clash(count, shard)) from None
        return taken

    # One process at a time, as looking at another count's file takes it for a moment.
    with preparing(path), ExitStack() as held:
        counted = files.beside(path, ".shards")
        for file in counted.parent.iterdir():
            found = re.fullmatch(rf"{re.escape(counted.name)}(\d+)\.lock", file.name)
            if found and int(found[1]) != shards.count:
                with take(f".shards{found[1]}", int(found[1])):
                    pass
        held.enter_context(using(files.beside(path, f".shards{shards.count}")))
        for shard in shards.ids:
            held.enter_context(take(f".shard{shard}", shards.count, shard))
        return held.pop_all()


@contextmanager
def _claim(
    path: Path, begin: str, patience: float, trouble: str, ending: str = ".lock"
) -> Iterator[None]:
    lock = files.beside(path, ending)
    with suppress(FileExistsError):
        files.create_private(lock)
        files.give_to_folder_owner(lock)
    db = sqlite3.connect(lock, timeout=patience, isolation_level=None, check_same_thread=False)
    with closing(db):
        try:
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute(begin)
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise DatabaseRefused(f"{path} {trouble}") from error
        yield
