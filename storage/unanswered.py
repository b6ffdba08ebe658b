"""The interactions that have stored something, and are not yet known to have been answered."""

from storage.ledger import Ledger, to_json
from storage.sql import Connection


def add(ledger: Ledger, id: int, request: int) -> None:
    # With DO UPDATE, a full quota does not refuse it.
    ledger.execute(
        "INSERT INTO unanswered VALUES (:guild, :id, :request) "
        "ON CONFLICT (guild_id, id) DO UPDATE SET request = :request",
        id=id,
        request=request,
    )


def has(ledger: Ledger, id: int) -> bool:
    return bool(ledger.one("SELECT 1 FROM unanswered WHERE guild_id = :guild AND id = :id", id=id))


def every(db: Connection) -> list[tuple[int, int, int]]:
    """The server, id and request of each, oldest first."""
    rows = db.execute("SELECT guild_id, id, request FROM unanswered ORDER BY id")
    return [(guild_id, id, request) for guild_id, id, request in rows]


def forget(db: Connection, ids: list[int], before: int) -> None:
    db.execute(
        "DELETE FROM unanswered WHERE id < :before OR id IN (SELECT value FROM json_each(:ids))",
        {"ids": to_json(ids), "before": before},
    )
