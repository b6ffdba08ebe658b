import asyncio
import errno
import os
from pathlib import Path

import pytest

from tests.harness.hosting import bots, contents, damage, names_in, stock
from tests.harness.records import query


@pytest.fixture
def database(tmp_path):
    asyncio.run(stock(tmp_path / "rollwright.db", "Ada"))
    return tmp_path / "rollwright.db"


def test_backups_made_while_the_bot_writes_are_whole_single_files(rollwright, database, tmp_path):
    (folder := tmp_path / "safe #1 100%").mkdir()
    with bots(database, work="busy"):
        assert [rollwright("backup", folder).code for _ in range(8)] == [0] * 8
    made = list(folder.iterdir())
    assert len(made) == 8
    for copy in made:
        assert query(copy, "PRAGMA integrity_check") == [("ok",)]
        assert query(copy, "PRAGMA journal_mode") == [("delete",)]
        twins = names_in(copy).count("Twin")
        assert twins > 0 and twins % 2 == 0
        assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600


def test_a_backup_after_a_crash_has_what_was_only_in_the_log(rollwright, database, tmp_path):
    with bots(database):
        (tmp_path / ".env").write_text("DISCORD_TOKEN=your-token-here")
    assert rollwright("backup", "copy.db").code == 0
    assert names_in(tmp_path / "copy.db") == ["Ada", "Twin", "Twin"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("rollwright.db", "is the database"),
        ("rollwright.db-wal", "is the database"),
        ("notes.txt", "already exists"),
        ("nowhere/copy.db", "no folder"),
        ("nowhere/", "no folder"),
    ],
)
def test_nothing_is_overwritten(rollwright, database, tmp_path, target, cause):
    (tmp_path / "notes.txt").write_text("Mine")
    before = contents(tmp_path)
    done = rollwright("backup", target)
    assert done.code == 2 and cause in done.err
    assert contents(tmp_path) == before


def test_a_missing_database_is_not_backed_up_as_an_empty_one(rollwright, tmp_path):
    done = rollwright("backup", "copy.db")
    assert done.code == 2 and "no database" in done.err
    assert contents(tmp_path) == {}


def test_a_damaged_database_leaves_no_backup_to_be_trusted(rollwright, database, tmp_path):
    damage(database)
    before = contents(tmp_path)
    done = rollwright("backup", "copy.db")
    assert done.code == 2 and "damaged" in done.err
    assert contents(tmp_path) == before


def test_a_disk_without_links_takes_a_backup(rollwright, database, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "no links here")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert rollwright("backup", "copy.db").code == 0
    assert names_in(tmp_path / "copy.db") == ["Ada"]
