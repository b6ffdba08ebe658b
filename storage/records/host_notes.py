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
_LAST = "SELECT value FROM host_notes WHERE key = :key"
_BOOK = "INSERT INTO host_notes VALUES (:key, :at) ON CONFLICT (key) DO UPDATE SET value = :at"


async def recall(database: Engine, key: str) -> str | None:
    sql = "SELECT value FROM host_notes WHERE key = :key"
    row = await database.survey(lambda db: db.execute(sql, {"key": key}).fetchone())
    return str(row[0]) if row else None


async def note_once(database: Engine, key: str, value: str) -> str:
    """The note's value, which is this one only if it had none."""
    sql = "INSERT INTO host_notes VALUES (:key, :value) ON CONFLICT DO NOTHING"
    while (noted := await recall(database, key)) is None:
        await database.write_for_host(lambda db: db.execute(sql, {"key": key, "value": value}))
    return noted


async def note(database: Engine, key: str, value: str) -> None:
    sql = (
        "INSERT INTO host_notes VALUES (:key, :value) "
        "ON CONFLICT (key) DO UPDATE SET value = :value"
    )
    await database.write_for_host(lambda db: db.execute(sql, {"key": key, "value": value}).rowcount)


class Stamp(NamedTuple):
    """What the ids of a database's buttons begin with, to tell them from another's."""

    text: str
    since: int
    """When it took the place of the one that its records had before, or 0 if they had none."""


async def stamp_of(database: Engine) -> Stamp:
    # A backup from before there were stamps has none, though its records have been drawn with one.
    since = int(time.time()) if await recall(database, REVISION_FLOOR) else 0
    text, noted = (await note_once(database, _STAMP, _new_stamp(since))).split()
    return Stamp(text, int(noted))


def with_new_stamp(notes: Rows) -> Rows:
    """The rows of `host_notes` for a copy, whose source may go on to give out the same ids."""
    return [(key, _new_stamp(int(time.time())) if key == _STAMP else value) for key, value in notes]


def _new_stamp(since: int) -> str:
    return f"{secrets.token_hex(3)}. {since}"


def book_login(db: Connection, bucket: int) -> float | None:
    """Book the next turn to log in to Discord. Returns the wait, or None if too many wait."""
    ((now,),), key = db.execute(_NOW), f"last login in bucket {bucket}"
    last = next((float(at) for (at,) in db.execute(_LAST, {"key": key})), 0.0)
    if last > now + LOGINS_AHEAD_SECONDS:
        # No turn is booked so far ahead, so the clock has been set back.
        last = now
    wait: float = max(last + _LOGINS_APART_SECONDS - now, 0.0)
    if wait > LOGINS_AHEAD_SECONDS:
        return None
    db.execute(_BOOK, {"key": key, "at": str(now + wait)})
    return wait
