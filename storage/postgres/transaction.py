"""The statements of one transaction, with as few waits for the server as can be.

A change is sent without waiting for its outcome, unless its `rowcount` is read. A query that was
answered is not asked again until one of its tables is changed: a write holds its server's lock
and a read has a snapshot, so nobody else can have changed the answer.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from psycopg import Pipeline

from storage.engine.sql import ByEngine
from storage.postgres.connecting import NamedRow, Server

_MOST_REMEMBERED = 1_000
_MOST_ROWS_REMEMBERED = 200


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

    def __init__(self, server: Server, pipeline: Pipeline) -> None:
        self._server, self._pipeline = server, pipeline
        self._answers: dict[str, dict[tuple[Any, ...], list[NamedRow]]] = {}
        self._changed = False
        self.remembers = True
        """Off for a read of so much that its answers must not be held."""

    def save(self) -> None:
        """Set the point to which `undo` goes back."""
        # It is sent with the first change, since most refusals come before any.
        self._changed = False

    def undo(self) -> None:
        if self._changed:
            self.execute("ROLLBACK TO saved")

    def execute(self, sql: str, values: Mapping[str, Any] = MappingProxyType({}), /) -> Result:
        shape = _shape(sql)
        if shape.is_query:
            return Result(self._ask(sql, values))
        if not self._changed:
            self._server.execute("SAVEPOINT saved")
            self._changed = True
        self._answers = {
            query: answers
            for query, answers in self._answers.items()
            if shape.table and shape.table not in _shape(query).words
        }
        cursor = self._server.execute(translate(sql), values)

        def count() -> int:
            if shape.adds_one_row:
                return 1
            self._pipeline.sync()
            return cursor.rowcount

        return Result(cursor.fetchall() if "RETURNING" in shape.words else [], count)

    def _ask(self, sql: str, values: Mapping[str, Any]) -> list[NamedRow]:
        answers, key = self._answers.setdefault(sql, {}), tuple(values.items())
        if (rows := answers.get(key)) is None:
            rows = self._server.execute(translate(sql), values).fetchall()
            has_room = self.remembers and len(answers) < _MOST_REMEMBERED
            if has_room and len(rows) <= _MOST_ROWS_REMEMBERED:
                answers[key] = rows
        return rows


@dataclass(frozen=True)
class _Shape:
    words: frozenset[str]
    is_query: bool
    table: str | None
    """The only table that it changes. None if it may change any, as a DELETE's cascades do."""
    adds_one_row: bool


@lru_cache(1024)
def _shape(sql: str) -> _Shape:
    words = frozenset(re.findall(r"\w+", sql))
    changed = re.match(r"(?:INSERT INTO|UPDATE) (\w+)", sql)
    return _Shape(
        words,
        is_query=sql.startswith(("SELECT", "WITH")) and not words & {"INSERT", "UPDATE", "DELETE"},
        table=changed[1] if changed else None,
        adds_one_row=bool(re.fullmatch(r"INSERT INTO [^()]+(\([^()]+\) VALUES )?\([^()]+\)", sql)),
    )


@lru_cache(1024, typed=True)
def translate(sql: str) -> str:
    if isinstance(sql, ByEngine):
        sql = sql.postgres
    for phrase, ours in _REPHRASED.items():
        sql = re.sub(phrase, ours, sql)
    return _TEXT_OR_NAME.sub(lambda found: found[1] or f"%({found[2]})s", sql.replace("%", "%%"))
