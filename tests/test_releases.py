"""What every release stored, exported and posted still works."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.admin import erasure, servers
from storage.sqlite.database import Database
from tests.harness import postgres, taps
from tests.harness.release import export, release_table, reopen

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())
WHOLE = ("name", "owner", "ruleset", "method", "options", "scores", "first_scores", "facts", "log")

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
async def reopened(club, release):
    """The server, with the bot restarted on a copy of that release's database."""
    table, dump = release_table(club), release / "postgres.sql"
    if isinstance(club.location, Path):
        await reopen(club, release)
    elif dump.exists():
        club.location = postgres.leftovers.enter_context(postgres.new_database(empty=True))
        postgres.run(club.location, dump.read_text("utf-8"))
        await club.restart()
    else:
        pytest.skip("This release did not run on PostgreSQL")
    return table


def characters_in(data):
    return json.loads(data)["characters"]


def holds(now, then):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def test_its_database_opens_whole(reopened, release):
    then = characters_in((release / "server.json").read_bytes())
    now = characters_in(await export(reopened.referee, what="server"))
    assert len(then) > 10
    assert [old["id"] for new, old in zip(now, then, strict=True) if not holds(new, old)] == []
    for character in then:
        for command in ("character show", "character log"):
            shown = await reopened.referee.slash(command, name=f"#{character['id']}")
            assert shown.raw.embeds
    campaign = await reopened.ada.slash("campaign")
    assert "Spinward" in campaign
    assert "Best Six of Seven" in campaign
    assert "Dwarf" in await reopened.ada.slash("rifts race")
    assert "1 made" in await taps.attempts_of(reopened.referee, reopened.cleo)


async def test_its_buttons_still_work(reopened, release):
    for button in json.loads((release / "buttons.json").read_text("utf-8")):
        member = getattr(reopened, button["member"])
        screen = await member.slash("roll", expression="1")
        assert button["answer"] in await member.press_id(screen, button["id"])


@pytest.mark.parametrize(("form", "kept"), [("json", WHOLE), ("csv", ("name", "scores", "notes"))])
async def test_its_exports_import(club, release, form, kept):
    table = release_table(club)
    await club.env.settle()
    file = f"server.{form}", (release / f"server.{form}").read_bytes()
    await table.referee.slash("character import", file=file)
    then = characters_in((release / "server.json").read_bytes())
    now = characters_in(await export(table.referee, what="server"))
    assert holds(now, [{key: character[key] for key in kept} for character in then])


def test_its_database_has_something_in_every_table(release):
    uri = f"{(release / 'rollwright.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        assert [
            t for t in servers.tables(db) if not db.execute(f"SELECT 1 FROM {t}").fetchone()
        ] == []


async def test_an_owner_stored_without_a_name_is_found_for_erasing(release, tmp_path):
    path = Path(shutil.copy(release / "rollwright.db", tmp_path))
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'servers_by_player'").fetchone():
            pytest.skip("This release gave every owner a row")
        server, owner = db.execute("SELECT guild_id, max(owner_id) FROM characters").fetchone()
        db.executescript("DELETE FROM players; DELETE FROM imported_names")
        db.execute("DELETE FROM attempt_grants")
    database = Database(path)
    await database.open()
    await database.close()
    with closing(sqlite3.connect(path)) as db:
        assert erasure.servers_that_know(db, owner) == [server]
