"""What a PostgreSQL database holds and has room for, found without changing anything."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import psycopg

from storage.admin import servers
from storage.engine.errors import DatabaseRefused
from storage.postgres import copying, migrations, restores
from storage.postgres.connecting import PgConnection, connect, refusal, require_own_sessions, shown
from storage.postgres.transaction import common_form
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
    with _looking(url) as pg:
        version, major = _format(pg, url), migrations.major_version(pg)
        if not version:
            return Findings(major)
        copying.check_not_moved(pg, shown(url))
        (counts,) = pg.execute("SELECT count(*), count(DISTINCT guild_id) FROM characters")
        return Findings(
            major, Contents(version, *counts), version < _latest(), restores.was_restored(pg)
        )


def free_connections(url: str) -> int:
    """How many connections are left for the bot. It refuses too few for one process."""
    with _looking(url) as pg:
        ((limit, free),) = pg.execute(_ROOM)
    if free < CONNECTIONS:
        raise DatabaseRefused(
            f"There is room for {max(free, 0)} connections to {shown(url)}, and each process of "
            f"the bot may need {CONNECTIONS}. Raise {limit}."
        )
    return int(free)


def has_records(url: str) -> bool:
    with _looking(url) as pg:
        if not _format(pg, url):
            return False
        with pg.transaction(), common_form(pg) as db:
            return bool(servers.with_records(db))


def schema_and_tables(url: str) -> tuple[str, list[str]]:
    """Our schema, and its tables of servers' records, whatever release made them."""
    with _looking(url) as pg:
        migrations.holds_our_tables(pg, shown(url))
        ((schema,),) = pg.execute("SELECT coalesce(current_schema(), 'public')")
        with pg.transaction(), common_form(pg) as db:
            return schema, list(servers.tables(db))


def has_erasure_record(url: str) -> bool:
    with _looking(url) as pg:
        return restores.has_table(pg, "erasures")


def _format(pg: PgConnection, url: str) -> int:
    migrations.require_fit(pg, shown(url))
    return migrations.stored_version(pg, shown(url), _latest())


def _latest() -> int:
    return migrations.scripts()[-1][0]


@contextmanager
def _looking(url: str) -> Iterator[PgConnection]:
    try:
        require_own_sessions(url)
        with closing(connect(url)) as pg:
            yield pg
    except psycopg.Error as error:
        raise refusal(url, error) from None
