"""Whether a PostgreSQL database can hold our tables, and the scripts that create and upgrade them.

The formats are SQLite's: a script in `storage/sqlite/migrations` needs one of the same number here.
"""

from collections.abc import Sequence
from importlib.resources import files

from storage.engine.errors import DatabaseRefused, FormatChanged
from storage.postgres.connecting import PgConnection

Step = tuple[int, str]
"""A format, and a script that leads to it."""

# A pair of numbers, which can never be taken for a server's lock.
PREPARING = f"{int.from_bytes(b'Roll')}, 0"
_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
_OR_SQLITE = "Name an empty database. To use SQLite instead, set IGNORE_DATABASE_URL=yes."


OLDEST_SERVER = 14

_FACTS = """
SELECT current_setting('server_encoding') AS encoding,
    pg_is_in_recovery() AS is_standby,
    current_setting('transaction_read_only') = 'on' AS is_read_only,
    quote_ident(current_user) AS role,
    quote_ident(current_database()) AS database,
    quote_ident(current_schema()) AS schema,
    has_schema_privilege(current_schema(), 'CREATE') AS may_create
"""
_NOT_OWNED = """
SELECT DISTINCT quote_ident(tableowner) FROM pg_tables
WHERE schemaname = current_schema() AND tablename = 'rollwright_format'
    AND NOT pg_has_role(tableowner, 'USAGE')
"""


def scripts() -> list[Step]:
    found = sorted((f for f in files(__name__).iterdir() if f.name.endswith(".sql")), key=str)
    return [(int(script.name[:4]), script.read_text(encoding="utf-8")) for script in found]


def holds_our_tables(pg: PgConnection, name: str, advice: str = _OR_SQLITE) -> bool:
    """False if the database is empty. Refuses one that is another program's."""
    tables = [table for (table,) in pg.execute(_TABLES)]
    if tables and "rollwright_format" not in tables:
        raise DatabaseRefused(
            f"Rollwright cannot use {name}: it holds another program's tables "
            f"({', '.join(tables[:3])}). {advice}"
        )
    return bool(tables)


def stored_version(pg: PgConnection, name: str, latest: int) -> int:
    """The database's format, 0 if it is empty. Refuses what is not ours to use."""
    if not holds_our_tables(pg, name):
        return 0
    ((version,),) = pg.execute("SELECT version FROM rollwright_format")
    if version > latest:
        raise DatabaseRefused(
            f"Rollwright cannot use {name}: it is from a newer release (format {version}; this "
            f"one reads up to {latest}). Upgrade Rollwright."
        )
    return int(version)


def require_version(pg: PgConnection, version: int) -> None:
    ((found,),) = pg.execute("SELECT version FROM rollwright_format").fetchall()
    if found != version:
        raise FormatChanged(found, version)


def migrate(pg: PgConnection, name: str, steps: Sequence[Step]) -> int:
    """Apply every missing step in one transaction, and return the format that was found.

    Of several processes, the first does.
    """
    latest, _ = steps[-1]
    require_fit(pg, name)
    with pg.transaction():
        pg.execute(f"SELECT pg_advisory_xact_lock({PREPARING})")
        if (version := stored_version(pg, name, latest)) == latest:
            return version
        if version:
            # Older processes finish what they have begun, and then find the new format.
            pg.execute("LOCK TABLE rollwright_format")
        for number, script in steps:
            if number > version:
                pg.execute(script, prepare=False)
        pg.execute("UPDATE rollwright_format SET version = %s", (latest,))
    return version


def require_fit(pg: PgConnection, name: str) -> None:
    """Refuse, with the fix, a database in which the bot could not work."""
    if fault := _fault(pg):
        raise DatabaseRefused(f"Rollwright cannot use {name}: {fault}")


def major_version(pg: PgConnection) -> int:
    return pg.info.server_version // 10_000


def _fault(pg: PgConnection) -> str | None:
    if (major := major_version(pg)) < OLDEST_SERVER:
        return f"its server runs PostgreSQL {major}. Upgrade that to {OLDEST_SERVER} or newer."
    (facts,) = pg.execute(_FACTS)
    role, schema = facts["role"], facts["schema"]
    if facts["encoding"] != "UTF8":
        return (
            f"its encoding is {facts['encoding']}, and players' names need UTF8. Name one made "
            f"with: CREATE DATABASE name OWNER {role} TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'"
        )
    if facts["is_standby"]:
        return "it is a read-only standby. Name the primary server in the URL."
    if facts["is_read_only"]:
        return (
            "it is set to read-only, as some providers do when its disk is full. Make room, "
            f"or run: ALTER DATABASE {facts['database']} SET default_transaction_read_only = off"
        )
    if schema is None:
        return (
            f"the user {role} has no schema to put tables in. Create the one that the URL names, "
            f"or if it names none: CREATE SCHEMA AUTHORIZATION {role}"
        )
    # Rights to the rows would do until the next upgrade, which alters the tables.
    for (owner,) in pg.execute(_NOT_OWNED):
        return (
            f"its tables belong to the user {owner}, not {role}. Connect as {owner}, or dump "
            f"them and restore them as {role}, with pg_restore --no-owner."
        )
    if not facts["may_create"]:
        return (
            f"the user {role} may not create tables. As the database's owner, run: "
            f"GRANT CREATE ON SCHEMA {schema} TO {role}"
        )
    return None
