"""The statements of one transaction, as psycopg takes them.

A change is sent without waiting for its outcome, unless its rows or its `rowcount` are read.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from psycopg import Pipeline

from storage.engine.sql import ByEngine
from storage.postgres.connecting import NamedRow, PgConnection

_ADDS_ONE_ROW = re.compile(r"INSERT INTO [^()]+(\([^()]+\) VALUES )?\([^()]+\)")
_TEXT_OR_NAME = re.compile(r"('[^']*')|(?<!:):(\w+)")

# The few phrases that have no common form. All else is written as both engines take it.
_REPHRASED = {
    r"IN \(SELECT value FROM json_each\((:\w+)\)\)": (
        r"= ANY (ARRAY(SELECT json_array_elements_text(\1)::bigint))"
    ),
    r" INDEXED BY \w+": "",
}


class Result:
    """A statement's rows, and how many it changed."""

    def __init__(self, rows: list[NamedRow], count: Callable[[], int] = lambda: -1) -> None:
        self._rows, self._count = iter(rows), count

    @property
    def rowcount(self) -> int:
        return self._count()

    def fetchone(self) -> NamedRow | None:
        return next(self._rows, None)

    def fetchall(self) -> list[NamedRow]:
        return list(self._rows)

    def __iter__(self) -> Iterator[NamedRow]:
        return self._rows


class Transaction:
    """A `storage.engine.sql.Connection` over a connection in pipeline mode."""

    def __init__(self, pg: PgConnection, pipeline: Pipeline) -> None:
        self._pg, self._pipeline = pg, pipeline
        self._changed = False

    def save(self) -> None:
        """Set the point to which `undo` goes back."""
        # It is sent with the first change, since most refusals come before any.
        self._changed = False

    def undo(self) -> None:
        if self._changed:
            self.execute("ROLLBACK TO saved")

    def execute(self, sql: str, values: Mapping[str, Any] = MappingProxyType({}), /) -> Result:
        if sql.startswith(("SELECT", "WITH")):
            return Result(self._pg.execute(translate(sql), values).fetchall())
        if not self._changed:
            self._pg.execute("SAVEPOINT saved")
            self._changed = True
        cursor = self._pg.execute(translate(sql), values)

        def count() -> int:
            if _ADDS_ONE_ROW.fullmatch(sql):
                return 1
            self._pipeline.sync()
            return cursor.rowcount

        return Result(cursor.fetchall() if " RETURNING " in sql else [], count)


@contextmanager
def common_form(pg: PgConnection) -> Iterator[Transaction]:
    """A connection for code that both engines share, inside the caller's transaction."""
    with pg.pipeline() as pipeline:
        yield Transaction(pg, pipeline)


@lru_cache(1024, typed=True)
def translate(sql: str) -> str:
    if isinstance(sql, ByEngine):
        sql = sql.postgres
    for phrase, ours in _REPHRASED.items():
        sql = re.sub(phrase, ours, sql)
    return _TEXT_OR_NAME.sub(lambda found: found[1] or f"%({found[2]})s", sql.replace("%", "%%"))
