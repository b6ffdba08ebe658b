"""What was erased stays erased when a backup is put back, or the host is told that it did not."""

import json
import shutil

import pytest

from storage import copying, files
from tests.cogs import test_restores
from tests.cogs.test_erasing_servers import CONFIRM, asked
from tests.cogs.test_housekeeping import OUTLASTING, remove_bot, rows_of
from tests.cogs.test_privacy import erase, mentions
from tests.cogs.test_restores import back_up
from tests.harness import postgres
from tests.harness.cast import enter
from tests.harness.copies import KINDS, tables_in
from tests.harness.records import query
from tests.harness.release import release_table, reopen
from tests.test_releases import RELEASES


@pytest.fixture
def location(tmp_path):
    """A file, even where a copy goes to PostgreSQL."""
    return tmp_path / "club.db"


COULD_NOT = "could not be made again"

put_back = test_restores.put_back


def restore_over_loss(path, copy):
    path.unlink()
    test_restores.restore(path, copy)


def restore_without_the_marker(path, copy):
    files.beside(path, files.MARKER).unlink()
    test_restores.restore(path, copy)


WAYS = [
    *(way for way in test_restores.WAYS if way is not test_restores.restore_on_a_new_machine),
    restore_over_loss,
    restore_without_the_marker,
]


def names(club):
    return {name for (name,) in query(club.location, "SELECT name FROM characters")}


@pytest.fixture
async def backup(club, table):
    """A backup with Ada's Kell and Bram's Mara. Ada has erased her data since."""
    await table.referee.slash("referee limit", attempts=1)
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
    await table.referee.slash("referee limit", attempts=1)
    for player, name in ((table.ada, "Kell"), (table.bram, "Mara")):
        await player.slash("traveller roll", name=name)
    backup = back_up(club)
    await erase(table.ada)
    await other.referee.press(await asked(other.referee), CONFIRM)
    await put_back(way, backup)
    assert (names(club), mentions(club, table.ada), rows_of(club, other)) == ({"Mara"}, [], {})
    assert "the limit is 1" in await table.ada.slash("traveller roll")


async def test_a_server_that_removed_the_bot_is_erased_again(club, table, put_back):
    await enter(table.ada, "traveller")
    backup = back_up(club)
    remove_bot(club, table)
    await club.wait(days=31)
    await put_back(test_restores.restore, backup)
    assert rows_of(club, table) == {}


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
    marker = files.beside(club.location, files.MARKER)
    record = marker.read_bytes()
    await put_back(test_restores.restore_on_a_new_machine, backup)
    assert COULD_NOT in caplog.text
    await club.wait(minutes=1)
    await enter(table.referee, "traveller", player=table.ada, name="Nell")
    later = back_up(club, "later.db")
    await club.bot.database.close()
    marker.write_bytes(record)
    await put_back(test_restores.restore, later)
    assert "Nell" in names(club) and "newer data would go" in caplog.text


async def test_the_record_is_written_at_once_and_names_nobody(club, table, backup):
    record = files.beside(club.location, files.MARKER).read_text()
    assert len(json.loads(record)["erasures"]) == 1 and str(table.ada.id) not in record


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
    await reopen(club, RELEASES[-1])
    await club.wait(days=1)
    await erase(table.ada)
    said = await restore(RELEASES[-1] / "rollwright.db")
    assert "repeats 1 erasure" in said and COULD_NOT in said
    await club.restart()
    assert names(club) and mentions(club, table.ada) == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("holder", ["source", "target"])
async def test_copy_carries_the_record(club, table, backup, tmp_path, kind, holder):
    await club.bot.database.close()
    source, target = club.location, tmp_path / "moved.db"
    if kind == "url":
        target = postgres.leftovers.enter_context(postgres.new_database(empty=True))
    if holder == "source":
        shutil.copyfile(backup, source)
    else:
        copying.copy(source, target, lambda *_: None)
        for name in set(tables_in(target)) - {*OUTLASTING, "host_notes", "rollwright_format"}:
            query(target, f"DELETE FROM {name}")
        source = backup
    copying.copy(source, target, lambda *_: None)
    club.location = target
    await club.restart()
    assert (names(club), mentions(club, table.ada)) == ({"Mara"}, [])
