"""The times at which the processes on one database log in to Discord, which limits them."""

from storage.engine.sql import ByEngine, Connection

# Discord's 5 s, and a little for a login that is sent late.
_APART_SECONDS = 5.25
FURTHEST_SECONDS = 40.0
"""How far ahead a turn is given. discord.py drops a connection that has waited 60 s."""

# The database's clock, as the machines' may differ.
_NOW = ByEngine(
    "SELECT (julianday('now') - julianday('1970-01-01')) * 86400",
    postgres="SELECT extract(epoch FROM clock_timestamp())::float8",
)
_LAST = "SELECT value FROM host_notes WHERE key = :key"
_BOOK = "INSERT INTO host_notes VALUES (:key, :at) ON CONFLICT (key) DO UPDATE SET value = :at"


def book_turn(db: Connection, bucket: int) -> float | None:
    """Book the bucket's next turn, and return the seconds until it. None if too many wait."""
    ((now,),), key = db.execute(_NOW), f"last login in bucket {bucket}"
    last = next((float(at) for (at,) in db.execute(_LAST, {"key": key})), 0.0)
    if last > now + FURTHEST_SECONDS:
        # No turn is booked so far ahead, so the clock has been set back.
        last = now
    wait: float = max(last + _APART_SECONDS - now, 0.0)
    if wait > FURTHEST_SECONDS:
        return None
    db.execute(_BOOK, {"key": key, "at": str(now + wait)})
    return wait
