"""Whole servers: which have records, and erasing them.

Tables are found from the schema, so one that is added later cannot be forgotten here.
"""

from functools import cache

from storage.admin import past_erasures
from storage.engine import schema
from storage.engine.ledger import Ledger
from storage.engine.sql import ByEngine, Connection

_ROWS_AT_ONCE = 200
# Formats up to 25 have `departures`, and a restore on PostgreSQL leaves `erasures_aside`.
_BOOKKEEPING = ("counters", "departures", "erasures", "erasures_aside", "lost_ids", "removals")
_WITH_A_SERVER = ByEngine(
    "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
    "WHERE m.type = 'table' AND c.name = 'guild_id'",
    postgres="SELECT tablename FROM pg_tables JOIN information_schema.columns "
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


def tables(db: Connection) -> list[str]:
    """Each table that holds servers' records, in a database of any format."""
    return sorted(name for (name,) in db.execute(_WITH_A_SERVER) if name not in _BOOKKEEPING)


def erase_some(ledger: Ledger, start: str) -> str | None:
    """Erase some of a server's rows, few enough not to hold others up.

    It begins at the table `start`, if there is one of that name. It returns the table at which
    to go on, or None when no row is left.
    """
    keys = _keys()
    names = list(keys)
    for table in names[names.index(start) if start in names else 0 :]:
        key = keys[table]
        some = f"SELECT {key} FROM {table} WHERE guild_id = :guild LIMIT {_ROWS_AT_ONCE}"
        if ledger.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})").rowcount:
            return table
    # Its buttons are still in Discord.
    ledger.execute("DELETE FROM lost_ids WHERE guild_id = :guild")
    ledger.execute(
        "INSERT INTO lost_ids SELECT guild_id, name, 1, last FROM counters WHERE guild_id = :guild"
    )
    past_erasures.finish_all(ledger)
    return None


@cache
def _keys() -> dict[str, str]:
    """Each table's key. A table comes before those that it refers to, so no deletion cascades."""
    return {
        table.name: ", ".join(table.key)
        for table in reversed(schema.tables())
        if "guild_id" in table.columns and table.name not in _BOOKKEEPING
    }
