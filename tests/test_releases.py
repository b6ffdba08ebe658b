"""What every release stored, exported and posted still works."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scripts import keep_release
from storage.admin import erasure, servers
from storage.sqlite.database import Database
from tests.harness import postgres, taps
from tests.harness.cast import add_game
from tests.harness.release import export, release_table, reopen

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = sorted(FIXTURES.iterdir())
BEFORE_ERASURES = FIXTURES / "0.2.0"
"""The last release that noted departures, and kept no record of erasures."""
WHOLE = ("name", "owner", "ruleset", "method", "options", "scores", "first_scores", "facts", "log")

with_games = pytest.mark.parametrize(
    "release",
    [folder for folder in RELEASES if folder.name not in ("0.1.0", "0.2.0")],
    ids=lambda folder: folder.name,
)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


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
    if form == "csv":
        # It holds only the name of a server's own game.
        for text in json.loads((release / "server.json").read_bytes()).get("games", {}).values():
            await add_game(table.referee, text)
    file = f"server.{form}", (release / f"server.{form}").read_bytes()
    await table.referee.slash("character import", file=file)
    then = characters_in((release / "server.json").read_bytes())
    now = characters_in(await export(table.referee, what="server"))
    assert holds(now, [{key: character[key] for key in kept} for character in then])


@with_games
async def test_its_games_tables_and_party_sheet_open_whole(reopened, release):
    then = json.loads((release / "server.json").read_bytes())
    now = json.loads(await export(reopened.referee, what="server"))
    assert now["games"] == then["games"] != {}
    assert holds(now["campaigns"], then["campaigns"])
    await use_its_content(reopened)


@with_games
async def test_its_games_tables_and_party_sheet_import(club, release):
    table, file = release_table(club), (release / "server.json").read_bytes()
    await club.env.settle()
    await table.referee.slash("character import", file=("server.json", file))
    await use_its_content(table)


async def use_its_content(table):
    """Play with all that `play_games` in scripts/keep_release.py left."""
    referee, dev, dice = table.referee, table.dev, table.club.dice
    sheet = await dev.slash("character show")
    for words in ("Wick", "Lantern Watch", "Ward 3 of 3", "poisoned (3 rounds)"):
        assert words in sheet
    dice.load(5, 5)
    assert "Clean" in await dev.slash("roll", expression="Wits")
    assert "Rope" in await dev.slash("set", changes="Kit")
    assert "5 → 4 of 6" in await dev.slash("set", changes="Torches-1", name="Party sheet")

    assert "A purse" in await dev.slash("roll", expression="Loot")
    dice.load(4)
    assert "A thief with A purse" in await referee.slash("roll", expression="Ambush")
    for_players, for_referees = await dev.slash("table"), await referee.slash("table")
    assert "Loot" in for_players
    for secret in ("Ambush", "Goblin"):
        assert secret in for_referees and secret not in for_players
    goblin = await referee.slash("game npc", game="LW", template="Goblin")
    assert "HP 7 of 7" in goblin and "AC 6" in goblin


@with_games
async def test_its_fight_takes_the_next_turn(reopened):
    referee, dev = reopened.referee, reopened.dev
    order = await dev.slash("fight")
    assert "Round 1" in order and re.search(r"▶️.*Wick.*poisoned \(3 rounds\)", order.text)
    await dev.press(order, "End turn")
    view = await referee.slash("fight")
    assert re.search(r"▶️.*Goblin 1 · HP 4/7", view.text) and "poisoned (2 rounds)" in view
    for _ in range(2):
        await reopened.club.wait(seconds=2)
        await referee.press(view, "End turn")
    assert "Round 2" in view and re.search(r"▶️.*Wick", view.text)


async def test_the_next_release_would_have_something_in_every_table(club):
    table = release_table(club)
    await keep_release.play(table)
    with pytest.raises(ValueError, match="lost_ids, removals"):
        keep_release.require_no_empty_table(club.location)
    await keep_release.leave_traces(table)
    keep_release.require_no_empty_table(club.location)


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
