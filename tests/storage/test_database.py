import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage import migrations, players
from storage.database import Database
from storage.errors import DatabaseRefused


async def open_and_close(path, steps=None):
    database = Database(path, steps)
    await database.open()
    await database.close()


def run(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


async def newer(path):
    await open_and_close(path, [*migrations.scripts(), "CREATE TABLE future (a);"])


async def text(path):
    path.write_text("These are my campaign notes, and no database.\n" * 20)


async def foreign(path):
    run(path, "CREATE TABLE recipes (a)")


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
        await open_and_close(tmp_path / "a.db")
    assert contents(tmp_path) == before


async def test_a_failed_migration_leaves_the_old_version_whole(tmp_path):
    path, first = tmp_path / "a.db", "CREATE TABLE one (a);"
    await open_and_close(path, [first])
    with pytest.raises(DatabaseRefused, match="nonsense"):
        await open_and_close(path, [first, "CREATE TABLE two (a);\nnonsense;"])
    assert run(path, "SELECT name FROM sqlite_master") == [("one",)]
    await open_and_close(path, [first, "CREATE TABLE two (a);"])
    assert run(path, "PRAGMA user_version") == [(2,)]


async def test_a_transaction_is_all_or_nothing_and_keeps_to_its_server(tmp_path):
    def fail_halfway(ledger):
        players.remember(ledger, 5, "Half")
        ledger.execute("SELECT name FROM players")

    database = Database(tmp_path / "new folder" / "a.db")
    await database.open()
    try:
        await database.write(1, lambda ledger: players.remember(ledger, 5, "Ada"))
        with pytest.raises(ValueError, match="keep to its server"):
            await database.write(1, fail_halfway)
        assert await database.read(1, lambda ledger: players.name_of(ledger, 5)) == "Ada"
        assert await database.read(2, lambda ledger: players.name_of(ledger, 5)) == players.UNKNOWN
    finally:
        await database.close()


async def test_a_failure_among_writes_that_share_a_commit_undoes_only_itself(tmp_path):
    def remember(number):
        def work(ledger):
            players.remember(ledger, number, "Somebody")
            return 1 / (number % 3)

        return database.write(1, work)

    database = Database(tmp_path / "a.db")
    await database.open()
    outcomes = await asyncio.gather(*map(remember, range(30)), return_exceptions=True)
    await database.close()
    kept = [number for number in range(30) if number % 3]
    assert [n for n, outcome in enumerate(outcomes) if isinstance(outcome, float)] == kept
    assert run(tmp_path / "a.db", "SELECT id FROM players") == [(number,) for number in kept]
