"""Keeping ids unique, and erased data erased, when an older copy takes the database's place.

Buttons and players still name the ids that were given out after the copy was made. If `restore`
could read what it replaced, exactly those are skipped. Otherwise every server's ids leap to a
floor that grows with time, and so is new however often the same copy is put back. Revisions,
which nobody types, always leap.
"""

import time
from datetime import UTC, datetime

from storage.admin import past_erasures
from storage.admin.past_erasures import Erasure
from storage.engine.ledger import ID_FLOOR, REVISION_FLOOR
from storage.engine.sql import ByEngine, Connection
from storage.records import host_notes

_TABLE_NAMED = ByEngine(
    "SELECT 1 FROM sqlite_master WHERE name = :name",
    postgres="SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = :name",
)

# Ten ids a minute outruns any server, and fits the nine digits of a typed number for 190 years.
_FLOOR_BEGAN, _SECONDS_AN_ID = datetime(2026, 1, 1, tzinfo=UTC).timestamp(), 6
# For leaps that come close together, or under a clock that is behind.
_LEAST_LEAP = 10_000


def erasures_in(db: Connection) -> list[Erasure]:
    """Those on record in a database of any format."""
    return past_erasures.every(db) if has_table(db, "erasures") else []


def forget_removals(db: Connection) -> None:
    """Drop an older copy's removals: such a server may have used the bot again since."""
    if has_table(db, "removals"):
        db.execute("DELETE FROM removals")


def leap(db: Connection) -> None:
    """Make an older copy's new ids unique, where nothing is known of what it replaced."""
    resume_from(db, floor_past_all_ids(db, noted(db, ID_FLOOR)))


def floor_past_all_ids(db: Connection, floor: int) -> int:
    (highest,) = db.execute("SELECT coalesce(max(last), 0) FROM counters").fetchone()
    return _leap(max(floor, highest))


def resume_from(db: Connection, floor: int) -> None:
    host_notes.put(db, ID_FLOOR, floor)
    host_notes.put(db, REVISION_FLOOR, _leap(noted(db, REVISION_FLOOR)))
    forget_removals(db)


def _leap(highest: int) -> int:
    return max(highest + _LEAST_LEAP, int(time.time() - _FLOOR_BEGAN) // _SECONDS_AN_ID)


def has_table(db: Connection, name: str) -> bool:
    return bool(db.execute(_TABLE_NAMED, {"name": name}).fetchall())


def noted(db: Connection, key: str) -> int:
    return int(host_notes.get(db, key) or 0)
