"""What a PostgreSQL database holds and has room for, found without changing anything."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import psycopg

from storage.admin import servers
from storage.engine.errors import DatabaseRefused
from storage.postgres import copying, migrations, restores
from storage.postgres.connecting import Server, connect, refusal, require_own_sessions, shown
from storage.postgres.transaction import Transaction
from storage.sqlite.health import Contents

CONNECTIONS = 10
"""The most that a process opens: its pools, its shards' claim, two workers and a look-up."""

# Each limit, less what others have taken of it. A running bot's own connections count as free.
_ROOM = """
WITH others AS (
    SELECT * FROM pg_stat_activity WHERE datname IS NOT NULL
        AND NOT (datname = current_database() AND application_name = 'rollwright')
)
SELECT 'max_connections', current_setting('max_connections')::int
    - current_setting('superuser_reserved_connections')::int - (SELECT count(*) FROM others)
UNION ALL SELECT 'the user''s CONNECTION LIMIT',
    rolconnlimit - (SELECT count(*) FROM others WHERE usename = rolname)
    FROM pg_roles WHERE rolname = session_user AND rolconnlimit >= 0
UNION ALL SELECT 'the database''s CONNECTION LIMIT',
    datconnlimit - (SELECT count(*) FROM others WHERE datid = d.oid)
    FROM pg_database d WHERE datname = current_database() AND datconnlimit >= 0
ORDER BY 2 LIMIT 1
"""


@dataclass(frozen=True)
class Findings:
    """A fit database. `contents` is None if it has no tables yet."""

    server_version: int
    contents: Contents | None = None
    is_outdated: bool = False
    was_restored: bool = False


def examine(url: str) -> Findings:
    with _looking(url) as server:
        version, major = _format(server, url), migrations.major_version(server)
        if not version:
            return Findings(major)
        copying.check_not_moved(server, shown(url))
        (counts,) = server.execute("SELECT count(*), count(DISTINCT guild_id) FROM characters")
        return Findings(
            major, Contents(version, *counts), version < _latest(), restores.was_restored(server)
        )


def free_connections(url: str) -> int:
    """How many connections are left for the bot. It refuses too few for one process."""
    with _looking(url) as server:
        ((limit, free),) = server.execute(_ROOM)
    if free < CONNECTIONS:
        raise DatabaseRefused(
            f"There is room for {max(free, 0)} connections to {shown(url)}, and each process of "
            f"the bot may need {CONNECTIONS}. Raise {limit}."
        )
    return int(free)


def has_records(url: str) -> bool:
    with _looking(url) as server:
        if not _format(server, url):
            return False
        with server.transaction(), server.pipeline() as pipeline:
            tables = servers.tables(Transaction(server, pipeline))
        return any(server.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall() for table in tables)


def schema_and_tables(url: str) -> tuple[str, list[str]]:
    """Our schema, and its tables of servers' records, whatever release made them."""
    with _looking(url) as server:
        migrations.holds_our_tables(server, shown(url))
        ((schema,),) = server.execute("SELECT coalesce(current_schema(), 'public')")
        with server.transaction(), server.pipeline() as pipeline:
            return schema, list(servers.tables(Transaction(server, pipeline)))


def has_erasure_record(url: str) -> bool:
    with _looking(url) as server:
        return restores.has_table(server, "erasures")


def _format(server: Server, url: str) -> int:
    migrations.require_fit(server, shown(url))
    return migrations.stored_version(server, shown(url), _latest())


def _latest() -> int:
    return migrations.scripts()[-1][0]


@contextmanager
def _looking(url: str) -> Iterator[Server]:
    try:
        require_own_sessions(url)
        with closing(connect(url)) as server:
            yield server
    except psycopg.Error as error:
        raise refusal(url, error) from None
