"""Connecting to PostgreSQL, so that values go in and rows come out as they do with SQLite."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import psycopg
from psycopg.adapt import AdaptersMap, Buffer, Dumper
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import PGconn, Ping
from psycopg.types.numeric import Int8Dumper, IntLoader

from storage.errors import DatabaseAway, DatabaseRefused

# The URL's own settings win over these. Without the timeouts, a server that drops off the
# network is waited for during a quarter of an hour.
_DEFAULTS = {
    "application_name": "rollwright",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "5000",
}
_FULL = "too many (clients|connections)|connection slots"

# A failure to connect has no code, only words.
_ADVICE = {
    "no password supplied": "Put it in the URL, as in USER:PASSWORD@HOST.",
    "password|role .* does not exist": (
        "Check the user and password in the URL. Write a % that is part of either as %25."
    ),
    "database .* does not exist": "Check its name in the URL, or create it with CREATE DATABASE.",
    _FULL: "Raise max_connections, or the user's CONNECTION LIMIT.",
    "pg_hba": "Let this machine in, in pg_hba.conf or your provider's list of addresses.",
    "(?i)ssl|certificate": "Check sslmode and the other SSL options in the URL.",
    "permission denied|must be owner": "Connect as the database's owner.",
}
_ELSE = "Check the host and port in the URL, that the server is running, and its log."


class NamedRow:
    """A row that is read by a column's place or name, like `sqlite3.Row`."""

    __slots__ = ("_places", "_values")

    def __init__(self, places: dict[str, int], values: Sequence[Any]) -> None:
        self._places, self._values = places, values

    def __getitem__(self, column: int | str) -> Any:
        return self._values[self._places[column] if isinstance(column, str) else column]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def keys(self) -> list[str]:
        return list(self._places)


Server = psycopg.Connection[NamedRow]
"""A connection as psycopg has it. Each statement commits itself, unless one says BEGIN."""


def connect(url: str) -> Server:
    settings = _settings(url)
    return psycopg.connect(
        autocommit=True, prepare_threshold=1, row_factory=_named, context=_ADAPTERS, **settings
    )


def is_away(url: str, error: psycopg.Error) -> bool:
    """Whether an error in opening the database may pass, unlike a wrong password or name."""
    if not isinstance(error, psycopg.OperationalError):
        return False
    if isinstance(error, psycopg.errors.ConnectionTimeout):
        return True
    # A failed connection has no error code. A ping tells whether the server takes any.
    if PGconn.ping(make_conninfo(**_settings(url)).encode()) in (Ping.REJECT, Ping.NO_RESPONSE):
        return True
    try:
        # It may have come back only now.
        connect(url).close()
    except psycopg.Error as again:
        return bool(re.search(_FULL, str(again)))
    return True


def shown(url: str) -> str:
    """The database's name for a message or the log: never its password."""
    settings = _settings(url)
    name = settings.get("dbname") or settings.get("user") or "postgres"
    return f'the PostgreSQL database "{name}" at {settings.get("host") or "localhost"}'


def without_password(url: str) -> str:
    """The URL for a command that is shown, given one in which every part is percent-encoded."""
    url = re.sub(r"(?<=://)([^:@/]*):[^@/]*@", r"\1@", url)
    return re.sub(r"(?<=[?&])(ssl)?password=[^&]*&?", "", url).rstrip("?&")


def refusal(url: str, error: psycopg.Error) -> DatabaseRefused:
    """Why the database could not be used, with the next step."""
    said = cause(error).rpartition("failed: ")[2].removeprefix("FATAL:").strip()
    advice = next((step for sign, step in _ADVICE.items() if re.search(sign, said)), _ELSE)
    if is_away(url, error):
        return DatabaseAway(
            f"DATABASE_URL names {shown(url)}, which cannot be reached ({said}). {advice}"
        )
    return DatabaseRefused(f"Could not use {shown(url)} ({said}). {advice}")


def cause(error: psycopg.Error) -> str:
    """The error in one line. Its details are left out, as they can quote a row."""
    return str(error).strip().split("\n")[0]


def _settings(url: str) -> dict[str, Any]:
    try:
        return _DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
    except (psycopg.Error, UnicodeError):
        # libpq's own words quote the URL, password and all.
        raise DatabaseRefused(
            "PostgreSQL's URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST/DATABASE,"
            " with each part percent-encoded, and only options that PostgreSQL knows."
        ) from None


def _named(cursor: psycopg.Cursor[Any]) -> Callable[[Sequence[Any]], NamedRow]:
    result = cursor.pgresult
    names = tuple(map(result.fname, range(result.nfields))) if result else ()
    return partial(NamedRow, _places(names))


@lru_cache(512)
def _places(names: tuple[bytes, ...]) -> dict[str, int]:
    # Of two columns with one name, SQLite gives the first.
    return {name.decode(): names.index(name) for name in names}


class _Truth(Dumper):
    """1 or 0 with no type, which fits a BOOLEAN and a BIGINT alike."""

    def dump(self, obj: bool) -> Buffer:
        return b"1" if obj else b"0"


class _Text(Dumper):
    """Text with no type. PostgreSQL cannot store NUL, so the replacement character stands in."""

    def dump(self, obj: str) -> Buffer:
        return obj.replace("\0", "\ufffd").encode()


_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_dumper(bool, _Truth)
_ADAPTERS.register_dumper(int, Int8Dumper)
_ADAPTERS.register_dumper(str, _Text)
# The type of a sum.
_ADAPTERS.register_loader("numeric", IntLoader)
