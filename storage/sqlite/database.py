"""The SQLite database: its file and connections."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import (
    AsyncExitStack,
    ExitStack,
    closing,
    contextmanager,
    suppress,
)
from datetime import date
from functools import partial
from pathlib import Path

from storage.admin import after_restore, past_erasures
from storage.engine import unfinished
from storage.engine.base import LOCK_SECONDS, NEW_DATABASE, QUEUE_SECONDS, Engine, Shards
from storage.engine.errors import DatabaseRefused, FormatChanged, StorageTrouble
from storage.engine.ledger import Ledger
from storage.records import host_notes
from storage.sqlite import (
    backups,
    claims,
    copying,
    files,
    health,
    migrations,
    partial_files,
    restores,
)
from storage.sqlite.health import HarmWatch
from storage.sqlite.transaction_queue import TransactionQueue

log = logging.getLogger(__name__)

_OPENING_SECONDS = 60.0
_CHECK_SECONDS = 1.0
# Writers wait while a scrub does, so it gives up well before they would.
_SCRUB_SECONDS = 0.25
_COPIES_DUE = "copies due"


class Database(Engine):
    """The database in a file. One connection writes, for all servers in turn."""

    _writer: TransactionQueue
    _reader: TransactionQueue
    _slow_reader: TransactionQueue

    def __init__(
        self, path: Path, steps: Sequence[str] | None = None, patience: float = QUEUE_SECONDS
    ) -> None:
        super().__init__(path, patience)
        self.path = path
        self._steps = migrations.scripts() if steps is None else steps
        self._watch, self._marking = HarmWatch(path), asyncio.Lock()
        connect = partial(_connect, path, LOCK_SECONDS)
        write, read = (partial(_begin, how, len(self._steps)) for how in ("IMMEDIATE", "DEFERRED"))
        self._writer = TransactionQueue(connect, write, self._watch, writes=True)
        self._reader = TransactionQueue(connect, read, self._watch, writes=False)
        self._slow_reader = TransactionQueue(connect, read, self._watch, writes=False)

    async def open(self) -> None:
        async with AsyncExitStack() as stack:
            stack.enter_context(await asyncio.to_thread(_claim, self.path, self._steps))
            for queue in (self._writer, self._reader, self._slow_reader):
                await stack.enter_async_context(queue)
            self._watch.begin()
            stack.callback(self._watch.end)
            await self.mark()
            stack.push_async_callback(self.mark)
            self._opened = stack.pop_all()

    async def claim(self, shards: Shards, on_loss: Callable[[StorageTrouble], None]) -> None:
        self._opened.enter_context(await asyncio.to_thread(claims.serving, self.path, shards))
        self._opened.callback(asyncio.create_task(self._await_upgrade(on_loss)).cancel)

    async def scrub(self) -> bool:
        """Empty the log, where erased rows linger. False if it was in use: try again later."""
        # So that the record of erasures outlasts the database.
        await self.mark()
        # On the writer: before 3.51.3, SQLite can lose a commit made beside another's checkpoint.
        with suppress(StorageTrouble), self._watch.watching():
            return await self._writer.between_transactions(_scrub)
        return False

    async def check(self) -> None:
        """Read the whole file. If it is damaged, stop all writes and raise `DatabaseHarmed`."""
        try:
            with self._watch.watching():
                await asyncio.to_thread(health.check_pages, self.path)
        except sqlite3.OperationalError as error:
            raise StorageTrouble(str(error)) from error

    async def back_up(self, today: date, most: int) -> None:
        await self.mark()
        await asyncio.to_thread(backups.rotate_daily, self.path, today, most)

    async def expire_copies(self, earliest: int, latest: int | None) -> None:
        due = json.loads(await host_notes.recall(self, _COPIES_DUE) or "{}")
        left = await asyncio.to_thread(backups.expire, self.path, due, earliest, latest)
        if left != due:
            await host_notes.note(self, _COPIES_DUE, json.dumps(left))

    async def mark(self) -> None:
        """Update the two files by which an older copy is noticed: see `storage.sqlite.restores`."""
        with suppress(StorageTrouble, OSError, sqlite3.Error):
            # One at a time, or an older list of erasures could overwrite a newer one.
            async with self._marking:
                reached, erasures = await self.write_for_host(
                    lambda db: (restores.advance(db), after_restore.erasures_in(db))
                )
                await asyncio.to_thread(restores.write_erasures, self.path, erasures)
                await asyncio.to_thread(restores.write_marker, self.path, reached)

    async def _await_upgrade(self, on_loss: Callable[[StorageTrouble], None]) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            with suppress(StorageTrouble):
                try:
                    await self.survey(lambda _: None)
                except FormatChanged as reason:
                    return on_loss(reason)


@contextmanager
def read_apart(path: Path, guild_id: int) -> Iterator[Ledger]:
    try:
        with files.reading(path) as db:
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute("BEGIN")
            yield unfinished.ledger_of(db, guild_id)
    except sqlite3.Error as error:
        raise StorageTrouble(str(error)) from error


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, cached_statements=256)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")
    # On macOS, a plain sync stops at the drive's cache.
    db.execute("PRAGMA fullfsync = ON")
    db.execute("PRAGMA secure_delete = ON")
    # In KiB. The system caches the file too, and a reader's cache is emptied by every commit.
    db.execute("PRAGMA cache_size = -500")
    # Or a shared commit's savepoints spill into a file in the system's temporary folder.
    db.execute("PRAGMA temp_store = MEMORY")
    return db


def _begin(how: str, version: int, db: sqlite3.Connection) -> None:
    db.execute(f"BEGIN {how}")
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found != version:
        raise FormatChanged(found, version)


def _scrub(db: sqlite3.Connection) -> bool:
    db.execute(f"PRAGMA busy_timeout = {_SCRUB_SECONDS * 1000:.0f}")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000:.0f}")
    return not busy


def _claim(path: Path, steps: Sequence[str]) -> ExitStack:
    """Make the file ready, and mark it as in use until the result is closed."""
    try:
        # SQLite would open it read-only without a word, and every roll would then fail.
        health.check_writable(path)
        copying.check_not_moved(path)
        health.check_not_lost(path)
        if not claims.ever_claimed(path):
            # Leave no lock file beside what is not ours.
            migrations.stored_version(path, len(steps))
        path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            held.enter_context(claims.using(path))
            # Again, as it may have waited for a copy.
            copying.check_not_moved(path)
            with claims.preparing(path):
                held.enter_context(claims.writing(path))
                _prepare(path, steps)
            return held.pop_all()
    except (OSError, sqlite3.Error) as error:
        if health.is_damage(error):
            raise DatabaseRefused(f"{path} is damaged ({error}). {health.WHAT_TO_DO}") from error
        raise DatabaseRefused(
            f"{path} could not be opened or upgraded ({error}). Check that its folder is "
            "writable and has room, or set DATABASE_PATH to another file."
        ) from error


def _prepare(path: Path, steps: Sequence[str]) -> None:
    version = migrations.stored_version(path, len(steps))
    with suppress(FileExistsError):
        files.create_private(path.resolve())
    files.make_private(path)
    for folder in (path.resolve().parent, backups.daily_folder(path)):
        partial_files.remove_abandoned(folder)
    if 0 < version < len(steps):
        copy = backups.before_upgrade(path)
        log.info("Upgrading. For %d days, the old database is kept as %s", backups.KEPT_DAYS, copy)
    elif version:
        health.check_pages(path)
    with closing(_connect(path, _OPENING_SECONDS)) as db:
        if not version:
            log.warning(NEW_DATABASE, path.resolve(), "the working folder and DATABASE_PATH")
            db.execute("PRAGMA journal_mode = WAL")
        if version < len(steps):
            migrations.migrate(db, steps)
        has_record = restores.take_in_erasures(db, path)
        if restores.skip_lost_ids(db, path):
            log.info("The database is a restored copy. Ids given out since are not used again")
            if not has_record:
                log.warning(past_erasures.NO_WHOLE_RECORD)
        # Last, since a backup is recognised above by not being in WAL mode.
        db.execute("PRAGMA journal_mode = WAL")
