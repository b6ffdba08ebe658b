"""What the statements need of a connection, on either engine."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol, Self


class Row(Protocol):
    """A row, which is read by a column's place or name."""

    def __getitem__(self, column: int | str, /) -> Any: ...

    def __iter__(self) -> Iterator[Any]: ...

    def keys(self) -> list[str]: ...


class Cursor(Protocol):
    """The result of one statement."""

    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Connection(Protocol):
    """Runs statements, whose values are named as in `:guild`, inside one transaction."""

    def execute(self, sql: str, values: Mapping[str, Any] = ..., /) -> Cursor: ...


class ByEngine(str):
    """A statement that has no common form: it is SQLite's text, and carries PostgreSQL's."""

    postgres: str

    def __new__(cls, sqlite: str, /, *, postgres: str = "") -> Self:
        statement = super().__new__(cls, sqlite)
        statement.postgres = postgres
        return statement
