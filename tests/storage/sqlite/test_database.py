import asyncio
import os
from pathlib import Path

import pytest

from storage.engine.base import Shards
from storage.engine.errors import DatabaseRefused, FormatChanged
from storage.records import players
from storage.sqlite import migrations
from storage.sqlite.database import Database
from tests.harness.hosting import bots, contents, damage, names_in, stock
from tests.harness.records import query


async def newer(path):
    await stock(path, steps=[*migrations.scripts(), "CREATE TABLE future (a);"])


async def text(path):
    path.write_text("These are my campaign notes, and no database.\n" * 20)


async def foreign(path):
    query(path, "CREATE TABLE recipes (a)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer release"),
        (text, "cannot be read as a database"),
        (foreign, "another program"),
    ],
)
async def test_what_is_not_ours_is_refused_untouched(tmp_path, make, cause):
    await make(tmp_path / "a.db")
    before = contents(tmp_path)
    with pytest.raises(DatabaseRefused, match=cause):
        await stock(tmp_path / "a.db")
    assert contents(tmp_path) == before


async def test_a_failed_migration_leaves_the_old_version_whole(tmp_path):
    path, first = tmp_path / "a.db", "CREATE TABLE one (a);"
    await stock(path, steps=[first])
    with pytest.raises(DatabaseRefused, match="nonsense"):
        await stock(path, steps=[first, "CREATE TABLE two (a);\nnonsense;"])
    assert query(path, "SELECT name FROM sqlite_master") == [("one",)]
    await stock(path, steps=[first, "CREATE TABLE two (a);"])
    assert query(path, "PRAGMA user_version") == [(2,)]


async def test_a_missing_folder_is_made(tmp_path):
    await stock(tmp_path / "new folder" / "a.db", "Ada")
    assert names_in(tmp_path / "new folder" / "a.db") == ["Ada"]


async def test_the_old_version_is_backed_up_before_a_migration_and_only_then(tmp_path):
    path = tmp_path / "a.db"
    await stock(path, "Ada")
    await stock(path)
    assert not list(tmp_path.glob("*before-upgrade*"))
    await stock(path, steps=[*migrations.scripts(), "DELETE FROM players;"])
    [kept] = tmp_path.glob("*before-upgrade*")
    assert (names_in(path), names_in(kept)) == ([], ["Ada"])
    assert query(kept, "PRAGMA user_version") == [(len(migrations.scripts()),)]


async def test_without_a_backup_there_is_no_migration(tmp_path):
    await stock(tmp_path / "a.db", "Ada")
    damage(tmp_path / "a.db")
    before = contents(tmp_path)
    with pytest.raises(DatabaseRefused, match="could not be backed up"):
        await newer(tmp_path / "a.db")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("old", [False, True])
async def test_processes_that_start_together_all_open_it(tmp_path, old):
    path = tmp_path / "a.db"
    if old:
        await stock(path, "Ada")
    with bots(path, 3, more_steps=["CREATE TABLE once (a);"]):
        assert query(path, "PRAGMA user_version") == [(len(migrations.scripts()) + 1,)]
    assert len(list(tmp_path.glob("*before-upgrade*"))) == old


async def test_an_older_process_stops_once_a_newer_has_upgraded_the_file(tmp_path):
    path, lost = tmp_path / "a.db", asyncio.Future()
    await stock(path, "Ada")
    await (older := Database(path)).open()
    try:
        await older.claim(Shards.of(2, [0]), lost.set_result)
        with bots(path, more_steps=["CREATE TABLE future (a);"]):
            with pytest.raises(FormatChanged):
                await older.write(1, lambda ledger: players.remember(ledger, 5, "Late"))
            with pytest.raises(FormatChanged):
                await older.read(1, players.every)
            assert isinstance(await asyncio.wait_for(lost, 60), FormatChanged)
    finally:
        await older.close()
    assert "Late" not in names_in(path)


async def test_what_is_erased_leaves_no_trace_in_any_file(tmp_path):
    def traces():
        return sum((tmp_path / name).read_bytes().count(b"Secret") for name in ("a.db", "a.db-wal"))

    database = Database(tmp_path / "a.db")
    await database.open()
    try:
        await database.write(1, lambda ledger: players.remember(ledger, 5, "Secret" * 2000))
        await database.write_for_host(lambda db: db.execute("DELETE FROM players").close())
        assert traces()
        assert await database.scrub()
        assert not traces()
    finally:
        await database.close()


@pytest.mark.skipif(os.name == "nt", reason="on Windows a file takes its folder's permissions")
async def test_the_files_are_private_even_if_they_were_not(tmp_path):
    path = tmp_path / "a.db"
    await stock(path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    with bots(path):
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 7


async def test_a_file_that_cannot_be_written_is_refused_at_the_start(tmp_path, monkeypatch):
    path = tmp_path / "a.db"
    await stock(path)
    # Real permissions would not bind a test that runs as root.
    monkeypatch.setattr(os, "access", lambda file, mode: file != path or not mode & os.W_OK)
    with pytest.raises(DatabaseRefused, match="not writable"):
        await stock(path)


def test_migrations_are_numbered_without_a_gap():
    names = sorted(path.name for path in Path(migrations.__file__).parent.glob("*.sql"))
    assert [int(name[:4]) for name in names] == list(range(1, len(names) + 1))


async def test_writes_are_durable_and_keep_out_of_the_temporary_folder(tmp_path):
    wanted = {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1, "temp_store": 2}
    wanted["fullfsync"] = 1
    database = Database(tmp_path / "a.db")
    await database.open()
    found = await database.write_for_host(
        lambda db: {name: db.execute(f"PRAGMA {name}").fetchone()[0] for name in wanted}
    )
    await database.close()
    assert found == wanted
