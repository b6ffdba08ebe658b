"""Keeping ids unique, and erased data erased, when an older copy takes the database's place.

Buttons and players still name the ids that were given out after the copy was made. If `restore`
could read what it replaced, exactly those are skipped. Otherwise every server's ids leap to a
floor that grows with time, and so is new however often the same copy is put back. Revisions,
which nobody types, always leap.
"""

import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path

from storage.admin import past_erasures
from storage.admin.past_erasures import Erasure, ErasuresSince
from storage.engine.errors import DatabaseRefused
from storage.engine.ledger import ID_FLOOR, REVISION_FLOOR, Ledger
from storage.engine.sql import ByEngine, Connection
from storage.sqlite import files, health, marker
from storage.sqlite.marker import Marker

_SERIAL = "serial"
_WAL_IN_HEADER = b"\2"
_TABLE_NAMED = ByEngine(
    "SELECT 1 FROM sqlite_master WHERE name = :name",
    postgres="SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = :name",
)

# Ten ids a minute outruns any server, and fits the nine digits of a typed number for 190 years.
_FLOOR_BEGAN, _SECONDS_AN_ID = datetime(2026, 1, 1, tzinfo=UTC).timestamp(), 6
# For leaps that come close together, or under a clock that is behind.
_LEAST_LEAP = 10_000


def before_restore(path: Path, backup: Path) -> tuple[Marker, list[Erasure], ErasuresSince]:
    """What to leave beside the database for the next start, when `backup` takes its place."""
    seen, beside = marker.read(path) or Marker(), past_erasures.read_beside(path)
    try:
        sound = health.examine(path)
    except DatabaseRefused:
        sound = None
    counters, floor, erasures = None, seen.floor, set(beside or ())
    if sound:
        with files.reading(path, at_rest=True) as db:
            counters = seen.counters if _is_rewound(db, seen, path) else _counters(db)
            floor = max(floor, _noted(db, ID_FLOOR) or 0)
            erasures.update(erasures_in(db))
    with files.reading(backup, at_rest=True) as db:
        # One that is behind the backup, as a new machine's is, did not grow out of it.
        known = {(guild_id, name): last for guild_id, name, last in counters or ()}
        is_behind = any(known.get((g, name), 0) < last for g, name, last in _counters(db))
        if not known or is_behind:
            counters = None
        grew_out_of_it = seen.serial >= (_noted(db, _SERIAL) or 1) and not (sound and is_behind)
        is_whole = (
            grew_out_of_it and bool(sound or beside is not None) and _has_table(db, "erasures")
        )
        since = ErasuresSince(len(erasures.difference(erasures_in(db))), is_whole)
    return Marker(seen.serial, floor, counters), sorted(erasures), since


def skip_lost_ids(db: sqlite3.Connection, path: Path) -> bool:
    """If the file is an older copy, make its new ids unique and return True."""
    seen = marker.read(path) or Marker()
    if not _has_table(db, "lost_ids") or not _is_rewound(db, seen, path):
        return False
    marker.write(path, skip_past(db, seen))
    return True


def skip_past(db: sqlite3.Connection, seen: Marker) -> Marker:
    """Skip the ids that the marker's database may have given out, and return the next marker."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        floor = max(seen.floor, _noted(db, ID_FLOOR) or 0)
        if seen.counters is None:
            floor = _floor_past_all_ids(db, floor)
        for guild_id, name, last in seen.counters or ():
            Ledger(db, guild_id).skip_ids(name, last)
        _resume_from(db, floor)
        _note(db, _SERIAL, max(seen.serial, _noted(db, _SERIAL) or 0))
        return advance(db)


def take_in_erasures(db: sqlite3.Connection, path: Path) -> bool:
    """Add the erasures beside the database that it lacks. False if there is no record there."""
    beside = past_erasures.read_beside(path)
    if lacking := set(beside or ()).difference(erasures_in(db)):
        db.execute("BEGIN IMMEDIATE")
        with db:
            past_erasures.add_missing(db, lacking)
    return beside is not None


def erasures_in(db: Connection) -> list[Erasure]:
    """Those on record in a database of any format."""
    return past_erasures.every(db) if _has_table(db, "erasures") else []


def forget_removals(db: Connection) -> None:
    """For an older copy: since it was made, a server may have gone on with the commands alone."""
    if _has_table(db, "removals"):
        db.execute("DELETE FROM removals")


def leap(db: Connection) -> None:
    """Make an older copy's new ids unique, where nothing is known of what it replaced."""
    _resume_from(db, _floor_past_all_ids(db, _noted(db, ID_FLOOR) or 0))


def is_rewound(db: sqlite3.Connection, path: Path) -> bool:
    """Whether the file is a backup, or an older copy than its marker has seen."""
    return _is_rewound(db, marker.read(path) or Marker(), path)


def advance(db: Connection, past: int = 0) -> Marker:
    """Put the database ahead of all its copies. Write the result once this is committed."""
    if not _has_table(db, "host_notes"):
        return Marker()
    serial = max(_noted(db, _SERIAL) or 0, past) + 1
    _note(db, _SERIAL, serial)
    return Marker(serial, _noted(db, ID_FLOOR) or 0)


def _floor_past_all_ids(db: Connection, floor: int) -> int:
    (highest,) = db.execute("SELECT coalesce(max(last), 0) FROM counters").fetchone()
    return _leap(max(floor, highest))


def _resume_from(db: Connection, floor: int) -> None:
    _note(db, ID_FLOOR, floor)
    _note(db, REVISION_FLOOR, _leap(_noted(db, REVISION_FLOOR) or 0))
    forget_removals(db)


def _leap(highest: int) -> int:
    return max(highest + _LEAST_LEAP, int(time.time() - _FLOOR_BEGAN) // _SECONDS_AN_ID)


def _is_rewound(db: sqlite3.Connection, seen: Marker, path: Path) -> bool:
    # A backup has a rollback journal, and a database that the bot has used never does. Opening
    # the file drops this process's locks on it, so only where no log shows that it holds any.
    in_use = files.beside(path, "-wal").exists()
    if not in_use:
        with path.open("rb") as file:
            in_use = file.read(19)[18:] == _WAL_IN_HEADER
    return not in_use or (_noted(db, _SERIAL) or 0) < seen.serial


def _counters(db: sqlite3.Connection) -> list[tuple[int, str, int]]:
    return [tuple(row) for row in db.execute("SELECT guild_id, name, last FROM counters")]


def _has_table(db: Connection, name: str) -> bool:
    return bool(db.execute(_TABLE_NAMED, {"name": name}).fetchall())


def _noted(db: Connection, key: str) -> int | None:
    rows = db.execute("SELECT value FROM host_notes WHERE key = :key", {"key": key}).fetchall()
    return int(rows[0][0]) if rows else None


def _note(db: Connection, key: str, value: int) -> None:
    db.execute(
        "INSERT INTO host_notes VALUES (:key, :value) "
        "ON CONFLICT (key) DO UPDATE SET value = :value",
        {"key": key, "value": str(value)},
    )
