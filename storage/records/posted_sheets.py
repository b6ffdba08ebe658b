"""The latest public sheet of each character, which follows its changes."""

from dataclasses import dataclass

from storage.engine.ledger import Ledger, record_from, to_json
from storage.engine.sql import Connection
from storage.records import characters

_ONE = "guild_id = :guild AND character_id = :character_id"


@dataclass(frozen=True)
class PostedSheet:
    """A message that shows a page of a sheet. `behind` counts the changes that it lacks."""

    character_id: int
    channel_id: int
    message_id: int
    page: str
    number: int
    behind: int = 0


def get(ledger: Ledger, character_id: int) -> PostedSheet | None:
    row = ledger.one(f"SELECT * FROM posted_sheets WHERE {_ONE}", character_id=character_id)
    return record_from(PostedSheet, row) if row else None


def save(ledger: Ledger, sheet: PostedSheet) -> None:
    """Store a sheet, unless its character has a later one, or is no longer stored."""
    ledger.execute(
        "INSERT INTO posted_sheets SELECT :guild, :character_id, :channel_id, :message_id, :page, "
        # A party sheet is posted before it is stored, and is never deleted.
        ":number, :behind WHERE :character_id < 0 "
        "OR EXISTS (SELECT 1 FROM characters WHERE guild_id = :guild AND id = :character_id) "
        "ON CONFLICT (guild_id, character_id) DO UPDATE SET channel_id = :channel_id, "
        "message_id = :message_id, page = :page, number = :number "
        "WHERE posted_sheets.message_id <= :message_id",
        **vars(sheet),
    )


def mark_behind(ledger: Ledger) -> None:
    """End a transaction: settle which sheets it has outdated, and store that for a restart."""
    ids = ledger.outdated_sheets
    ids |= ledger.changed_characters
    for key, was in ledger.were_active.items():
        if (now := characters.active_id(ledger, *key)) != was:
            ids.update(filter(None, (was, now)))
    if ids:
        rows = ledger.execute(
            "UPDATE posted_sheets SET behind = behind + 1 WHERE guild_id = :guild "
            "AND character_id IN (SELECT value FROM json_each(:ids)) RETURNING character_id",
            ids=to_json(sorted(ids)),
        )
        ledger.posted_sheets_behind.update(row[0] for row in rows)


def set_painted(ledger: Ledger, sheet: PostedSheet) -> None:
    sql = f"UPDATE posted_sheets SET behind = 0 WHERE {_ONE} AND behind = :behind"
    ledger.execute(sql, character_id=sheet.character_id, behind=sheet.behind)


def forget(ledger: Ledger, sheet: PostedSheet) -> None:
    sql = f"DELETE FROM posted_sheets WHERE {_ONE} AND message_id = :message_id"
    ledger.execute(sql, character_id=sheet.character_id, message_id=sheet.message_id)


def unpainted(db: Connection) -> list[tuple[int, int]]:
    """The server and character of each sheet that is behind."""
    rows = db.execute("SELECT guild_id, character_id FROM posted_sheets WHERE behind > 0")
    return sorted((guild_id, character_id) for guild_id, character_id in rows)
