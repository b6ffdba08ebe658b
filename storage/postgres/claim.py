"""A process's claim on its shards: advisory locks, on a session that does nothing else.

The locks end with the session, so it is checked each second and they are taken again when lost.
A write is refused while the session is gone, since another process may have the shards by then.

A process that is cut off cannot learn of that, and would go on answering players. So it gives up
once its claim has gone unconfirmed for `LEASE_SECONDS`. It keeps a note in the database while it
serves, and the next process waits that long if it finds the note still there.
"""

import asyncio
import logging
import random
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg

from storage.engine.base import Shards
from storage.engine.errors import DatabaseReplaced, FormatChanged, ShardsTaken, StorageTrouble
from storage.postgres import copying, restores
from storage.postgres.connecting import PgConnection, cause
from storage.postgres.migrations import require_version
from storage.postgres.sessions import Session

log = logging.getLogger(__name__)

_CHECK_SECONDS, _RETRY_SECONDS, _SILENT_SECONDS = 1.0, 0.25, 5.0
# Long enough for PostgreSQL to restart, since rejoining Discord uses one of the day's logins.
LEASE_SECONDS = 15.0
_LEAVING_SECONDS = 2.0
_THIS_PROCESS = secrets.token_hex(8)

# A lock is a pair of numbers: the id of a table of ours, and then a count and a shard.
_OURS = "'rollwright_format'::regclass::oid"
_PER_COUNT = 1 << 16
_TAKE = (
    f"SELECT number FROM json_array_elements_text(%s) AS number "
    f"WHERE NOT pg_try_advisory_lock({_OURS}::int, number::int)"
)
_GIVE_BACK = (
    "SELECT pg_advisory_unlock(classid::int, objid::int) FROM pg_locks "
    "WHERE locktype = 'advisory' AND objsubid = 2 AND pid = pg_backend_pid()"
)
_OF_ANOTHER_COUNT = (
    f"SELECT objid::int FROM pg_locks WHERE locktype = 'advisory' AND classid = {_OURS} "
    f"AND objsubid = 2 AND objid::int / {_PER_COUNT} != %s "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
# A note is named for a lock's number. These are the notes on shards that overlap ours.
_OVERLAPPING = (
    "FROM host_notes WHERE key LIKE 'serving %%' AND (key = ANY(%(notes)s) OR "
    f"substring(key FROM '^serving (\\d+)$')::int / {_PER_COUNT} != %(count)s)"
)
_NOTE = "INSERT INTO host_notes SELECT unnest(%(notes)s::text[]), %(process)s"


class ShardClaim:
    """Takes shards, and keeps them through outages. `on_silence` is for a server that hangs."""

    def __init__(self, url: str, version: int, on_silence: Callable[[], None]) -> None:
        self.key: int | None = None
        """None in a process that serves no shards."""
        self._version, self._on_silence = version, on_silence
        # A process that is frozen, or cut off behind a proxy, still answers keepalives.
        self._session = Session(url, idle_session_timeout="20s")
        self._thread = ThreadPoolExecutor(1, "claim")
        self._held = False
        self._home: str | None = None
        self._confirmed_at = 0.0
        self._notes: dict[str, object] = {}
        self._may_serve_at: float | None = None
        """When the shards' last process is sure to have left. None once this one has noted them."""

    async def take(self, shards: Shards) -> None:
        """Wait until no other process has any of the shards or may still answer for them."""
        said = None
        while True:
            try:
                await self._renew(shards)
                if self._may_serve_at is None:
                    return
                waiting = "the last process did not stop cleanly, and may still be on Discord"
            except ShardsTaken as taken:
                waiting = f"{taken}. It is taken over when that stops"
            if said != (said := waiting):
                log.warning("Waiting to start, as %s", waiting)
            # At random, or two processes that each got some of the shards would clash again.
            await asyncio.sleep(_CHECK_SECONDS * random.uniform(0.5, 1))

    async def keep(self, shards: Shards) -> StorageTrouble:
        """Return only once this process may serve no longer, with the reason."""
        away = False
        while True:
            try:
                async with asyncio.timeout(self._confirmed_at + LEASE_SECONDS - time.monotonic()):
                    await asyncio.sleep(_RETRY_SECONDS if away else _CHECK_SECONDS)
                    await self._renew(shards)
            except TimeoutError:
                return StorageTrouble(
                    f"it has been away for {LEASE_SECONDS:.0f} s, so this process has left "
                    "Discord, where another may take its place"
                )
            except (ShardsTaken, FormatChanged, DatabaseReplaced) as reason:
                return reason
            except StorageTrouble as trouble:
                if not away:
                    log.warning("The database is away (%s). Trying again until it is back", trouble)
                away = True
            else:
                if away:
                    log.info("The database is back")
                away = False

    async def release(self) -> None:
        """Give the shards up, having left Discord."""
        with suppress(TimeoutError, psycopg.Error):
            await asyncio.wait_for(self._in_thread(self._remove_notes), _CHECK_SECONDS)
        self._session.cut()
        await self._in_thread(self._session.close)
        self._thread.shutdown()

    async def _renew(self, shards: Shards) -> None:
        began = time.monotonic()
        await self._in_thread(lambda: self._check_or_take(shards))
        self._confirmed_at = began

    async def _in_thread(self, work: Callable[[], None]) -> None:
        working = asyncio.wrap_future(self._thread.submit(work))
        try:
            while not (await asyncio.wait([working], timeout=_SILENT_SECONDS))[0]:
                self._session.cut()
                self._on_silence()
            working.result()
        finally:
            working.cancel()

    def _check_or_take(self, shards: Shards) -> None:
        try:
            pg = self._session.open()
            require_version(pg, self._version)
            if not self._held:
                self._lock(pg, shards)
            if self._may_serve_at is not None and self._may_serve_at <= time.monotonic():
                with pg.transaction():
                    pg.execute(f"DELETE {_OVERLAPPING}", self._notes)
                    pg.execute(_NOTE, self._notes)
                self._may_serve_at = None
        except psycopg.Error as error:
            self._held = False
            self._session.close()
            raise StorageTrouble(cause(error)) from error

    def _lock(self, pg: PgConnection, shards: Shards) -> None:
        # After a failover, the last ids that players saw may be given out again.
        home = restores.home(pg)
        if home != (self._home or home) or restores.was_restored(pg):
            raise DatabaseReplaced("a copy or a standby has taken its place")
        if copying.moved_to(pg):
            raise DatabaseReplaced("its data has been moved")
        self._home = home
        numbers = [shards.count * _PER_COUNT + shard for shard in shards.ids]
        # Taking comes before looking, so of two with different counts at least one sees the other.
        clashes = pg.execute(_TAKE, (str(numbers),)).fetchall()
        clashes += pg.execute(_OF_ANOTHER_COUNT, (shards.count,)).fetchall()
        if clashes:
            pg.execute(_GIVE_BACK)
            raise ShardsTaken(shards.clash(*divmod(int(clashes[0][0]), _PER_COUNT)))
        self.key, self._held = self._session.key, True
        notes = [f"serving {number}" for number in numbers]
        self._notes = {"notes": notes, "count": shards.count, "process": _THIS_PROCESS}
        others = pg.execute(f"SELECT 1 {_OVERLAPPING} AND value != %(process)s", self._notes)
        wait = LEASE_SECONDS + _LEAVING_SECONDS if others.fetchall() else 0
        self._may_serve_at = time.monotonic() + wait

    def _remove_notes(self) -> None:
        if self._held:
            own = f"DELETE {_OVERLAPPING} AND value = %(process)s"
            self._session.open().execute(own, self._notes)
