"""How much one server has stored."""

from dataclasses import dataclass

from storage.admin import servers
from storage.engine.ledger import Ledger
from storage.engine.sql import ByEngine, Connection

HISTORY_TABLES = ("rolls", "events")

_COLUMNS = ByEngine(
    "SELECT name, type = 'INTEGER' FROM pragma_table_info(:table)",
    postgres="SELECT column_name, data_type IN ('bigint', 'boolean') "
    "FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = :table",
)


@dataclass(frozen=True, slots=True)
class Usage:
    """An amount of records: characters, entries of history, and the size of all in bytes."""

    characters: int = 0
    history: int = 0
    size: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.characters + other.characters, self.history + other.history, self.size + other.size
        )


def queries(db: Connection) -> dict[str, str]:
    """For each table of servers' rows, the query that counts them and their size.

    They come from the schema, so a table that is added later counts too. A letter is taken for
    a byte, and a number for eight.
    """
    found = {}
    for table in servers.tables(db):
        size = " + ".join(
            "8" if is_number else f'coalesce(length("{name}"), 0)'
            for name, is_number in db.execute(_COLUMNS, {"table": table})
        )
        found[table] = (
            f"SELECT count(*), coalesce(sum({size}), 0) FROM {table} WHERE guild_id = :guild"
        )
    return found


def measure(ledger: Ledger, by_table: dict[str, str]) -> Usage:
    """Count all of the server's records. It reads every row: run it as a long read."""
    total = Usage()
    for table, sql in by_table.items():
        rows, size = ledger.execute(sql).fetchone()
        total += Usage(rows * (table == "characters"), rows * (table in HISTORY_TABLES), size)
    return total
