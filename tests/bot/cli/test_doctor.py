import asyncio
import os
import shutil
from types import SimpleNamespace

import pytest

from storage.sqlite import files, migrations
from tests.harness.hosting import APPLICATION, TOKEN, bots, contents, damage, stock
from tests.harness.workers import read_only_shared_memory


@pytest.fixture
def database(tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=a.db")
    asyncio.run(stock(tmp_path / "a.db", "Ada"))
    return tmp_path / "a.db"


def test_before_the_first_start_all_is_well_and_nothing_is_made(rollwright, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=new/a.db")
    done = rollwright("doctor")
    assert (done.code, done.err) == (0, "")
    assert str(APPLICATION) in done.out and TOKEN not in done.out
    assert f"{tmp_path / 'new' / 'a.db'} will be created" in done.out
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_a_sound_database_is_left_as_it_was(rollwright, database, tmp_path):
    before = contents(tmp_path), tmp_path.stat().st_mtime_ns
    done = rollwright("doctor")
    assert done.code == 0 and "is sound" in done.out
    assert (contents(tmp_path), tmp_path.stat().st_mtime_ns) == before


def test_a_system_on_which_workers_cannot_start_is_found(rollwright, database, monkeypatch):
    monkeypatch.setattr("_multiprocessing.SemLock", read_only_shared_memory)
    done = rollwright("doctor")
    assert done.code == 2 and "/dev/shm" in done.err


def test_it_works_beside_a_bot_and_after_a_crash(rollwright, database, tmp_path):
    with bots(database, work="busy"):
        assert rollwright("doctor").code == 0
    before = contents(tmp_path)
    assert rollwright("doctor").code == 0
    # That one is SQLite's scratch index of the log.
    assert contents(tmp_path) | {"a.db-shm": b""} == before | {"a.db-shm": b""}


def test_an_upgrade_is_announced_and_not_made(rollwright, database, tmp_path):
    for part in files.parts(database):
        part.unlink(missing_ok=True)
    asyncio.run(stock(database, steps=migrations.scripts()[:1]))
    before = contents(tmp_path)
    done = rollwright("doctor")
    assert done.code == 0 and "upgraded at the next start" in done.out
    assert contents(tmp_path) == before


def test_every_fault_is_named_at_once(rollwright, database, tmp_path):
    (tmp_path / ".env").write_text("DATABASE_PATH=a.db")
    damage(database)
    done = rollwright("doctor")
    token, file = done.err.splitlines()
    assert "No DISCORD_TOKEN" in token and "is damaged" in file
    assert done.code == 2 and "All is well" not in done.out


def test_a_malformed_file_is_named_once(rollwright, tmp_path):
    (tmp_path / ".env").write_text(TOKEN)
    done = rollwright("doctor")
    assert (done.code, done.err.count("\n"), done.out) == (2, 1, "")


def test_a_file_where_the_folder_should_be(rollwright, database, monkeypatch):
    monkeypatch.setenv("DATABASE_PATH", "a.db/inner/b.db")
    done = rollwright("doctor")
    assert done.code == 2 and "is not a folder" in done.err


def test_a_database_that_cannot_be_written(rollwright, database, monkeypatch):
    # Real permissions would not bind a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: path != database or not mode & os.W_OK)
    done = rollwright("doctor")
    assert done.code == 2 and f"{database} is not writable" in done.err


def test_a_nearly_full_disk(rollwright, database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    done = rollwright("doctor")
    assert done.code == 2 and "has 3 MB free" in done.err
