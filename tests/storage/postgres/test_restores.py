"""The commands that a host is given for PostgreSQL work, and a restore confuses no button."""

import os
import re
import subprocess
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from storage.locations import engine_at
from tests.bot.host.test_housekeeping import remove_bot
from tests.cogs.privacy.test_privacy import erase
from tests.harness.postgres import PASSWORD, needs_postgres, new_database, new_user, run
from tests.harness.postgres_server import PostgresServer, programs

pytestmark = needs_postgres

OUT_OF_DATE = "out of date"


@pytest.fixture(params=["public", "Dice"])
def location(request):
    """A database of an ordinary user's, beside another program's table."""
    with new_database(empty=True) as admins, new_user(admins) as url:
        run(
            admins,
            'CREATE SCHEMA "Dice"; CREATE SCHEMA shop; CREATE TABLE shop.orders (id int); '
            f'GRANT ALL ON SCHEMA public, "Dice" TO {urlsplit(url).username}',
        )
        yield url if request.param == "public" else f"{url}?options=-csearch_path%3D%22Dice%22"


@pytest.fixture
def follow(rollwright, location, monkeypatch):
    """Run one of our commands, and then those that it prints."""
    monkeypatch.setenv("DATABASE_URL", location)
    path = f"{programs()}{os.pathsep}{os.environ['PATH']}"

    def follow(*arguments):
        said = rollwright(*arguments)
        assert said.code == 2
        assert PASSWORD not in said.err
        commands = re.findall(r"^(?:\(umask|pg_\w+|psql) .*", said.err, re.MULTILINE)
        assert commands
        env = {"PATH": path, "PGPASSWORD": PASSWORD}
        paste = partial(subprocess.run, "\n".join(commands), shell=True, check=True, env=env)
        paste()
        return paste

    return follow


@pytest.fixture
def stopped(club, monkeypatch):
    """Stop the bot, do something, and start it an hour later."""

    async def stopped(deed, *arguments):
        await club.bot.database.close()
        later = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: later)
        deed(*arguments)
        await club.restart()

    return stopped


async def make(player, name):
    sheet = await player.slash("traveller roll")
    await player.submit(await player.press(sheet, "Give a name"), name)
    return sheet


def stored(url):
    return dict(run(url, "SELECT name, id FROM characters"))


async def test_what_named_a_lost_character_never_reaches_another(table, location, follow, stopped):
    old = await make(table.ada, "Old")
    follow("backup", "my copy.dump")
    asked = []
    for name in ("Kell", "Mara", "Nell"):
        await make(table.ada, name)
        for confirmation in asked:
            assert OUT_OF_DATE in await table.ada.press(confirmation, "Delete it")
        assert set(stored(location)) == {"Old", name}
        asked.append(await table.ada.slash("character delete", name=name))
        await stopped(follow, "restore", "my copy.dump")
    assert "Old" in await table.ada.press(old, "Full log")


@pytest.mark.parametrize("command", [["start-anew"], ["restore", "copy.dump"]])
async def test_nothing_is_replaced_if_it_could_not_be_set_aside(table, location, follow, command):
    follow("backup", "copy.dump")
    await make(table.ada, "Kell")
    # pg_dump fails on a table that it may not read, as it does for a server newer than itself.
    run(location, "CREATE TABLE closed (id int); REVOKE ALL ON closed FROM CURRENT_USER")
    with pytest.raises(subprocess.CalledProcessError):
        follow(*command)
    assert set(stored(location)) == {"Kell"}


async def test_a_second_paste_keeps_what_the_first_set_aside(club, follow):
    await club.bot.database.close()
    paste = follow("start-anew")
    time.sleep(1)
    paste()
    assert len(list(Path().glob("before-restore-*.dump"))) == 2


async def test_erasures_are_made_again(club, table, location, follow, stopped, caplog):
    for player, name in ((table.ada, "Kell"), (table.bram, "Mara")):
        await make(player, name)
    follow("backup", "copy.dump")
    await erase(table.ada)
    await make(table.ada, "Nell")
    follow("backup", "later.dump")
    for file, left in (("later", {"Mara", "Nell"}), ("copy", {"Mara"})) * 2:
        await stopped(follow, "restore", f"{file}.dump")
        assert set(stored(location)) == left
    assert "could not be made again" not in caplog.text
    assert not run(location, "SELECT 1 FROM pg_tables WHERE tablename LIKE 'erasures_aside%'")


async def test_the_printed_lines_can_be_run_again_after_a_failure(
    table, location, follow, stopped, tmp_path
):
    await make(table.ada, "Kell")
    follow("backup", "copy.dump")
    with pytest.raises(subprocess.CalledProcessError):
        follow("restore", "typo.dump")
    follow("backup", "meanwhile.dump")
    await erase(table.ada)
    await stopped(follow, "restore", "meanwhile.dump")
    assert stored(location) == {}


async def test_idleness_erases_nothing_after_a_restore(club, table, location, follow, stopped):
    await make(table.ada, "Kell")
    remove_bot(club, table)
    await club.wait(days=1)
    follow("backup", "copy.dump")
    assert "Kell" in await table.ada.slash("party")
    del club.env.backend.guilds[table.id]
    await stopped(follow, "restore", "copy.dump")
    await club.wait(days=45)
    assert set(stored(location)) == {"Kell"}


async def test_without_the_record_the_host_is_told(club, location, rollwright, follow, caplog):
    await club.bot.database.close()
    run(location, "UPDATE rollwright_format SET home = 'restored'")
    await club.restart()
    assert "could not be made again" in caplog.text
    with new_database(empty=True) as empty, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", empty)
        assert "could not be made again" in rollwright("restore", "copy.dump").err


async def test_a_restart_or_a_rewritten_table_is_no_restore(table, location, stopped):
    await make(table.ada, "Old")
    await stopped(run, location, "VACUUM FULL rollwright_format")
    await make(table.ada, "Kell")
    assert stored(location) == {"Old": 1, "Kell": 2}


async def test_starting_anew_gives_no_id_out_again(table, location, follow, stopped, tmp_path):
    await make(table.ada, "Old")
    asked = await table.ada.slash("character delete", name="Old")
    await stopped(follow, "start-anew")
    await make(table.ada, "Kell")
    await table.ada.press(asked, "Delete it")
    assert stored(location) == {"Kell": 2}
    [aside] = tmp_path.glob("before-restore-*.dump")
    await stopped(follow, "restore", aside.rename("aside.dump"))
    assert stored(location) == {"Old": 1}


async def test_players_are_told_what_erasure_means_there(club, table):
    club.options["daily_backups"] = 7
    await club.restart()
    statement = await table.ada.slash("privacy")
    assert "database server's files" in statement
    assert "daily backups" not in statement


async def leaps(url):
    floor = "SELECT value FROM host_notes WHERE key = 'id floor'"
    database = engine_at(url)
    before = (
        run(url, floor) if run(url, "SELECT 1 FROM pg_tables WHERE tablename = 'seats'") else []
    )
    await database.open()
    await database.close()
    return run(url, floor) != before


async def test_a_recovery_to_a_new_timeline_is_seen_and_a_crash_is_not():
    with PostgresServer(fsync="off") as server:
        assert not await leaps(server.url)
        server.restart()
        assert not await leaps(server.url)
        [(folder,)] = run(server.url, "SHOW data_directory")
        server.stop()
        Path(folder, "standby.signal").touch()
        server.start()
        run(server.url, "SELECT pg_promote()")
        assert await leaps(server.url)
        assert not await leaps(server.url)
        run(server.url, "UPDATE rollwright_format SET home = 'restored'")
        assert await leaps(server.url)


async def test_it_does_without_the_functions_that_a_provider_withholds():
    with new_database(empty=True) as admins, new_user(admins) as url:
        run(
            admins,
            "REVOKE ALL ON FUNCTION pg_control_system, pg_walfile_name FROM PUBLIC; "
            "GRANT ALL ON SCHEMA public TO PUBLIC",
        )
        assert not await leaps(url)
        assert not await leaps(url)
