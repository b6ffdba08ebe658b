"""PostgreSQL's schema changes, each named for the format that it leads to.

The formats are SQLite's: a script in `storage/sqlite/migrations` needs one of the same number here.
"""

from collections.abc import Sequence
from importlib.resources import files

from storage.engine.errors import DatabaseRefused, FormatChanged
from storage.postgres import fitness
from storage.postgres.connecting import Server

Step = tuple[int, str]
"""A format, and a script that leads to it."""

# A pair of numbers, which can never be taken for a server's lock.
PREPARING = f"{int.from_bytes(b'Roll')}, 0"
_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
_OR_SQLITE = "Name an empty database. To use SQLite instead, set IGNORE_DATABASE_URL=yes."


def scripts() -> list[Step]:
    found = sorted((f for f in files(__name__).iterdir() if f.name.endswith(".sql")), key=str)
    return [(int(script.name[:4]), script.read_text(encoding="utf-8")) for script in found]


def holds_our_tables(server: Server, name: str, advice: str = _OR_SQLITE) -> bool:
    """False if the database is empty. Refuses one that is another program's."""
    tables = [table for (table,) in server.execute(_TABLES)]
    if tables and "rollwright_format" not in tables:
        raise DatabaseRefused(
            f"Rollwright cannot use {name}: it holds another program's tables "
            f"({', '.join(tables[:3])}). {advice}"
        )
    return bool(tables)


def stored_version(server: Server, name: str, latest: int) -> int:
    """The database's format, 0 if it is empty. Refuses what is not ours to use."""
    if not holds_our_tables(server, name):
        return 0
    ((version,),) = server.execute("SELECT version FROM rollwright_format")
    if version > latest:
        raise DatabaseRefused(
            f"Rollwright cannot use {name}: it is from a newer release (format {version}; this "
            f"one reads up to {latest}). Upgrade Rollwright."
        )
    return int(version)


def require_version(server: Server, version: int) -> None:
    ((found,),) = server.execute("SELECT version FROM rollwright_format").fetchall()
    if found != version:
        raise FormatChanged(found, version)


def migrate(server: Server, name: str, steps: Sequence[Step]) -> int:
    """Apply every missing step in one transaction, and return the format that was found.

    Of several processes, the first does.
    """
    latest, _ = steps[-1]
    fitness.require_fit(server, name)
    with server.transaction():
        server.execute(f"SELECT pg_advisory_xact_lock({PREPARING})")
        if (version := stored_version(server, name, latest)) == latest:
            return version
        if version:
            # Older processes finish what they have begun, and then find the new format.
            server.execute("LOCK TABLE rollwright_format")
        for number, script in steps:
            if number > version:
                server.execute(script, prepare=False)
        server.execute("UPDATE rollwright_format SET version = %s", (latest,))
    return version
