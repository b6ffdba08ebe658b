"""The two ends of a copy, and what they hold, read without the code that copies."""

import sqlite3
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.harness.postgres import needs_postgres, new_database

URL = pytest.param("url", marks=needs_postgres)
KINDS = ["file", URL]


def run(place, sql):
    if isinstance(place, Path):
        with closing(sqlite3.connect(place)) as db, db:
            return db.execute(sql).fetchall()
    with psycopg.connect(place) as server:
        cursor = server.execute(sql)
        return cursor.fetchall() if cursor.description else []


def tables_in(place):
    if isinstance(place, Path):
        sql = "SELECT name FROM sqlite_master WHERE type = 'table'"
        return [name for (name,) in run(place, sql)] if place.exists() else []
    return [n for (n,) in run(place, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]


def everything(place, tables):
    """Each table's rows by column, less the note that counts a file's starts."""
    with closing(
        sqlite3.connect(place) if isinstance(place, Path) else psycopg.connect(place)
    ) as db:
        found = {}
        for table in tables:
            cursor = db.execute(f"SELECT * FROM {table}")
            names = [column[0] for column in cursor.description]
            found[table] = {frozenset(zip(names, row, strict=True)) for row in cursor}
        found["host_notes"] = {row for row in found["host_notes"] if ("key", "serial") not in row}
        return found
