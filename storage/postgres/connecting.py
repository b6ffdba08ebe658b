"""Connecting to PostgreSQL: the TLS required, advice on failure, and rows like SQLite's."""

import os
import re
import secrets
import ssl
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from ipaddress import ip_address
from itertools import zip_longest
from typing import Any

import certifi
import psycopg
from psycopg.adapt import AdaptersMap, Buffer, Dumper
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import PGconn, Ping
from psycopg.types.numeric import Int8Dumper, IntLoader

from storage.engine.errors import DatabaseAway, DatabaseRefused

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
# How PgBouncer says that it is full, or that the server behind it is down.
_POOLER_WAITS = "(wait|login)_timeout|no more connections|login has been failing|cannot connect to"
_MAY_LOCK = "SELECT 1 WHERE pg_try_advisory_xact_lock(%s)"

# A failure to connect has no code, only words.
_ADVICE = {
    "no password supplied": "Put it in the URL, as in USER:PASSWORD@HOST.",
    "password|role .* does not exist": (
        "Check the user and password in the URL. Write a % that is part of either as %25."
    ),
    "database .* does not exist": "Check its name in the URL, or create it with CREATE DATABASE.",
    _FULL: "Raise max_connections, or the user's CONNECTION LIMIT.",
    "SSL was required": (
        "Turn TLS on at the server. Or, if you trust the network to it, end the URL with "
        "?sslmode=disable (&sslmode=disable if it has a ?), in place of any other sslmode."
    ),
    "does not match host name": "Put the host name that the certificate has in the URL.",
    "certificate": (
        "In the URL, set sslrootcert to your provider's certificate file, or to system if a public "
        "authority signed it. Check any sslcert and sslkey too."
    ),
    "startup parameter": (
        "Behind a pooler, take schema and options out of the URL, and run: "
        "ALTER ROLE name SET search_path = schema"
    ),
    "pg_hba": "Let this machine in, in pg_hba.conf or your provider's list of addresses.",
    "(?i)ssl": "Check sslmode and the other SSL options in the URL.",
    "permission denied|must be owner": "Connect as the database's owner.",
}
_ELSE = "Check the host and port in the URL, that the server is running, and its log."


_OPTIONAL = ("disable", "allow", "prefer")
# A server that hangs up, as in "SSL SYSCALL error", may only be restarting.
_MISMATCH = re.compile(
    "certificate|private key|SSL error: (?!unexpected eof)|SSL was required|response to SSL"
    "|encryption required"
)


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


PgConnection = psycopg.Connection[NamedRow]
"""A connection as psycopg has it. Each statement commits itself, unless one says BEGIN."""


def connect(url: str) -> PgConnection:
    settings = _settings(url)
    offer_system_certificates(url)
    return psycopg.connect(
        autocommit=True, prepare_threshold=1, row_factory=_named, context=_ADAPTERS, **settings
    )


def require_own_sessions(url: str) -> None:
    """Refuse a pooler that shares sessions, by whether a lock stays with the one that took it."""
    key = (new_key(),)
    with closing(connect(url)) as holder, closing(connect(url)) as other:
        holder.execute("SELECT pg_advisory_lock(%s)", key, prepare=False)
        # A pooler lends either the session last used, or each in turn: this order shows both.
        is_own = all(
            bool(pg.execute(_MAY_LOCK, key, prepare=False).fetchall()) == (pg is holder)
            for pg in (other, holder, holder) * 3
        )
        holder.execute("SELECT pg_advisory_unlock(%s)", key, prepare=False)
    if not is_own:
        raise DatabaseRefused(
            f"Rollwright cannot use {shown(url)}: it is behind a pooler in transaction mode, which "
            "cannot hold the bot's locks. Copy your provider's direct or session URL instead."
        )


def new_key() -> int:
    """A number to lock that nobody else has. It is below zero, so never the lock of a server."""
    return -1 - secrets.randbits(62)


def is_away(url: str, error: psycopg.Error) -> bool:
    """Whether an error in opening the database may pass, unlike a wrong password or name."""
    if not isinstance(error, psycopg.OperationalError) or mismatch(error):
        return False
    if isinstance(error, psycopg.errors.ConnectionTimeout):
        return True
    # A failed connection has no error code. A ping tells whether the server takes any.
    settings = _settings(url)
    # A server that does not take this hangs up, and would pass for one that is down.
    settings.pop("sslnegotiation", None)
    if PGconn.ping(make_conninfo(**settings).encode()) in (Ping.REJECT, Ping.NO_RESPONSE):
        return True
    try:
        # It may have come back only now.
        connect(url).close()
    except psycopg.Error as again:
        return bool(re.search(f"{_FULL}|{_POOLER_WAITS}", str(again)))
    return True


def shown(url: str) -> str:
    """The database's name for a message or the log: never its password."""
    settings = _settings(url)
    name = settings.get("dbname") or settings.get("user") or "postgres"
    return f'the PostgreSQL database "{name}" at {settings.get("host") or "localhost"}'


def for_tools(url: str) -> str:
    """The URL for a command that is shown: with our need for TLS, and without its password.

    Every part of the one given is percent-encoded.
    """
    if mode := required_mode(url):
        url += f"{'&' if '?' in url else '?'}sslmode={mode}"
    url = re.sub(r"(?<=://)([^:@/]*):[^@/]*@", r"\1@", url)
    return re.sub(r"(?<=[?&])(ssl)?password=[^&]*&?", "", url).rstrip("?&")


def refusal(url: str, error: psycopg.Error) -> DatabaseRefused:
    """Why the database could not be used, with the next step."""
    line = mismatch(error) or cause(error)
    said = line.rpartition("failed: ")[2].removeprefix("FATAL:").strip()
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
        given = conninfo_to_dict(url, sslmode=required_mode(url), client_encoding="UTF8")
        return _DEFAULTS | given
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


def required_mode(url: str) -> str | None:
    """The `sslmode` to add to a URL that has none and may lead to another machine."""
    if "sslmode" in conninfo_to_dict(url):
        return None
    options = _in_effect(url)
    places = zip_longest(options["hostaddr"].split(","), options["host"].split(","), fillvalue="")
    if all(_is_local(address or host) for address, host in places):
        return None
    # PGSSLMODE may be meant for another program, so it can only ask for more.
    return "require" if options["sslmode"] in _OPTIONAL else options["sslmode"]


def offer_system_certificates(url: str) -> None:
    """For `sslrootcert=system`: the OpenSSL in psycopg's binary build has none of its own."""
    if _in_effect(url)["sslrootcert"] == "system":
        found = ssl.get_default_verify_paths().cafile
        os.environ.setdefault("SSL_CERT_FILE", found or certifi.where())


def mismatch(error: Exception) -> str | None:
    """The line of an error that says why TLS cannot work. Each address that was tried has one."""
    lines = str(error).splitlines()
    # What is in quotes is a name, which may hold any word.
    return next((one for one in lines if _MISMATCH.search(re.sub("\".*?\"|'.*?'", "", one))), None)


def _in_effect(url: str) -> dict[str, str]:
    """libpq's options, with what it takes from the PG* variables and a service file."""
    # It tells them only of a connection. A value that it refuses stops this one before it begins.
    unmade = PGconn.connect_start(make_conninfo(url, target_session_attrs="none").encode())
    return {one.keyword.decode(): os.fsdecode(one.val or b"") for one in unmade.info}


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        # With no host or with a folder, it is a socket.
        return host.lower() in ("", "localhost") or host.startswith(("/", "@"))
