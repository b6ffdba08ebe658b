"""Whole servers: which have records, which the bot has left, and erasing them.

Tables are found from the schema, so one that is added later cannot be forgotten here.
"""

from storage.ledger import Ledger
from storage.sql import ByEngine, Connection

_ROWS_AT_ONCE = 200
_BOOKKEEPING = ("departures", "counters", "lost_ids")
_WITH_A_SERVER = ByEngine(
    "SELECT m.name, m.sql NOT LIKE '%WITHOUT ROWID' FROM sqlite_master m, "
    "pragma_table_info(m.name) c WHERE m.type = 'table' AND c.name = 'guild_id'",
    postgres="SELECT tablename, TRUE FROM pg_tables JOIN information_schema.columns "
    "ON table_schema = schemaname AND table_name = tablename "
    "WHERE schemaname = current_schema() AND column_name = 'guild_id'",
)


def with_records(db: Connection) -> set[int]:
    # Hops from one server to the next along an index, rather than reading every row.
    hop = (
        "WITH RECURSIVE hop (id) AS (SELECT min(guild_id) FROM {0} UNION ALL "
        "SELECT (SELECT min(guild_id) FROM {0} WHERE guild_id > hop.id) FROM hop "
        "WHERE id IS NOT NULL) SELECT id FROM hop WHERE id IS NOT NULL"
    )
    return {row[0] for table in tables(db) for row in db.execute(hop.format(table))}


def tables(db: Connection) -> dict[str, bool]:
    """Each table that holds servers' records, and whether its rows have a rowid."""
    rows = sorted(map(tuple, db.execute(_WITH_A_SERVER)))
    return {name: bool(has_rowid) for name, has_rowid in rows if name not in _BOOKKEEPING}


def departures(db: Connection) -> dict[int, int]:
    return dict(db.execute("SELECT guild_id, at FROM departures").fetchall())


def depart(ledger: Ledger, at: int) -> None:
    """Start the server's grace period: it lost the bot user, or used the commands without it."""
    ledger.execute(
        "INSERT INTO departures VALUES (:guild, :at) ON CONFLICT (guild_id) DO UPDATE SET at = :at",
        at=at,
    )


def postpone(ledger: Ledger, by: int, most: int) -> None:
    """Date the departure `by` seconds later, but no later than `most`."""
    ledger.execute(
        "UPDATE departures SET at = CASE WHEN at + :by < :most THEN at + :by ELSE :most END "
        "WHERE guild_id = :guild",
        by=by,
        most=most,
    )


def departed_by(ledger: Ledger, at: int) -> bool:
    return bool(ledger.one("SELECT 1 FROM departures WHERE guild_id = :guild AND at <= :at", at=at))


def forget_departure(ledger: Ledger) -> None:
    ledger.execute("DELETE FROM departures WHERE guild_id = :guild")


def erase_some(ledger: Ledger, tables: dict[str, bool]) -> bool:
    """Erase some of a server's rows, few enough not to hold others up. True when none are left."""
    for table in (table for table, has_rowid in tables.items() if has_rowid):
        some = f"SELECT rowid FROM {table} WHERE guild_id = :guild LIMIT {_ROWS_AT_ONCE}"
        if ledger.execute(f"DELETE FROM {table} WHERE rowid IN ({some})").rowcount:
            return False
    for table in tables:
        ledger.execute(f"DELETE FROM {table} WHERE guild_id = :guild")
    # Its buttons are still in Discord, and it may come back.
    ledger.execute("DELETE FROM lost_ids WHERE guild_id = :guild")
    ledger.execute(
        "INSERT INTO lost_ids SELECT guild_id, name, 1, last FROM counters WHERE guild_id = :guild"
    )
    forget_departure(ledger)
    return True
