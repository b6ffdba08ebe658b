import asyncio
import errno
import shutil

import pytest

from storage.sqlite import migrations
from tests.harness.hosting import bots, contents, damage, names_in, stock
from tests.harness.records import query, records_at


@pytest.fixture
def database(rollwright, tmp_path):
    """It holds Bram, and copy.db holds Ada."""
    path = tmp_path / "rollwright.db"
    asyncio.run(stock(path, "Ada"))
    assert rollwright("backup", "copy.db").code == 0
    asyncio.run(stock(path, "Bram"))
    return path


def kept_by(done):
    assert done.code == 0, done.err
    return done.out.split("is kept as ")[1].strip()


def test_a_restore_can_be_undone_from_what_it_keeps(rollwright, database):
    kept = kept_by(rollwright("restore", "copy.db"))
    assert names_in(database) == ["Ada"]
    assert kept_by(rollwright("restore", kept)) != kept
    asyncio.run(stock(database))
    assert names_in(database) == ["Bram"]


def test_it_is_refused_until_the_last_bot_is_gone_even_by_a_kill(rollwright, database):
    with bots(database, 2) as (first, _):
        assert "Stop the bot" in rollwright("restore", "copy.db").err
        first.kill()
        first.wait()
        done = rollwright("restore", "copy.db")
        assert done.code == 2 and "Stop the bot" in done.err
    kept = kept_by(rollwright("restore", "copy.db"))
    assert names_in(database) == ["Ada"]
    assert names_in(database.parent / kept) == ["Bram", "Twin", "Twin"]


def test_a_ruined_database_is_kept_with_its_log(rollwright, database, tmp_path):
    with bots(database):
        pass
    database.write_bytes(b"ruined" * 1000)
    log = (tmp_path / "rollwright.db-wal").read_bytes()
    kept = tmp_path / kept_by(rollwright("restore", "copy.db"))
    assert kept.read_bytes() == b"ruined" * 1000
    assert (tmp_path / f"{kept.name}-wal").read_bytes() == log
    assert names_in(database) == ["Ada"]


def test_a_log_that_cannot_be_emptied_is_not_removed(rollwright, database):
    with records_at(database) as browser:
        browser.query("BEGIN")
        browser.query("SELECT * FROM players")
        with bots(database):
            pass
        done = rollwright("restore", "copy.db")
        assert done.code == 2 and "Another program is using" in done.err
    assert names_in(database) == ["Bram", "Twin", "Twin"]


def test_an_older_backup_is_restored_on_a_new_machine(rollwright, tmp_path, monkeypatch):
    asyncio.run(stock(tmp_path / "old.db", "Ada", steps=migrations.scripts()[:1]))
    monkeypatch.setenv("DATABASE_PATH", "new/a.db")
    done = rollwright("restore", "old.db")
    assert done.code == 0 and "kept" not in done.out
    asyncio.run(stock(tmp_path / "new" / "a.db"))
    assert names_in(tmp_path / "new" / "a.db") == ["Ada"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_text("My notes. " * 50), "cannot be read as a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "malformed"),
        (lambda path: query(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: query(path, "PRAGMA user_version = 9999"), "newer release"),
        (damage, "is damaged"),
    ],
)
def test_a_bad_file_changes_nothing(rollwright, database, tmp_path, spoil, cause):
    spoil(tmp_path / "copy.db")
    before = contents(tmp_path)
    done = rollwright("restore", "copy.db")
    assert done.code == 2 and cause in done.err and "DATABASE_PATH" not in done.err
    assert contents(tmp_path) == before


def test_the_database_is_no_backup_of_itself(rollwright, database):
    assert "is the database" in rollwright("restore", database).err


def test_a_full_disk_changes_nothing(rollwright, database, tmp_path, monkeypatch):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fill)
    before = contents(tmp_path)
    done = rollwright("restore", "copy.db")
    assert done.code == 2 and "No space" in done.err
    assert contents(tmp_path) == before
