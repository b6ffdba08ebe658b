"""The tables that both engines have, read from the migrations so that none is forgotten."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from storage.sqlite import migrations

Rows = list[tuple[Any, ...]]
"""Some rows of a `Table`, in the order of its columns, with truth as 1 or 0."""


@dataclass(frozen=True)
class Table:
    """A table's name and columns. `key` is the columns that tell its rows apart."""

    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]


def tables() -> list[Table]:
    """Every table of the latest format, each after those that it refers to."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrations.migrate(db, migrations.scripts())
        names = _listed(db, "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
        referred = 'SELECT "table" FROM pragma_foreign_key_list(?)'
        order = TopologicalSorter({name: _listed(db, referred, name) for name in names})
        return [_table(db, name) for name in order.static_order()]


def _table(db: sqlite3.Connection, name: str) -> Table:
    columns = _listed(db, "SELECT name FROM pragma_table_info(?) ORDER BY cid", name)
    primary = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    unique = (
        "SELECT c.name FROM pragma_index_list(?) i, pragma_index_info(i.name) c "
        "WHERE i.origin = 'u' ORDER BY i.seq, c.seqno"
    )
    return Table(name, columns, _listed(db, primary, name) or _listed(db, unique, name) or columns)


def _listed(db: sqlite3.Connection, sql: str, *values: str) -> tuple[str, ...]:
    return tuple(name for (name,) in db.execute(sql, values))
