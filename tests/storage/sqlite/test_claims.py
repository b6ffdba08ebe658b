"""On a SQLite that lacks the WAL fix, one process writes to a file."""

import asyncio
import sqlite3

import pytest

from storage.engine.errors import DatabaseRefused
from storage.sqlite.database import Database
from tests.harness.hosting import TOKEN, bots, contents, names_in, stock

OLD, FIXED = (3, 40, 1), (3, 51, 3)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rollwright.db"


@pytest.fixture
def sqlite(monkeypatch):
    return lambda version: monkeypatch.setattr(sqlite3, "sqlite_version_info", version)


@pytest.mark.parametrize(("first", "second"), [(OLD, OLD), (OLD, FIXED), (FIXED, OLD)])
async def test_the_second_is_refused_before_it_writes(path, sqlite, first, second):
    sqlite(second)
    with bots(path, sqlite=first):
        before = contents(path.parent)
        with pytest.raises(DatabaseRefused, match=r"already running.*3\.51\.3.*SHARD_IDS"):
            await stock(path, "Ada")
        for name in ("rollwright.db", "rollwright.db-wal"):
            assert contents(path.parent)[name] == before[name]
    await stock(path, "Ada")
    assert names_in(path) == ["Ada", "Twin", "Twin"]


async def test_one_process_may_open_it_twice_and_holds_it_until_both_close(path, sqlite):
    sqlite(OLD)
    await (first := Database(path)).open()
    await stock(path, "Ada")
    with pytest.raises(AssertionError), bots(path, sqlite=OLD):
        pass
    await first.close()
    with bots(path, sqlite=OLD):
        assert names_in(path) == ["Ada", "Twin", "Twin"]


async def test_which_versions_may_share(path, sqlite):
    fixed = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0), (4, 0, 0)]
    with bots(path):
        for version in fixed:
            sqlite(version)
            await stock(path)
        for version in [(3, 44, 5), (3, 45, 0), (3, 46, 1), (3, 50, 6), (3, 51, 0), (3, 51, 2)]:
            sqlite(version)
            with pytest.raises(DatabaseRefused, match="already running"):
                await stock(path)


def test_no_command_writes_or_makes_a_checkpoint_beside_it(rollwright, path, sqlite, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    sqlite(OLD)
    asyncio.run(stock(path))
    with bots(path, sqlite=OLD):
        before = contents(path.parent)
        commands = ["doctor", "backup a.db", "use-again", "restore a.db", "start-anew"]
        commands.append("copy DATABASE_PATH b.db")
        assert [rollwright(*words.split()).code for words in commands] == [0, 0, 0, 2, 2, 2]
        for name in ("rollwright.db", "rollwright.db-wal"):
            assert contents(path.parent)[name] == before[name]
    assert names_in(path.with_name("a.db")) == ["Twin", "Twin"]


@pytest.mark.parametrize(
    ("version", "ids", "code"), [(OLD, "0", 2), (OLD, "0-1", 0), (FIXED, "0", 0)]
)
def test_doctor_foresees_it(rollwright, sqlite, tmp_path, version, ids, code):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nSHARD_COUNT=2\nSHARD_IDS={ids}\n")
    sqlite(version)
    done = rollwright("doctor")
    assert (done.code, "3.51.3" in done.err) == (code, bool(code))
