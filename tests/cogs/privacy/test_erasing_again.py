"""What was erased stays erased when a backup is put back, or the host is told that it did not."""

import json
import shutil
from itertools import count, product

import pytest

from storage import locations
from storage.admin import copying
from storage.sqlite import files
from tests.bot.host.test_housekeeping import OUTLASTING, remove_bot, rows_of
from tests.cogs.privacy.test_erasing_servers import CONFIRM, asked
from tests.cogs.privacy.test_privacy import erase, mentions
from tests.harness import postgres, taps
from tests.harness.cast import enter
from tests.harness.copies import KINDS, tables_in
from tests.harness.records import query
from tests.harness.release import release_table, reopen
from tests.storage.sqlite import test_restores
from tests.storage.sqlite.test_restores import back_up
from tests.test_releases import BEFORE_ERASURES


@pytest.fixture
def location(tmp_path):
    """A file, even where a copy goes to PostgreSQL."""
    return tmp_path / "club.db"


COULD_NOT = "could not be made again"

put_back = test_restores.put_back


def restore_over_loss(path, copy):
    path.unlink()
    test_restores.restore(path, copy)


def restore_without_the_duplicate(path, copy):
    files.beside(path, files.ERASURES).unlink()
    test_restores.restore(path, copy)


WAYS = [
    *(way for way in test_restores.WAYS if way is not test_restores.restore_on_a_new_machine),
    restore_over_loss,
    restore_without_the_duplicate,
]


@pytest.fixture
def new(tmp_path):
    """Names a new database of a kind, which outlasts the bot."""
    numbers = count()

    def new(kind):
        if kind == "url":
            return postgres.leftovers.enter_context(postgres.new_database(empty=True))
        return tmp_path / f"copy{next(numbers)}.db"

    return new


def names(club):
    return {name for (name,) in query(club.location, "SELECT name FROM characters")}


@pytest.fixture
async def backup(club, table):
    """A backup with Ada's Kell and Bram's Mara. Ada has erased her data since."""
    await taps.set_limit(table.referee, 1)
    await table.ada.slash("traveller roll", name="Kell")
    await table.ada.slash("roll", expression="d6")
    await table.bram.slash("traveller roll", name="Mara")
    backup = back_up(club)
    await erase(table.ada)
    return backup


@pytest.fixture
def restore(club, rollwright, monkeypatch):
    """Stop the bot and run the command. Gives what it printed."""

    async def run(backup):
        await club.bot.database.close()
        monkeypatch.setenv("DATABASE_PATH", str(club.location))
        said = rollwright("restore", backup)
        assert said.code == 0
        return said.out

    return run


@pytest.mark.parametrize("way", WAYS)
async def test_players_and_servers_are_erased_again(club, table, put_back, way):
    other = club.server("Elsewhere")
    await enter(other.ada, "traveller")
    await taps.set_limit(table.referee, 1)
    for player, name in ((table.ada, "Kell"), (table.bram, "Mara")):
        await player.slash("traveller roll", name=name)
    backup = back_up(club)
    await erase(table.ada)
    await other.referee.press(await asked(other.referee), CONFIRM)
    await put_back(way, backup)
    assert (names(club), mentions(club, table.ada), rows_of(club, other)) == ({"Mara"}, [], {})
    assert "the limit is 1" in await table.ada.slash("traveller roll")


async def test_a_server_that_removed_the_bot_is_erased_again(club, table, put_back, caplog):
    await enter(table.ada, "traveller")
    backup = back_up(club)
    remove_bot(club, table)
    await club.wait(days=31)
    await put_back(test_restores.restore, backup)
    assert rows_of(club, table) == {}
    assert f"Erasing server {table.id} again" in "".join(
        record.message for record in caplog.records if record.levelname == "WARNING"
    )


def put_back_a_snapshot(path, _):
    for part in files.parts(path):
        part.unlink(missing_ok=True)
    shutil.copytree(path.with_name("snapshot"), path.parent, dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("way", "removed"),
    [
        *product([test_restores.restore, test_restores.copy_by_hand], ["before", "after"]),
        (put_back_a_snapshot, "after"),
    ],
)
async def test_idleness_erases_nothing_after_a_restore(club, table, put_back, way, removed):
    await enter(table.ada, "traveller")
    if removed == "before":
        remove_bot(club, table)
    await club.wait(days=1)
    backup = back_up(club)
    shutil.copytree(club.location.parent, club.location.with_name("snapshot"))
    remove_bot(club, table)
    await club.wait(days=1)
    assert "Kell" in await table.ada.slash("party")
    del club.env.backend.guilds[table.id]
    await put_back(way, backup)
    await club.wait(days=45)
    assert names(club) == {"Kell"}


@pytest.mark.parametrize("kind", KINDS)
async def test_nor_after_the_source_of_a_copy_is_used_again(club, table, new, kind):
    club.location = source = new(kind)
    await club.restart()
    await enter(table.ada, "traveller")
    remove_bot(club, table)
    await club.wait(days=1)
    await club.bot.database.close()
    copying.copy(source, new("file"), lambda *_: None)
    assert locations.use_again(source)
    del club.env.backend.guilds[table.id]
    await club.restart()
    await club.wait(days=45)
    assert names(club) == {"Kell"}


@pytest.mark.parametrize("whose", ["a player's", "a server's"])
async def test_what_was_made_after_the_erasure_stays(club, table, backup, put_back, whose):
    if whose == "a server's":
        await table.referee.press(await asked(table.referee), CONFIRM)
    await enter(table.referee, "traveller", player=table.ada, name="Nell")
    later = back_up(club, "later.db")
    for copy, has_nell in ((later, True), (backup, False), (later, True)):
        await put_back(test_restores.restore, copy)
        assert ("Nell" in names(club)) == has_nell and "Kell" not in names(club)


async def test_a_copy_that_went_on_without_the_record_loses_nothing_to_it(
    club, table, backup, put_back, caplog
):
    beside = files.beside(club.location, files.ERASURES)
    record = beside.read_bytes()
    await put_back(test_restores.restore_on_a_new_machine, backup)
    assert COULD_NOT in caplog.text
    await club.wait(minutes=1)
    await enter(table.referee, "traveller", player=table.ada, name="Nell")
    later = back_up(club, "later.db")
    await club.bot.database.close()
    beside.write_bytes(record)
    await put_back(test_restores.restore, later)
    assert "Nell" in names(club) and "newer data would go" in caplog.text


async def test_the_record_is_written_at_once_and_names_nobody(club, table, backup):
    record = files.beside(club.location, files.ERASURES).read_text()
    assert len(json.loads(record)) == 1 and str(table.ada.id) not in record


@pytest.mark.parametrize("lost", [[], [""]], ids=["nothing", "the database"])
async def test_restore_says_what_will_be_erased_again(club, backup, restore, lost):
    await club.bot.database.close()
    for ending in lost:
        files.beside(club.location, ending).unlink()
    said = await restore(backup)
    assert "repeats 1 erasure" in said and COULD_NOT not in said


@pytest.mark.parametrize("started", [False, True])
async def test_restore_on_a_new_machine_says_that_it_could_not(club, backup, restore, started):
    await club.bot.database.close()
    for part in files.parts(club.location):
        part.unlink(missing_ok=True)
    for _ in range(3 * started):
        await club.restart()
    assert COULD_NOT in await restore(backup)


async def test_a_backup_of_an_older_release_is_erased_again_as_far_as_is_known(club, restore):
    table = release_table(club)
    await reopen(club, BEFORE_ERASURES)
    await club.wait(days=1)
    await erase(table.ada)
    said = await restore(BEFORE_ERASURES / "rollwright.db")
    assert "repeats 1 erasure" in said and COULD_NOT in said
    await club.restart()
    assert names(club) and mentions(club, table.ada) == []


@pytest.mark.parametrize("then", ["start", "copy"])
async def test_the_record_outlasts_going_back_to_an_older_release(club, new, then):
    table = release_table(club)
    await reopen(club, BEFORE_ERASURES)
    await club.wait(days=1)
    await erase(table.ada)
    await club.bot.database.close()
    # What that release leaves: its own format, in use, and a marker that it wrote.
    shutil.copyfile(BEFORE_ERASURES / "rollwright.db", club.location)
    query(club.location, "PRAGMA journal_mode = WAL")
    files.beside(club.location, files.MARKER).write_text('{"serial": 0}')
    if then == "copy":
        source, club.location = club.location, new("file")
        assert copying.copy(source, club.location, lambda *_: None).erasures_due == 1
    await club.restart()
    assert names(club) and mentions(club, table.ada) == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("holder", ["source", "target"])
async def test_copy_carries_the_record(club, table, backup, rollwright, new, kind, holder):
    await club.bot.database.close()
    source, target = club.location, new(kind)
    if holder == "source":
        shutil.copyfile(backup, source)
    else:
        copying.copy(source, target, lambda *_: None)
        for name in set(tables_in(target)) - {*OUTLASTING, "host_notes", "rollwright_format"}:
            query(target, f"DELETE FROM {name}")
        source = backup
    assert "repeats 1 erasure" in rollwright("copy", source, target).out
    club.location = target
    await club.restart()
    assert (names(club), mentions(club, table.ada)) == ({"Mara"}, [])


@pytest.mark.parametrize("kind", KINDS)
async def test_an_erasure_in_a_trial_spares_the_real_server(
    club, table, rollwright, monkeypatch, new, kind
):
    await enter(table.ada, "traveller")
    await club.bot.database.close()
    source, club.location = club.location, new(kind)
    assert rollwright("copy", source, club.location).code == 0
    await club.restart()
    await table.referee.press(await asked(table.referee), CONFIRM)
    await club.bot.database.close()
    monkeypatch.setenv("DATABASE_PATH", str(source))
    assert "Erasures made there are not repeated" in rollwright("use-again").out
    said = rollwright("copy", source, club.location).out
    assert "1 erasure made in TO will not be repeated" in said and "repeats" not in said
    await club.restart()
    assert names(club) == {"Kell"}
