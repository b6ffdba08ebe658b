"""Reading a PostgreSQL URL as it was pasted, and making sure that it is meant for the bot.

libpq would take the end of a password with an @ or / in it for the host, and then show it in an
error. So the password is found and encoded here, and libpq reads the rest.
"""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from bot.host.mistakes import HostMistake
from bot.host.settings.env_file import unquoted
from storage import locations
from storage.engine.errors import DatabaseMoved
from storage.sqlite import copying, health

HOW_TO_STAY_ON_SQLITE = "To use SQLite instead, set IGNORE_DATABASE_URL=yes."
_FORM = "postgresql://USER:PASSWORD@HOST:5432/DATABASE"
# What Prisma, JDBC and asyncpg call them, and what only concerns their own pools.
_OTHER_NAMES = {"ssl": "sslmode", "currentSchema": "schema", "ApplicationName": "application_name"}
_IGNORED = ("connection_limit", "pool_timeout", "statement_cache_size", "supa", "pgbouncer")

_LEAD_IN = re.compile(r"^(?:(?:export\s+)?\w+\s*=\s*|psql\s+(?:-d\s+)?)", re.IGNORECASE)
_SCHEME = re.compile(r"(?:jdbc:)?([a-z][a-z0-9]*)(?:\+\w+)?://", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"\$\{.*\}|\{\{.*\}\}|\$\([A-Z_]+\)"
    r"|(?:^|[:/@=])(?:\$[A-Z_]{2,}|%[A-Z_]{3,}%|[<\[{][A-Za-z_ -]+[>\]}]|\*{3,})(?=$|[:/@?&])"
)


class _Unreadable(Exception):
    """What is wrong with a URL, and the next step. It quotes nothing that may be a password."""


def read_database_url(text: str, name: str = "DATABASE_URL") -> str:
    """The URL as libpq takes it, or a `HostMistake` that calls it `name`."""
    try:
        return _rewritten(unquoted(_LEAD_IN.sub("", unquoted(text))))
    except _Unreadable as fault:
        raise HostMistake(f"{name} {fault}") from None


def require_no_data_left_behind(path: Path, url: str | None) -> None:
    """Refuse to begin afresh on PostgreSQL while the file holds data, or moved it elsewhere."""
    if not url or not (path.is_file() or copying.moved_to(path)):
        return
    name = locations.shown(url)
    from storage.postgres import health as postgres

    if postgres.has_records(url):
        return
    if target := copying.moved_to(path):
        _, tables = postgres.schema_and_tables(url)
        if target == name and tables:
            # It is the copy, and all in it has been erased.
            return
        advice = f". {DatabaseMoved(str(path), target)}"
    elif health.has_records(path):
        advice = (
            f", while {path} has. To move the data there, run "
            f"`rollwright copy DATABASE_PATH DATABASE_URL`. {HOW_TO_STAY_ON_SQLITE}"
        )
    else:
        return
    raise HostMistake(
        f"DATABASE_URL names {name}, which has no data{advice} "
        "To begin afresh, set DATABASE_PATH to a new name."
    )


def _rewritten(text: str) -> str:
    rest = _after_scheme(text)
    # A password may hold anything, so it ends at the last @ before the options.
    options_at = (one.start() for one in re.finditer(r"[?&](\w+)=", rest) if _is_option(one[1]))
    at = rest.rfind("@", 0, next(options_at, len(rest)))
    user, _, password = rest[: max(at, 0)].partition(":")
    address, _, query = rest[at + 1 :].partition("?")
    options = _options(query)
    user = options.pop("user", _encoded(user))
    password = options.pop("password", _encoded(password))
    login = f"{user}:{password}@" if password else f"{user}@" if user else ""
    query = "&".join(f"{key}={value}" for key, value in options.items())
    url = f"postgresql://{login}{quote(address.rstrip('/'), safe='%:/,[]')}?{query}".rstrip("?")
    parts = locations.url_parts(url)
    ports = filter(None, (parts or {}).get("port", "").split(","))
    # libpq takes any text for a name or a port, such as a password that was cut short.
    if (
        not parts
        or "://" in rest[: max(at, 0)]
        or re.search(r"[\s#\"';&]|/.*/.", address)
        or not all(re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16 for port in ports)
    ):
        raise _Unreadable(
            f"has a host, port or database that cannot be read. Copy all of it again, as {_FORM}. "
            "In a password, write a space as %20 and & as %26."
        )
    return url


def _is_option(key: str) -> bool:
    return key.isidentifier() and locations.url_parts(f"postgresql://?{key}=") is not None


def _after_scheme(text: str) -> str:
    scheme = _SCHEME.match(text)
    kind = scheme[1].lower() if scheme else ""
    if kind in ("sqlite", "sqlite3") or text.startswith("file:"):
        raise _Unreadable("is for PostgreSQL only. Name a SQLite file by its path alone.")
    if kind not in ("", "postgres", "postgresql"):
        raise _Unreadable(f"is a {kind} URL, and only PostgreSQL's are read: {_FORM}.")
    if _PLACEHOLDER.search(text):
        raise _Unreadable(
            "has a placeholder or variable that was not filled in. Write the real value in its "
            "place. If the password does look like one, write its $ as %24, and so on."
        )
    if not scheme:
        raise _Unreadable(f"is not a URL. Write it as {_FORM}.")
    if not text.isprintable():
        raise _Unreadable("has a line break or a garbled character. Copy it again, on one line.")
    return text[scheme.end() :]


def _options(query: str) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in filter(None, query.split("&")):
        key, equals, value = pair.partition("=")
        key = _OTHER_NAMES.get(key, key)
        if key in _IGNORED:
            continue
        if not equals or not (key == "schema" or _is_option(key)):
            if "password" in query.lower() or not re.fullmatch(r"\w+=[^@]*", pair):
                raise _Unreadable(
                    "has something after its ? that is no option of PostgreSQL's. "
                    "Remove it, or if it is part of a password, write & as %26."
                )
            raise _Unreadable(f"has the option {key}, which PostgreSQL does not know. Remove it.")
        if key == "sslmode":
            value = {"true": "require", "false": "disable"}.get(value, value)
        options[key] = _encoded(value)
    if (schema := options.pop("schema", "public")) != "public":
        search_path = quote(f' -csearch_path="{unquote(schema)}"', safe="")
        options["options"] = (options.get("options", "") + search_path).removeprefix("%20")
    return options


def _encoded(part: str) -> str:
    """A part in percent-encoding. It is taken to be so already, if every % in it bears that out."""
    plain = unquote(part, errors="surrogateescape")
    was_encoded = plain.isprintable() and not re.search("%(?![0-9a-fA-F]{2})", part)
    return quote(plain if was_encoded else part, safe="")
