"""A test's own way into a database, on either engine, whatever its tables are."""

import sqlite3
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

from storage.postgres.connecting import connect
from storage.postgres.transaction import translate


def records_at(location):
    """A connection that is held for a `with` block. Each statement commits itself."""
    return closing((_SqliteRecords if isinstance(location, Path) else _PostgresRecords)(location))


def query(location, sql, **values):
    """Run one statement, whose values are named as in `:guild`, and return its rows."""
    with records_at(location) as records:
        return records.query(sql, **values)


def naming(location, *marks):
    """Each (server, table, column) in which any of the marks stands, such as an id or a name."""
    with records_at(location) as records:
        return {
            (row.get("guild_id"), table, column)
            for table, row in records.every_row()
            for column, value in row.items()
            if any(str(mark) in str(value) for mark in marks)
        }


class _Records:
    def close(self):
        self._db.close()

    def query(self, sql, **values):
        cursor = self._execute(sql, values)
        return [tuple(row) for row in cursor] if cursor.description else []

    @cached_property
    def columns(self):
        """Each table's columns, with the tables in the order in which they were made."""
        return {
            table: [one[0] for one in self._execute(f"SELECT * FROM {table}", {}).description]
            for (table,) in self.query(self._TABLES)
        }

    def every_row(self):
        for table, columns in self.columns.items():
            for row in self.query(f"SELECT * FROM {table}"):
                yield table, dict(zip(columns, row, strict=True))


class _SqliteRecords(_Records):
    _TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"

    def __init__(self, path):
        self._db = sqlite3.connect(path, isolation_level=None)
        self._db.execute("PRAGMA foreign_keys = ON")
        self._execute = self._db.execute

    @contextmanager
    def snapshot(self):
        """Gives a function that puts every row back as it is now."""
        with closing(sqlite3.connect(":memory:")) as saved:
            self._db.backup(saved)
            yield lambda: saved.backup(self._db)

    def lock(self, guild_id):
        """Hold the server's write lock until the connection closes. Fails if it is not free."""
        self.query("BEGIN IMMEDIATE")


class _PostgresRecords(_Records):
    _TABLES = "SELECT relname FROM pg_stat_user_tables WHERE schemaname = 'public' ORDER BY relid"

    def __init__(self, url):
        self._db = connect(url)
        self._db.execute("SET lock_timeout = '5s'")

    def _execute(self, sql, values):
        return self._db.execute(translate(sql), values)

    @contextmanager
    def snapshot(self):
        self._for_each_table("CREATE TEMPORARY TABLE saved_{0} AS TABLE {0};")
        yield lambda: self._for_each_table("DELETE FROM {0}; INSERT INTO {0} TABLE saved_{0};")
        self._for_each_table("DROP TABLE saved_{0};")

    def lock(self, guild_id):
        self.query("SELECT pg_advisory_lock(:guild)", guild=guild_id)

    def _for_each_table(self, sql):
        self._db.execute("".join(map(sql.format, self.columns)), prepare=False)
