"""Telling that a database was restored, so that its ids can leap as `storage.admin.rewinds` says.

The database holds a note of where it lives. A dump or a base backup carries the note along, to
another place: a new cluster, timeline, database or table.

`pg_restore --clean` leaves a table that its dump lacks, so a copy of `erasures` outlasts it.
"""

from storage.admin import rewinds
from storage.postgres.connecting import Server
from storage.postgres.transaction import Transaction

# The control file's timeline changes only at the first checkpoint after a recovery.
_TIMELINE = "left(pg_walfile_name(pg_current_wal_lsn()), 8)"
_PLACES = {
    "pg_control_system()": "(pg_control_system()).system_identifier",
    "pg_walfile_name(pg_lsn)": _TIMELINE,
}
_DATABASE = "(SELECT oid FROM pg_database WHERE datname = current_database())"
_TABLE = "'rollwright_format'::regclass::oid"

ASIDE = "erasures_aside"
"""That copy. A dump must leave it out, or restoring the dump would replace it."""
SET_ASIDE = (
    f"CREATE TABLE IF NOT EXISTS {ASIDE} (LIKE erasures); INSERT INTO {ASIDE} TABLE erasures"
)


def was_restored(server: Server) -> bool:
    ((noted,),) = server.execute("SELECT home FROM rollwright_format")
    return noted not in (None, home(server))


def skip_lost_ids(server: Server) -> bool:
    """If the database was restored, make its new ids unique and return True."""
    with server.transaction():
        # Of several processes that start together, one leaps.
        server.execute("SELECT FROM rollwright_format FOR UPDATE")
        if restored := was_restored(server):
            with server.pipeline() as pipeline:
                rewinds.leap(Transaction(server, pipeline))
        note_home(server)
    return restored


def take_in_erasures(server: Server) -> bool:
    """Add the erasures that were set aside before a restore. False if there is no such table."""
    with server.transaction():
        server.execute("SELECT FROM rollwright_format FOR UPDATE")
        if not has_table(server, ASIDE):
            return False
        server.execute(
            f"INSERT INTO erasures SELECT guild_id, salt, hash, at, FALSE FROM {ASIDE} "
            "ON CONFLICT DO NOTHING"
        )
        server.execute(f"DROP TABLE {ASIDE}")
    return True


def has_table(server: Server, name: str) -> bool:
    return bool(server.execute("SELECT 1 WHERE to_regclass(%s) IS NOT NULL", (name,)).fetchall())


def note_home(server: Server) -> None:
    server.execute("UPDATE rollwright_format SET home = %s", (home(server),))


def home(server: Server) -> str:
    """Where the database lives now."""
    # Some providers withhold these functions.
    allowed = "SELECT 1 WHERE has_function_privilege(%s::text, 'EXECUTE')"
    parts = [sql for used, sql in _PLACES.items() if server.execute(allowed, (used,)).fetchall()]
    (row,) = server.execute(f"SELECT {', '.join([*parts, _DATABASE, _TABLE])}")
    return " ".join(map(str, row))
