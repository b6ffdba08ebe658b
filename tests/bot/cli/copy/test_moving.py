"""What `rollwright copy` carries over, and that the bot goes on from there."""

import asyncio
import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bot.host.settings import read_database_url
from scripts.keep_release import play
from storage.admin import copying
from storage.locations import engine_at, use_again
from storage.sqlite import files, migrations
from tests.cogs import evening
from tests.harness.copies import KINDS, everything, tables_in
from tests.harness.hosting import bots, contents, stock
from tests.harness.postgres import PASSWORD, needs_postgres, new_user, run
from tests.harness.records import query
from tests.harness.release import export, release_table
from tests.test_releases import RELEASES, characters_in, holds

AWKWARD = "\\N\ttab\r\nline \\. \\ ' \" %s :guild é 🎲"


@pytest.fixture
def location(tmp_path):
    """The first source, which is a file whatever the run's engine."""
    return tmp_path / "club.db"


@pytest.fixture
def copy(rollwright):
    """Copy as a trial, after which both ends can be served and compared."""

    def copy(source, target):
        done = rollwright("copy", source, target)
        assert done.code == 0, done.err
        assert "they are the same" in done.out
        if "://" in str(source):
            use_again(read_database_url(source))
        else:
            # `use_again` would write to it.
            files.beside(Path(source), files.MOVED).unlink(missing_ok=True)
        return done

    return copy


async def serve(club, place):
    club.location = place
    await club.restart()


def next_id(place):
    """The id that server 1 gives its next character, once a bot has started there."""

    async def start():
        database = engine_at(place, patience=60)
        await database.open()
        try:
            return await database.write(1, lambda ledger: ledger.next_id("characters"))
        finally:
            await database.close()

    return asyncio.run(start())


def fill_the_rest(path):
    """Put a row in each table that play left empty."""
    query(path, "INSERT INTO host_notes VALUES ('a note', 'x')")
    for table in tables_in(path):
        if not query(path, f"SELECT 1 FROM {table} LIMIT 1"):
            kinds = query(path, f"SELECT name, type FROM pragma_table_info('{table}')")
            samples = {"INTEGER": "1", "TEXT": "'[]'", "BLOB": "x'00'"}
            values = {name: samples[kind] for name, kind in kinds}
            links = f"SELECT * FROM pragma_foreign_key_list('{table}')"
            for _, _, parent, column, key, *_ in query(path, links):
                values[column] = f"(SELECT {key} FROM {parent} ORDER BY guild_id, id)"
            query(path, f"INSERT INTO {table} VALUES ({', '.join(values.values())})")


@pytest.mark.parametrize("kind", KINDS)
async def test_there_and_back_every_row_button_and_id_goes_on(club, table, copy, new, kind):
    await evening.set_up(club, table)
    release = release_table(club)
    buttons = await play(release)
    source = club.location
    await serve(club, new("file"))
    fill_the_rest(source)
    tables = tables_in(source)
    copy(source, there := new(kind))
    copy(there, back := new("file"))
    assert everything(back, tables) == everything(source, tables)
    assert {name for name, _ in everything(back, tables)} == set(tables)

    [(last,)] = query(source, f"SELECT max(id) FROM characters WHERE guild_id = {release.id}")
    for target, posted in ((new(kind), buttons[::2]), (new("file"), buttons[1::2])):
        before = everything(source, tables)
        done = copy(source, target)
        assert everything(target, tables) == before == everything(source, tables)
        assert f"all {len(tables)} tables" in done.out and "is a backup" not in done.out

        await serve(club, target)
        made = await release.bram.slash("character enter", ruleset="traveller", scores="777777")
        assert re.search(rf"#{last + 1}\b", made.text)
        for button in posted:
            member = getattr(release, button["member"])
            screen = await member.slash("roll", expression="1")
            assert button["answer"] in await member.press_id(screen, button["id"])
        await serve(club, new("file"))
        source = target
        [(last,)] = query(source, f"SELECT max(id) FROM characters WHERE guild_id = {release.id}")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_a_released_database_is_copied_whole_and_left_alone(
    club, copy, new, tmp_path, kind, release
):
    table, folder = release_table(club), shutil.copytree(release, tmp_path / "released")
    copy(folder / "rollwright.db", target := new(kind))
    assert contents(folder) == contents(release)
    await serve(club, target)
    then = characters_in((release / "server.json").read_bytes())
    assert holds(characters_in(await export(table.referee, what="server")), then)
    for button in json.loads((release / "buttons.json").read_text("utf-8")):
        member = getattr(table, button["member"])
        screen = await member.slash("roll", expression="1")
        assert button["answer"] in await member.press_id(screen, button["id"])


@pytest.mark.parametrize("kind", KINDS)
class TestIds:
    def test_an_older_format_in_use_does_not_leap(self, copy, new, kind, location):
        asyncio.run(stock(location, "Ada", steps=migrations.scripts()[:9]))
        query(location, "INSERT INTO counters VALUES (1, 'characters', 4)")
        copy(location, target := new(kind))
        assert next_id(target) == 5
        assert query(location, "PRAGMA user_version") == [(9,)]

    def test_a_read_only_file_is_no_backup(self, copy, new, kind, location, monkeypatch):
        assert next_id(location) == 1
        # Real permissions would not bind a test that runs as root.
        monkeypatch.setattr(os, "access", lambda file, mode: file != location or mode == os.R_OK)
        copy(location, target := new(kind))
        assert next_id(target) == 2

    def test_a_target_that_was_started_once_counts_as_empty(self, copy, new, kind, location):
        assert next_id(location) == 1
        target = new(kind)
        assert [next_id(target) for _ in range(5)] == [1, 2, 3, 4, 5]
        copy(location, target)
        assert next_id(target) == 2

    def test_back_into_the_file_that_it_came_from(self, rollwright, copy, new, kind, tmp_path):
        asyncio.run(stock(home := tmp_path / "rollwright.db", "Ada"))
        assert next_id(home) == 1
        copy(home, away := new(kind))
        assert [next_id(away), next_id(away), next_id(home)] == [2, 3, 2]
        assert rollwright("start-anew").code == 0
        copy(away, home)
        assert next_id(home) == 4

    def test_a_backup_leaps(self, rollwright, copy, new, kind, tmp_path):
        assert next_id(tmp_path / "rollwright.db") == 1
        assert rollwright("backup", "backup.db").code == 0
        target = new(kind)
        assert "is a backup" in copy("backup.db", target).out
        assert next_id(target) > 10_000

    def test_an_older_file_put_back_by_hand_leaps(self, copy, new, kind, location):
        assert next_id(location) == 1
        older = location.read_bytes()
        assert next_id(location) == 2
        location.write_bytes(older)
        copy(location, target := new(kind))
        assert next_id(target) > 10_000

    def test_a_restored_file_skips_just_what_was_lost(self, rollwright, copy, new, kind, tmp_path):
        path = tmp_path / "rollwright.db"
        assert next_id(path) == 1
        assert rollwright("backup", "backup.db").code == 0
        assert [next_id(path), next_id(path)] == [2, 3]
        assert rollwright("restore", "backup.db").code == 0
        copy(path, target := new(kind))
        assert next_id(target) == 4 == next_id(path)


@needs_postgres
def test_a_restored_postgres_leaps_in_the_copy_alone(copy, new, location):
    assert next_id(location) == 1
    copy(location, restored := new("url"))
    assert "is a backup" not in copy(restored, new("file")).out
    query(restored, "UPDATE rollwright_format SET home = 'elsewhere'")
    before = everything(restored, tables_in(restored))
    done = copy(restored, target := new("file"))
    assert "is a backup" in done.out and next_id(target) > 10_000
    assert everything(restored, tables_in(restored)) == before


@needs_postgres
def test_a_target_that_was_itself_restored_does_not_leap(copy, new, location):
    target = new("url")
    assert next_id(location) == next_id(target) == 1
    query(target, "UPDATE rollwright_format SET home = 'elsewhere'")
    copy(location, target)
    assert next_id(target) == 2


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_killed_bot_left_in_its_log_is_copied(copy, new, kind, location):
    with bots(location):
        pass
    log = location.with_name("club.db-wal")
    before = location.read_bytes(), log.read_bytes()
    copy(location, target := new(kind))
    assert query(target, "SELECT name FROM players") == [("Twin",), ("Twin",)]
    assert (location.read_bytes(), log.read_bytes()) == before


@needs_postgres
def test_text_passes_through_postgres_unchanged_but_for_nul(copy, new, location):
    asyncio.run(stock(location, AWKWARD, "", "a\0b\0", "\0"))
    done = copy(location, first := new("url"))
    assert "NUL" in done.out and "players: 2" in done.out
    second = new("url")
    assert "NUL" not in copy(first, second).out
    copy(second, back := new("file"))
    names = query(back, "SELECT name FROM players ORDER BY id")
    assert names == [(AWKWARD,), ("",), ("a\ufffdb\ufffd",), ("\ufffd",)]
    assert set(tables_in(back)) == set(tables_in(location))


@needs_postgres
def test_an_ordinary_user_with_a_schema_and_a_timeout(copy, new, location):
    asyncio.run(stock(location, "Ada"))
    with new_user(admins := new("url")) as url:
        user = urlsplit(url).username
        run(
            admins,
            f'CREATE SCHEMA "Dice" AUTHORIZATION {user}; CREATE TABLE players (theirs int); '
            f"ALTER ROLE {user} SET idle_in_transaction_session_timeout = 1",
        )
        copy(location, f"{url}?schema=Dice")
        done = copy(f"{url}?schema=Dice", back := new("file"))
    assert query(back, "SELECT name FROM players") == [("Ada",)]
    assert PASSWORD not in done.out + done.err


def test_a_file_keeps_nul(copy, new, location):
    asyncio.run(stock(location, "a\0b"))
    target = new("file")
    assert "NUL" not in copy(location, target).out
    assert query(target, "SELECT name FROM players") == [("a\0b",)]
    assert target.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("kind", KINDS)
def test_progress_is_told_a_batch_at_a_time(copy, new, kind, location):
    asyncio.run(stock(location))
    query(
        location,
        "INSERT INTO players WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
        "WHERE i < 2499) SELECT 1, i, 'Ada' FROM n",
    )
    source = new(kind)
    assert "Copying: 0 of 2,500 rows (0%)" in copy(location, source).err
    told = []
    total = copying.copy(source, new("file"), lambda *report: told.append(report)).rows
    for stage in ("Copying", "Comparing"):
        done = [rows for name, rows, of in told if name == stage and of == total]
        assert done[-3:] == [total - 1499, total - 499, total]


@needs_postgres
@pytest.mark.parametrize("word", ["DATABASE_URL", "database_url", "%DATABASE_URL%"])
def test_the_settings_are_named_by_their_words(copy, new, tmp_path, word):
    asyncio.run(stock(tmp_path / "mine.db", "Ada"))
    url = new("url")
    (tmp_path / ".env").write_text(f"DATABASE_PATH=mine.db\nDATABASE_URL={url}\n")
    copy("DATABASE_PATH", word)
    assert query(url, "SELECT name FROM players") == [("Ada",)]


def test_a_copy_that_took_the_last_of_the_disk_is_not_said_to_have_failed(
    copy, location, new, monkeypatch
):
    def full(file, data, write=Path.write_bytes):
        if target.exists():
            raise OSError("No space left on device")
        write(file, data)

    asyncio.run(stock(location, "Ada"))
    target = new("file")
    with monkeypatch.context() as patch:
        # The marker is written so, after the target has taken its name.
        patch.setattr(Path, "write_bytes", full)
        copy(location, target)
    assert next_id(target) == next_id(location)
