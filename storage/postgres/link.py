"""One connection to PostgreSQL, which is made again whenever it has been lost."""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import psycopg

from storage.engine import LOCK_SECONDS
from storage.errors import FormatChanged, OutcomeUnknown, StorageTrouble
from storage.postgres.connecting import Server, cause, connect
from storage.postgres.transaction import Transaction

_PASSING_FAULTS = (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction)
_LOOK_UP_SECONDS, _LOOK_UP_PAUSE = 1.0, 0.1

# The second frees the lock of a process whose machine has vanished.
_WRITERS_SETTINGS = (
    f"SET lock_timeout = '{LOCK_SECONDS}s'; SET idle_in_transaction_session_timeout = '30s'"
)
_LOCK = "SELECT pg_advisory_xact_lock(%s)"
_SIGN = (
    "INSERT INTO receipts (writer, serial) VALUES (%s, %s) "
    "ON CONFLICT (writer) DO UPDATE SET serial = excluded.serial, at = now()"
)


class Link:
    """Runs transactions on tables of one format, for one thread at a time."""

    def __init__(self, url: str, version: int) -> None:
        self._url, self._version = url, version
        self._server: Server | None = None
        self._name, self._serial = secrets.token_hex(16), 0

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._server = None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._begun(None) as (server, pipeline):
            yield Transaction(server, pipeline)
            server.execute("COMMIT")

    @contextmanager
    def writing(self, guild_id: int) -> Iterator[Transaction]:
        """Hold the server's lock, and commit at the end. A lost outcome is looked up."""
        sent = False
        try:
            with self._begun(guild_id) as (server, pipeline):
                yield Transaction(server, pipeline)
                self._serial += 1
                # It also fails if a statement's error went unnoticed, where COMMIT would not.
                server.execute(_SIGN, (self._name, self._serial))
                sent = True
                server.execute("COMMIT")
        except StorageTrouble as trouble:
            if not sent or not self._was_committed(guild_id, trouble):
                raise

    @contextmanager
    def _begun(self, lock: int | None) -> Iterator[tuple[Server, psycopg.Pipeline]]:
        try:
            try:
                server, pipeline, piped = self._begin(lock)
            except psycopg.Error:
                # A connection that was lost while idle costs nobody a request.
                if not (self._server and self._server.broken):
                    raise
                self.close()
                server, pipeline, piped = self._begin(lock)
            with piped:
                yield server, pipeline
        except BaseException as error:
            lost = bool(self._server and self._server.broken)
            # This rolls back, and leaves nothing of a failed pipeline to untangle.
            self.close()
            if isinstance(error, psycopg.Error) and (lost or isinstance(error, _PASSING_FAULTS)):
                raise StorageTrouble(cause(error)) from error
            raise

    def _begin(self, lock: int | None) -> tuple[Server, psycopg.Pipeline, ExitStack]:
        if not self._server:
            self._server = connect(self._url)
            if lock is not None:
                self._server.execute(_WRITERS_SETTINGS)
        server = self._server
        with ExitStack() as piped:
            pipeline = piped.enter_context(server.pipeline())
            if lock is None:
                server.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            else:
                # A snapshot would be taken before the lock is won, and miss its last holder's work.
                server.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
                server.execute(_LOCK, (lock,))
            # Having read this table, the transaction holds off an upgrade until it ends.
            ((found,),) = server.execute("SELECT version FROM rollwright_format").fetchall()
            if found != self._version:
                raise FormatChanged(f"its format is now {found}; this release uses {self._version}")
            return server, pipeline, piped.pop_all()

    def _was_committed(self, guild_id: int, lost: StorageTrouble) -> bool:
        """Whether the last transaction left its receipt, or else `OutcomeUnknown`."""
        deadline = time.perf_counter() + _LOOK_UP_SECONDS
        while time.perf_counter() < deadline:
            with suppress(psycopg.Error), connect(self._url) as server:
                server.execute(_WRITERS_SETTINGS)
                # The lock is free only once that transaction has ended, one way or the other.
                server.execute(_LOCK, (guild_id,))
                signed = "SELECT 1 FROM receipts WHERE writer = %s AND serial = %s"
                return bool(server.execute(signed, (self._name, self._serial)).fetchall())
            time.sleep(_LOOK_UP_PAUSE)
        raise OutcomeUnknown(f"the connection was lost during a commit ({lost})") from lost
