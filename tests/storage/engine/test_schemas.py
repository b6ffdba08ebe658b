"""SQLite and PostgreSQL have the same tables."""

import re
import sqlite3
from contextlib import closing

import pytest

from storage.postgres import migrations as postgres_migrations
from storage.postgres.connecting import connect
from storage.sqlite import migrations
from tests.harness.postgres import needs_postgres, new_database

ONLY_IN_POSTGRES = ["rollwright_format", "receipts"]
TYPES = {"bigint": "INTEGER", "boolean": "INTEGER", "text": "TEXT", "bytea": "BLOB"}
DEFAULTS = {"false": "0", "true": "1"}


@pytest.fixture(scope="module")
def file():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrations.migrate(db, migrations.scripts())
        yield db


@pytest.fixture(scope="module")
def server():
    with new_database() as url, connect(url) as server:
        server.execute(f"DROP TABLE {', '.join(ONLY_IN_POSTGRES)}")
        yield server


def test_both_engines_reach_the_same_format_and_skip_none():
    formats = sorted({number for number, _ in postgres_migrations.scripts()})
    assert formats == list(range(formats[0], len(migrations.scripts()) + 1))


@needs_postgres
def test_columns_have_the_same_order_types_defaults_and_nulls(file, server):
    in_file = file.execute(
        'SELECT m.name, cid + 1, c.name, c.type, "notnull" OR pk, dflt_value, '
        "c.name = 'id' AND m.sql LIKE '% id INTEGER PRIMARY KEY%' "
        "FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
    )
    on_server = server.execute(
        "SELECT table_name, rank() OVER (PARTITION BY table_name ORDER BY ordinal_position), "
        "column_name, data_type, is_nullable = 'NO', replace(column_default, '::text', ''), "
        "identity_generation IS NOT DISTINCT FROM 'BY DEFAULT' "
        "FROM information_schema.columns WHERE table_schema = current_schema()"
    )
    assert set(in_file) == {
        (table, place, name, TYPES[kind], required, DEFAULTS.get(default, default), numbered)
        for table, place, name, kind, required, default, numbered in on_server
    }


@needs_postgres
def test_all_text_is_ordered_by_its_bytes(server):
    collations = server.execute(
        "SELECT collation_name FROM information_schema.columns "
        "WHERE table_schema = current_schema() AND data_type = 'text'"
    )
    assert {name for (name,) in collations} == {"C"}


@needs_postgres
def test_keys_and_their_cascades_are_the_same(file, server):
    in_file = set()
    for table, sql in file.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"):
        written = re.findall(r"(?:UNIQUE|PRIMARY KEY) \(.*?\)|FOREIGN KEY .*\w", sql)
        written += [f"PRIMARY KEY ({name})" for name in re.findall(r"(\w+) \w+ PRIMARY KEY", sql)]
        in_file |= {(table, key) for key in written}
    on_server = server.execute(
        "SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint "
        "WHERE connamespace = current_schema()::regnamespace AND contype <> 'n'"
    )
    assert in_file == {(table, re.sub(r"\b\(", " (", key)) for table, key in on_server}


@needs_postgres
def test_indexes_are_the_same_but_for_the_key_that_sqlite_adds(file, server):
    in_file = dict(
        file.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL")
    )
    on_server = dict(
        server.execute(
            "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = current_schema() "
            "AND indexname NOT IN (SELECT conname FROM pg_constraint)"
        ).fetchall()
    )
    assert in_file.keys() == on_server.keys()
    for name, sql in in_file.items():
        parts = file.execute("SELECT coalesce(name, 'id'), key FROM pragma_index_xinfo(?)", [name])
        added = [column for column, declared in parts if not declared]
        head, columns, condition = index_words(sql)
        allowed = [(head, columns + added[:n], condition) for n in range(len(added) + 1)]
        assert index_words(on_server[name]) in allowed


def index_words(sql):
    """The words before an index's columns, those columns, and the words of its condition."""
    bare = re.sub(r"(?<= ON )\w+\.|USING btree|::text", "", sql)
    return tuple(re.findall(r"\w+|[<>=]+", part) for part in re.split("[()]", bare, maxsplit=2))
