"""The interactions that have stored something, and are not yet known to have been answered."""

from collections.abc import Sequence
from typing import NamedTuple

from storage.engine.ledger import Ledger, from_json, to_json
from storage.engine.sql import Connection


class Request(NamedTuple):
    """An interaction's id, and checksums of its player and of what they ask.

    `subjects` are the ids of the characters that it changed, and of a message that it pressed.
    """

    id: int
    player: int
    asks: int
    subjects: Sequence[int] = ()


def add(ledger: Ledger, request: Request) -> None:
    # With DO UPDATE, a full quota does not refuse it.
    ledger.execute(
        "INSERT INTO unanswered VALUES (:guild, :id, :player, :asks, :subjects) "
        "ON CONFLICT (guild_id, id) DO UPDATE SET subjects = :subjects",
        **request._asdict() | {"subjects": to_json(request.subjects)},
    )


def ids(ledger: Ledger) -> set[int]:
    return {row[0] for row in ledger.execute("SELECT id FROM unanswered WHERE guild_id = :guild")}


def every(db: Connection) -> list[tuple[int, Request]]:
    """Each with its server, the oldest first."""
    rows = db.execute("SELECT * FROM unanswered ORDER BY id")
    return [
        (guild_id, Request(id, player, asks, from_json(subjects)))
        for guild_id, id, player, asks, subjects in rows
    ]


def forget(db: Connection, ids: list[int], before: int) -> None:
    db.execute(
        "DELETE FROM unanswered WHERE id < :before OR id IN (SELECT value FROM json_each(:ids))",
        {"ids": to_json(ids), "before": before},
    )
