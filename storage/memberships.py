"""The servers that the bot has been a member of, and when it was removed from them.

A server that has only the commands has no row, so it is never taken for one that removed the bot.
"""

from collections.abc import Iterable

from storage.ledger import Ledger
from storage.sql import Connection

_SET = (
    "INSERT INTO memberships VALUES (:guild, :at) "
    "ON CONFLICT (guild_id) DO UPDATE SET ended_at = :at"
)


def every(db: Connection) -> dict[int, int | None]:
    """For each server, when the bot was removed, or None if it was last seen to be a member."""
    return dict(db.execute("SELECT guild_id, ended_at FROM memberships").fetchall())


def begin(db: Connection, guild_ids: Iterable[int]) -> None:
    for guild_id in guild_ids:
        db.execute(_SET, {"guild": guild_id, "at": None})


def end(ledger: Ledger, at: int) -> None:
    ledger.execute(_SET, at=at)


def postpone_end(ledger: Ledger, by: int, most: int) -> None:
    """Date the removal `by` seconds later, but no later than `most`."""
    ledger.execute(
        "UPDATE memberships SET ended_at = "
        "CASE WHEN ended_at + :by > :most THEN :most ELSE ended_at + :by END "
        "WHERE guild_id = :guild",
        by=by,
        most=most,
    )


def forget_if_ended_by(ledger: Ledger, at: int) -> bool:
    sql = "DELETE FROM memberships WHERE guild_id = :guild AND ended_at <= :at"
    return bool(ledger.execute(sql, at=at).rowcount)


def forget(ledger: Ledger) -> None:
    ledger.execute("DELETE FROM memberships WHERE guild_id = :guild")
