"""One connection to PostgreSQL, made again whenever it is lost, and the transactions on it."""

import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress

import psycopg

from storage.engine.base import LOCK_SECONDS
from storage.engine.errors import OutcomeUnknown, StorageTrouble
from storage.postgres.connecting import PgConnection, cause, connect, new_key
from storage.postgres.migrations import require_version
from storage.postgres.transaction import Transaction

# Or the server would keep the locks of a machine that has vanished for two hours.
_KEEPALIVES = {
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "2",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "16s",
}
# The old session is found by its lock, not its pid, which a pooler may have lent out again.
_END = (
    "SELECT pg_terminate_backend(pid, 500) FROM pg_locks "
    "WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND pid != pg_backend_pid() "
    "AND objsubid = 1 AND classid::bigint << 32 | objid::bigint = %s"
)


_PASSING_FAULTS = (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction)
_LOOK_UP_SECONDS, _LOOK_UP_PAUSE = 1.0, 0.1
_TOO_SLOW = "it did not answer in time"

_LOCK = "SELECT pg_advisory_xact_lock(%s)"
_IS_FREE = "SELECT pg_try_advisory_xact_lock_shared(%s)"
_SIGN = (
    "INSERT INTO receipts (writer, serial) VALUES (%s, %s) "
    "ON CONFLICT (writer) DO UPDATE SET serial = excluded.serial, at = now()"
)
_SIGNED = "SELECT 1 FROM receipts WHERE writer = %s AND serial = %s"

Commit = Future[None]
"""A transaction's commit, which another thread can call off until it has begun."""


class Session:
    """A connection with the given server settings, made when it is needed."""

    def __init__(self, url: str, **settings: str) -> None:
        self._url = url
        self._settings = [f"SET {k} = '{v}'" for k, v in (_KEEPALIVES | settings).items()]
        self._pg: PgConnection | None = None
        self.key: int | None = None
        """The number that the latest session holds a lock on, for as long as it lasts."""
        # A duplicate, since libpq may close its own socket and the system reuse the number.
        self._socket: socket.socket | None = None
        self._socket_lock = threading.Lock()

    @property
    def is_broken(self) -> bool:
        return bool(self._pg and self._pg.broken)

    def open(self) -> PgConnection:
        if self._pg:
            return self._pg
        self._pg = pg = connect(self._url)
        self._socket = socket.fromfd(pg.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        if self.key:
            # The server may not know that the last one is over, and still hold its locks.
            pg.execute(_END, (self.key,))
        self.key = new_key()
        pg.execute("; ".join([f"SELECT pg_advisory_lock({self.key})", *self._settings]))
        return pg

    def close(self) -> None:
        if self._pg:
            self._pg.close()
        with self._socket_lock:
            if self._socket:
                self._socket.close()
            self._pg = self._socket = None

    def cut(self) -> None:
        """Make whatever waits for the server fail at once, as if the connection were lost."""
        with self._socket_lock, suppress(OSError):
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)


class Link:
    """Runs transactions on tables of one format, for one thread at a time.

    `claim_key` gives the key of the process's `ShardClaim`, without which nothing is written.
    """

    def __init__(
        self,
        url: str,
        version: int,
        *,
        writes: bool = False,
        claim_key: Callable[[], int | None] = lambda: None,
    ) -> None:
        self._version, self._claim_key = version, claim_key
        self._session = Session(url, **({"lock_timeout": f"{LOCK_SECONDS}s"} if writes else {}))
        self._name, self._serial = secrets.token_hex(16), 0

    def close(self) -> None:
        self._session.close()

    def cut(self) -> None:
        """End the wait for a server that says nothing. For any thread."""
        self._session.cut()

    def abandon(self, commit: Commit) -> StorageTrouble:
        """Give up the running transaction, and return what to tell its caller. For any thread."""
        if not commit.cancel():
            # The connection is left, since others may have time to wait for the answer.
            return OutcomeUnknown(f"{_TOO_SLOW} during a commit")
        self.cut()
        return StorageTrouble(_TOO_SLOW)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._begun(None) as (pg, pipeline):
            yield Transaction(pg, pipeline)
            pg.execute("COMMIT")

    @contextmanager
    def writing(self, guild_id: int, commit: Commit) -> Iterator[Transaction]:
        """Hold the server's lock, and commit at the end. A lost outcome is looked up."""
        try:
            with self._begun(guild_id) as (pg, pipeline):
                yield Transaction(pg, pipeline)
                self._serial += 1
                # The receipt also fails if an earlier error went unnoticed. COMMIT would not.
                pg.execute(_SIGN, (self._name, self._serial))
                if not commit.set_running_or_notify_cancel():
                    raise StorageTrouble(_TOO_SLOW)
                pg.execute("COMMIT")
        except StorageTrouble as trouble:
            if not commit.running() or not self._was_committed(guild_id, trouble):
                raise

    @contextmanager
    def _begun(self, lock: int | None) -> Iterator[tuple[PgConnection, psycopg.Pipeline]]:
        try:
            try:
                pg, pipeline, piped = self._begin(lock)
            except psycopg.Error:
                # A connection that was lost while idle costs nobody a request.
                if not self._session.is_broken:
                    raise
                self.close()
                pg, pipeline, piped = self._begin(lock)
            with piped:
                yield pg, pipeline
        except BaseException as error:
            lost = self._session.is_broken
            # This rolls back, and leaves nothing of a failed pipeline to untangle.
            self.close()
            if not isinstance(error, psycopg.Error):
                raise
            # Its details can quote a row, and a traceback would put them in the log.
            error.args = (cause(error),)
            if lost or isinstance(error, _PASSING_FAULTS):
                raise StorageTrouble(error) from error
            raise

    def _begin(self, lock: int | None) -> tuple[PgConnection, psycopg.Pipeline, ExitStack]:
        pg, unclaimed = self._session.open(), None
        with ExitStack() as piped:
            pipeline = piped.enter_context(pg.pipeline())
            if lock is None:
                pg.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            else:
                # A snapshot would be taken before the lock is won, and miss its last holder's work.
                pg.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
                pg.execute(_LOCK, (lock,))
                # After the lock, so no write of ours can follow one by the shard's next process.
                if key := self._claim_key():
                    unclaimed = pg.execute(_IS_FREE, (key,))
            # Having read the format, the transaction holds off an upgrade until it ends.
            require_version(pg, self._version)
            if unclaimed and unclaimed.fetchall()[0][0]:
                raise StorageTrouble("this process has lost its hold on its shards")
            return pg, pipeline, piped.pop_all()

    def _was_committed(self, guild_id: int, lost: StorageTrouble) -> bool:
        """Whether the last transaction left its receipt, or else `OutcomeUnknown`."""
        deadline = time.perf_counter() + _LOOK_UP_SECONDS
        while time.perf_counter() < deadline:
            with suppress(psycopg.Error):
                pg = self._session.open()
                # The lock is free only once that transaction has ended, one way or the other.
                pg.execute(_LOCK, (guild_id,))
                return bool(pg.execute(_SIGNED, (self._name, self._serial)).fetchall())
            self.close()
            time.sleep(_LOOK_UP_PAUSE)
        raise OutcomeUnknown(f"the connection was lost during a commit ({lost})") from lost
