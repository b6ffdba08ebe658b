"""PostgreSQL as the source or target of `storage.admin.copying`.

A source is left with a row of `host_notes` that names the copy, so that no bot starts on it.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.rows import tuple_row

from storage.admin import after_restore, past_erasures, servers
from storage.admin.past_erasures import Erasure
from storage.engine.errors import DatabaseMoved, DatabaseRefused
from storage.engine.schema import Rows, Table
from storage.postgres import migrations, restores
from storage.postgres.connecting import (
    PgConnection,
    cause,
    connect,
    refusal,
    require_own_sessions,
    shown,
)
from storage.postgres.transaction import common_form

# A provider's limits, and the bot's own, are meant for transactions far shorter than this one.
_OWN_SETTINGS = {"application_name": "rollwright copy", "tcp_user_timeout": "120000"}
_PATIENT = (
    "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0; "
    "SET lock_timeout = '5s'; SET cursor_tuple_fraction = 1"
)
# A bot is known by its name, or if its URL gives it another, by the locks on its shards.
_BOTS = """
SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND (
    application_name = 'rollwright' OR pid IN (
        SELECT pid FROM pg_locks
        WHERE locktype = 'advisory' AND objsubid = 2 AND classid = to_regclass('rollwright_format')
    )
)
"""
_COLUMNS = (
    "SELECT attname FROM pg_attribute "
    "WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped AND "
)
_LOOKS, _PAUSE = 10, 0.1


_MOVED = "moved to"


class PostgresSourceOrTarget:
    """All is done in one transaction. A source's is rolled back."""

    stores_nul = False

    def __init__(self, url: str, held: ExitStack) -> None:
        self.name, self._url = shown(url), url
        with self._explained():
            own = make_conninfo(url, **_OWN_SETTINGS)
            require_own_sessions(own)
            self._pg = held.enter_context(closing(connect(own)))
            self._pg.execute(_PATIENT, prepare=False)

    def parts(self) -> set[object]:
        with self._explained():
            (row,) = self._pg.execute("SELECT pg_postmaster_start_time(), current_database()")
            return {tuple(row)}

    def claim(self) -> bool:
        with self._explained():
            has_tables = migrations.holds_our_tables(self._pg, self.name, "Name another.")
            self._refuse_if_in_use()
            self._pg.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            migrations.migrate(self._pg, self.name, migrations.scripts())
            # Every transaction of a bot's reads this table first, and so now waits.
            self._pg.execute("LOCK TABLE rollwright_format")
            return has_tables

    def has_records(self) -> bool:
        with self._explained(), common_form(self._pg) as db:
            return bool(servers.with_records(db))

    def open_as_source(self) -> bool:
        with self._explained():
            check_not_moved(self._pg, self.name)
            restores.take_in_erasures(self._pg)
            return restores.skip_lost_ids(self._pg)

    def open_as_target(self) -> list[Erasure]:
        # `claim` has made the tables, and `write` empties each.
        with self._explained():
            restores.note_home(self._pg)
            restores.take_in_erasures(self._pg)
            with common_form(self._pg) as db:
                return past_erasures.every(db)

    def count(self, table: Table) -> int:
        with self._explained():
            ((count,),) = self._pg.execute(f"SELECT count(*) FROM {table.name}")
            return int(count)

    def read(self, table: Table, at_once: int) -> Iterator[Rows]:
        with self._explained():
            truths = self._columns(table, "atttypid = 'boolean'::regtype")
            columns = ", ".join(f"{c}::int" if c in truths else c for c in table.columns)
            # In order, as some of SQLite's indexes leave ties in the order of insertion.
            key = ", ".join(f"{table.name}.{column}" for column in table.key)
            self._pg.execute(
                f"DECLARE copied NO SCROLL CURSOR FOR SELECT {columns} FROM {table.name} "
                f"ORDER BY {key}"
            )
            cursor = self._pg.cursor(row_factory=tuple_row)
            while rows := cursor.execute(f"FETCH {at_once} FROM copied", prepare=False).fetchall():
                yield rows
            self._pg.execute("CLOSE copied")

    def write(self, table: Table, batches: Iterable[Rows]) -> None:
        with self._explained():
            self._pg.execute(f"DELETE FROM {table.name}")
            statement = f"COPY {table.name} ({', '.join(table.columns)}) FROM STDIN"
            # One COPY for each batch: libpq buffers without limit what a slow server has not read.
            for rows in batches:
                with self._pg.cursor(row_factory=tuple_row).copy(statement) as copy:
                    for row in rows:
                        copy.write_row(row)
            for column in self._columns(table, "attidentity <> ''"):
                self._pg.execute(
                    f"SELECT setval(pg_get_serial_sequence('{table.name}', '{column}'), "
                    f"coalesce(max({column}), 0) + 1, false) FROM {table.name}"
                )
            # For the next tables' foreign keys, and for the bot's first queries.
            self._pg.execute(f"ANALYZE {table.name}")

    def note_moved(self, target: str) -> bool:
        with self._explained():
            # A bot that waits to start must find the note, and the rollback would let it in.
            self._pg.execute(f"SELECT pg_advisory_lock({migrations.PREPARING})")
            self._pg.execute("ROLLBACK")
            # A file's name need not be Unicode.
            text = target.encode(errors="replace").decode()
            self._pg.execute("INSERT INTO host_notes VALUES (%s, %s)", (_MOVED, text))
        return True

    def commit(self) -> None:
        try:
            self._pg.execute("COMMIT")
        except psycopg.Error as error:
            raise DatabaseRefused(
                f"The copy was complete, but {self.name} did not confirm it ({cause(error)}). "
                "Run this again: if it is refused for holding data, the copy is all there."
            ) from None

    def _columns(self, table: Table, condition: str) -> list[str]:
        return [name for (name,) in self._pg.execute(_COLUMNS + condition, (table.name,))]

    def _refuse_if_in_use(self) -> None:
        # The connections of a bot that has just stopped take a moment to end.
        for _ in range(_LOOKS):
            if not self._pg.execute(_BOTS).fetchall():
                return
            time.sleep(_PAUSE)
        raise self._in_use()

    def _in_use(self) -> DatabaseRefused:
        return DatabaseRefused(
            f"A running bot, a backup or another copy is using {self.name}. "
            "Stop the bot, every process of it, first."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.LockNotAvailable:
            raise self._in_use() from None
        except (psycopg.DataError, psycopg.IntegrityError) as error:
            raise DatabaseRefused(
                f"A row was refused by {self.name} ({cause(error)}). Nothing was copied. "
                "Undo any change that was made to the source by hand."
            ) from None
        except psycopg.Error as error:
            raise DatabaseRefused(f"{refusal(self._url, error)} Nothing was copied.") from None


def use_again(url: str) -> bool:
    try:
        with connect(url) as pg:
            pg.execute(_PATIENT, prepare=False)
            if not migrations.holds_our_tables(pg, shown(url)) or not moved_to(pg):
                return False
            with pg.transaction(), common_form(pg) as db:
                db.execute("DELETE FROM host_notes WHERE key = :key", {"key": _MOVED})
                after_restore.forget_removals(db)
        return True
    except psycopg.Error as error:
        raise refusal(url, error) from None


def moved_to(pg: PgConnection) -> str | None:
    rows = pg.execute("SELECT value FROM host_notes WHERE key = %s", (_MOVED,)).fetchall()
    return str(rows[0][0]) if rows else None


def check_not_moved(pg: PgConnection, name: str) -> None:
    if target := moved_to(pg):
        raise DatabaseMoved(name, target)
