"""Noticing that an older copy has taken a SQLite file's place, by two small files beside it.

The marker says how far the database had got. It also shows that a missing or empty database is no
first start. The other file is a duplicate of the record of erasures. An older release leaves that
one alone, so it outlasts going back to one.
"""

import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from storage.admin import after_restore, past_erasures
from storage.admin.past_erasures import Erasure
from storage.engine.errors import DatabaseRefused
from storage.engine.ledger import ID_FLOOR, Ledger
from storage.engine.sql import Connection
from storage.records import host_notes
from storage.sqlite import files, health, partial_files

_SERIAL = "serial"
_WAL_IN_HEADER = b"\2"


@dataclass(frozen=True)
class Marker:
    """How far the database had got when the file beside it was last written."""

    serial: int = 0
    """The database's own count of the times that it was opened or closed."""
    floor: int = 0
    """New ids in every server are above this."""
    counters: list[tuple[int, str, int]] | None = None
    """From a restore until the next start, the replaced database's counters, if they are known."""


class ErasuresSince(NamedTuple):
    """How many erasures are on record that a backup lacks, and whether there can be no others."""

    found: int
    is_whole: bool


def read_marker(path: Path) -> Marker | None:
    try:
        return Marker(**json.loads(files.beside(path, files.MARKER).read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        return Marker()


def write_marker(path: Path, marker: Marker) -> None:
    partial_files.write_whole(files.beside(path, files.MARKER), json.dumps(vars(marker)).encode())


def read_erasures(path: Path) -> list[Erasure] | None:
    """The erasures on record beside the database, or None if it is missing or damaged."""
    try:
        rows = json.loads(files.beside(path, files.ERASURES).read_bytes())
        return [Erasure(*row) for row in rows]
    except (FileNotFoundError, ValueError, TypeError):
        return None


def write_erasures(path: Path, erasures: list[Erasure]) -> None:
    if erasures != read_erasures(path):
        partial_files.write_whole(files.beside(path, files.ERASURES), json.dumps(erasures).encode())


def before_restore(path: Path, backup: Path) -> tuple[Marker, list[Erasure], ErasuresSince]:
    """What to leave beside the database for the next start, when `backup` takes its place."""
    seen, beside = read_marker(path) or Marker(), read_erasures(path)
    try:
        sound = health.examine(path)
    except DatabaseRefused:
        sound = None
    counters, floor, erasures = None, seen.floor, set(beside or ())
    if sound:
        with files.reading(path, at_rest=True) as db:
            counters = seen.counters if _is_older_copy(db, seen, path) else _counters(db)
            floor = max(floor, after_restore.noted(db, ID_FLOOR))
            erasures.update(after_restore.erasures_in(db))
    with files.reading(backup, at_rest=True) as db:
        # A database with lower ids than the backup, as on a new machine, is not its successor.
        known = {(guild_id, name): last for guild_id, name, last in counters or ()}
        is_behind = any(known.get((g, name), 0) < last for g, name, last in _counters(db))
        if not known or is_behind:
            counters = None
        is_successor = seen.serial >= (after_restore.noted(db, _SERIAL) or 1) and not (
            sound and is_behind
        )
        is_whole = (
            is_successor
            and bool(sound or beside is not None)
            and after_restore.has_table(db, "erasures")
        )
        since = ErasuresSince(len(erasures.difference(after_restore.erasures_in(db))), is_whole)
    return Marker(seen.serial, floor, counters), sorted(erasures), since


def skip_lost_ids(db: sqlite3.Connection, path: Path) -> bool:
    """If the file is an older copy, make its new ids unique and return True."""
    seen = read_marker(path) or Marker()
    if not after_restore.has_table(db, "lost_ids") or not _is_older_copy(db, seen, path):
        return False
    write_marker(path, skip_past(db, seen))
    return True


def skip_past(db: sqlite3.Connection, seen: Marker) -> Marker:
    """Skip the ids that the marker's database may have given out, and return the next marker."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        floor = max(seen.floor, after_restore.noted(db, ID_FLOOR))
        if seen.counters is None:
            floor = after_restore.floor_past_all_ids(db, floor)
        for guild_id, name, last in seen.counters or ():
            Ledger(db, guild_id).skip_ids(name, last)
        after_restore.resume_from(db, floor)
        host_notes.put(db, _SERIAL, max(seen.serial, after_restore.noted(db, _SERIAL)))
        return advance(db)


def take_in_erasures(db: sqlite3.Connection, path: Path) -> bool:
    """Add the erasures beside the database that it lacks. False if there is no record there."""
    beside = read_erasures(path)
    if lacking := set(beside or ()).difference(after_restore.erasures_in(db)):
        db.execute("BEGIN IMMEDIATE")
        with db:
            past_erasures.add_missing(db, lacking)
    return beside is not None


def is_older_copy(db: sqlite3.Connection, path: Path) -> bool:
    """Whether the file is a backup, or an older copy than its marker has seen."""
    return _is_older_copy(db, read_marker(path) or Marker(), path)


def advance(db: Connection, past: int = 0) -> Marker:
    """Raise the database's serial above all its copies'. Write the marker after the commit."""
    if not after_restore.has_table(db, "host_notes"):
        return Marker()
    serial = max(after_restore.noted(db, _SERIAL), past) + 1
    host_notes.put(db, _SERIAL, serial)
    return Marker(serial, after_restore.noted(db, ID_FLOOR))


def _is_older_copy(db: sqlite3.Connection, seen: Marker, path: Path) -> bool:
    # A backup is not in WAL mode, and a database that the bot has used always is. The header is
    # read only where there is no log, since closing the file would drop this process's locks.
    in_use = files.beside(path, "-wal").exists()
    if not in_use:
        with path.open("rb") as file:
            in_use = file.read(19)[18:] == _WAL_IN_HEADER
    return not in_use or after_restore.noted(db, _SERIAL) < seen.serial


def _counters(db: sqlite3.Connection) -> list[tuple[int, str, int]]:
    return [tuple(row) for row in db.execute("SELECT guild_id, name, last FROM counters")]
