"""The servers that Discord has said removed the bot, and when.

Only these are erased unasked. Any other that lacks the bot user may have the commands alone. That
it once had the bot user proves nothing, as a snapshot can be put back unnoticed.
"""

from storage.engine.ledger import Ledger
from storage.engine.sql import Connection


def every(db: Connection) -> dict[int, int | None]:
    """For each server, when the bot was removed, or None if the next sweep is to date it."""
    return dict(db.execute("SELECT guild_id, at FROM removals").fetchall())


def note(ledger: Ledger, at: int | None) -> None:
    sql = "INSERT INTO removals VALUES (:guild, :at) ON CONFLICT (guild_id) DO UPDATE SET at = :at"
    ledger.execute(sql, at=at)


def postpone(ledger: Ledger, by: int, most: int) -> None:
    """Date the removal `by` seconds later, but no later than `most`."""
    ledger.execute(
        "UPDATE removals SET at = CASE WHEN at + :by > :most THEN :most ELSE at + :by END "
        "WHERE guild_id = :guild",
        by=by,
        most=most,
    )


def forget_if_made_by(ledger: Ledger, at: int) -> bool:
    sql = "DELETE FROM removals WHERE guild_id = :guild AND at <= :at"
    return bool(ledger.execute(sql, at=at).rowcount)


def forget(ledger: Ledger) -> None:
    ledger.execute("DELETE FROM removals WHERE guild_id = :guild")
