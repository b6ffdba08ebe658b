"""Noticing a restore, so that ids can leap as `storage.admin.after_restore` says.

The database stores its home: the ids of its cluster, timeline, database and one table. Restoring a
dump or a base backup changes one of those, so the stored home no longer matches.

`pg_restore --clean` leaves a table that its dump lacks, so a copy of `erasures` outlasts it.
"""

from storage.admin import after_restore
from storage.postgres.connecting import PgConnection
from storage.postgres.transaction import common_form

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


def was_restored(pg: PgConnection) -> bool:
    ((noted,),) = pg.execute("SELECT home FROM rollwright_format")
    return noted not in (None, home(pg))


def skip_lost_ids(pg: PgConnection) -> bool:
    """If the database was restored, make its new ids unique and return True."""
    with pg.transaction():
        # Of several processes that start together, one leaps.
        pg.execute("SELECT FROM rollwright_format FOR UPDATE")
        if restored := was_restored(pg):
            with common_form(pg) as db:
                after_restore.leap(db)
        note_home(pg)
    return restored


def take_in_erasures(pg: PgConnection) -> bool:
    """Add the erasures that were set aside before a restore. False if there is no such table."""
    with pg.transaction():
        pg.execute("SELECT FROM rollwright_format FOR UPDATE")
        if not has_table(pg, ASIDE):
            return False
        pg.execute(
            f"INSERT INTO erasures SELECT guild_id, salt, hash, at, FALSE FROM {ASIDE} "
            "ON CONFLICT DO NOTHING"
        )
        pg.execute(f"DROP TABLE {ASIDE}")
    return True


def has_table(pg: PgConnection, name: str) -> bool:
    return bool(pg.execute("SELECT 1 WHERE to_regclass(%s) IS NOT NULL", (name,)).fetchall())


def note_home(pg: PgConnection) -> None:
    pg.execute("UPDATE rollwright_format SET home = %s", (home(pg),))


def home(pg: PgConnection) -> str:
    """Where the database lives now."""
    # Some providers withhold these functions.
    allowed = "SELECT 1 WHERE has_function_privilege(%s::text, 'EXECUTE')"
    parts = [sql for used, sql in _PLACES.items() if pg.execute(allowed, (used,)).fetchall()]
    (row,) = pg.execute(f"SELECT {', '.join([*parts, _DATABASE, _TABLE])}")
    return " ".join(map(str, row))
