"""The two ends of a copy, and what they hold, read without the code that copies."""

from pathlib import Path

import pytest

from tests.harness.postgres import needs_postgres
from tests.harness.records import records_at

KINDS = ["file", pytest.param("url", marks=needs_postgres)]


def tables_in(place):
    if isinstance(place, Path) and not place.exists():
        return []
    with records_at(place) as records:
        return list(records.columns)


def everything(place, tables):
    """The rows of those tables, less the note that counts a file's starts."""
    with records_at(place) as records:
        return {
            (table, frozenset(row.items()))
            for table, row in records.every_row()
            if table in tables and row.get("key") not in ("serial", "stamp")
        }
