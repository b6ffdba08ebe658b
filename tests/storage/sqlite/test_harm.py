"""A database that is lost or damaged takes no more writes, and the host is told what to do."""

import asyncio
import os
import shutil

import pytest

from storage.engine.errors import DatabaseHarmed, DatabaseRefused
from storage.records import players
from storage.sqlite import files, migrations
from storage.sqlite.database import Database
from tests.harness.hosting import bots, contents, names_in, stock
from tests.harness.records import query

ADVICE = "rollwright restore"
posix = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody remove an open file")


def delete(path):
    path.unlink()


def empty(path):
    os.truncate(path, 0)


def replace(path):
    shutil.copyfile(path, f"{path}.new")
    path.with_name(f"{path.name}.new").replace(path)


def delete_the_log(path):
    files.beside(path, "-wal").unlink()


def zero_a_page(path):
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'rolls'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def cut_short(path):
    """The lost byte is the last of some text, so every page still makes sense."""
    query(path, "INSERT INTO players VALUES (2, 1, :name)", name="Kell" * 5000)
    os.truncate(path, path.stat().st_size - 1)


def remember(ledger):
    players.remember(ledger, 5, "Kell")


@pytest.fixture
def path(tmp_path):
    asyncio.run(stock(tmp_path / "rollwright.db", "Ada"))
    return tmp_path / "rollwright.db"


@pytest.fixture
async def database(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()


@pytest.mark.parametrize("harm", [delete, empty, zero_a_page, cut_short])
def test_the_start_is_refused_and_doctor_agrees(rollwright, path, harm):
    assert rollwright("backup", "copy.db").code == 0
    harm(path)
    before = contents(path.parent)
    with pytest.raises(DatabaseRefused, match=ADVICE):
        asyncio.run(stock(path))
    assert "rollwright restore" in rollwright("doctor").err
    assert "rollwright restore" in rollwright("backup", "other.db").err
    assert contents(path.parent) == before
    assert rollwright("restore", "copy.db").code == 0
    asyncio.run(stock(path))
    assert names_in(path) == ["Ada"]


async def test_a_file_that_is_cut_short_is_not_upgraded(path):
    cut_short(path)
    with pytest.raises(DatabaseRefused, match="cut short"):
        await stock(path, steps=[*migrations.scripts(), "CREATE TABLE future (a);"])


async def test_the_log_of_an_emptied_file_is_left_alone(path):
    with bots(path):
        pass
    empty(path)
    before = contents(path.parent)
    with pytest.raises(DatabaseRefused, match="is empty"):
        await stock(path)
    assert contents(path.parent) == before


def test_a_host_can_start_anew_as_the_refusal_says(rollwright, path):
    delete(path)
    with pytest.raises(DatabaseRefused, match="rollwright start-anew"):
        asyncio.run(stock(path))
    assert rollwright("start-anew").code == 0
    asyncio.run(stock(path, "Bram"))
    assert names_in(path) == ["Bram"]


async def test_a_first_start_takes_an_empty_file(tmp_path):
    (tmp_path / "a.db").touch()
    await stock(tmp_path / "a.db", "Ada")
    assert names_in(tmp_path / "a.db") == ["Ada"]


@posix
@pytest.mark.parametrize("harm", [delete, empty, replace, delete_the_log])
async def test_no_write_is_confirmed_once_the_file_is_gone(database, harm, caplog):
    def harmed_meanwhile(ledger):
        remember(ledger)
        harm(database.path)

    with pytest.raises(DatabaseHarmed, match=ADVICE):
        await database.write(1, harmed_meanwhile)
    with pytest.raises(DatabaseHarmed, match=ADVICE):
        await database.write(1, remember)
    assert [record.levelname for record in caplog.records] == ["CRITICAL"]


@pytest.mark.parametrize("found_by", ["a read", "the check"])
async def test_a_bad_page_stops_writes_to_all_others(database, found_by):
    zero_a_page(database.path)
    with pytest.raises(DatabaseHarmed, match=ADVICE):
        if found_by == "a read":
            await database.survey(lambda db: db.execute("SELECT * FROM rolls").fetchall())
        else:
            await database.check()
    with pytest.raises(DatabaseHarmed):
        await database.write(1, remember)
    assert await database.read(1, players.every) == {0: "Ada"}


@posix
@pytest.mark.sqlite_only
async def test_the_player_is_told(club, table):
    delete(club.location)
    answer = await table.ada.slash("traveller roll")
    assert answer.private and "rollwright doctor" in answer and "UPP" not in answer
    club.errors_expected = 1


async def test_the_scrub_runs_on_the_writing_connection(database):
    statements = []
    await database.write_for_host(lambda db: db.set_trace_callback(statements.append))
    assert await database.scrub()
    assert "PRAGMA wal_checkpoint(TRUNCATE)" in statements
    wait = await database.write_for_host(lambda db: db.execute("PRAGMA busy_timeout").fetchone()[0])
    assert wait == 1000
