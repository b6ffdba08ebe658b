"""What the bot stores about itself, apart from any server: notes, its stamp and its logins."""

import secrets
import time
from typing import NamedTuple

from storage.engine.base import Engine
from storage.engine.ledger import REVISION_FLOOR
from storage.engine.schema import Rows
from storage.engine.sql import ByEngine, Connection

_STAMP = "stamp"

# Discord's 5 s, and a little for a login that is sent late.
_LOGINS_APART_SECONDS = 5.25
LOGINS_AHEAD_SECONDS = 40.0
"""How far ahead a turn is given. discord.py drops a connection that has waited 60 s."""

# The database's clock, as the machines' may differ.
_NOW = ByEngine(
    "SELECT (julianday('now') - julianday('1970-01-01')) * 86400",
    postgres="SELECT extract(epoch FROM clock_timestamp())::float8",
)


def get(db: Connection, key: str) -> str | None:
    rows = db.execute("SELECT value FROM host_notes WHERE key = :key", {"key": key}).fetchall()
    return str(rows[0][0]) if rows else None


def put(db: Connection, key: str, value: object) -> None:
    db.execute(
        "INSERT INTO host_notes VALUES (:key, :value) "
        "ON CONFLICT (key) DO UPDATE SET value = :value",
        {"key": key, "value": str(value)},
    )


async def recall(database: Engine, key: str) -> str | None:
    return await database.survey(lambda db: get(db, key))


async def note(database: Engine, key: str, value: str) -> None:
    await database.write_for_host(lambda db: put(db, key, value))


class Stamp(NamedTuple):
    """What the ids of a database's buttons begin with, to tell them from another's."""

    text: str
    since: int
    """When it took the place of the one that its records had before, or 0 if they had none."""


async def stamp_of(database: Engine) -> Stamp:
    """The database's stamp, which the first process to ask makes."""
    stamp = await recall(database, _STAMP) or await database.write_for_host(_make_stamp)
    text, since = stamp.split()
    return Stamp(text, int(since))


def _make_stamp(db: Connection) -> str:
    # A backup from before there were stamps has none, though its records have been drawn with one.
    since = int(time.time()) if get(db, REVISION_FLOOR) else 0
    put(db, _STAMP, stamp := get(db, _STAMP) or _new_stamp(since))
    return stamp


def with_new_stamp(notes: Rows) -> Rows:
    """The rows of `host_notes` for a copy, whose source may go on to give out the same ids."""
    return [(key, _new_stamp(int(time.time())) if key == _STAMP else value) for key, value in notes]


def _new_stamp(since: int) -> str:
    return f"{secrets.token_hex(3)}. {since}"


def book_login(db: Connection, bucket: int) -> float | None:
    """Book the next turn to log in to Discord. Returns the wait, or None if too many wait."""
    ((now,),), key = db.execute(_NOW), f"last login in bucket {bucket}"
    last = float(get(db, key) or 0)
    if last > now + LOGINS_AHEAD_SECONDS:
        # No turn is booked so far ahead, so the clock has been set back.
        last = now
    wait: float = max(last + _LOGINS_APART_SECONDS - now, 0.0)
    if wait > LOGINS_AHEAD_SECONDS:
        return None
    put(db, key, now + wait)
    return wait
