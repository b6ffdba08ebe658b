"""A manager erases everyone's data from /privacy."""

import asyncio
import json
import shutil

import pytest

from bot.game import privacy
from storage.admin import servers
from storage.engine import unfinished
from tests.bot.host.test_housekeeping import remove_bot_from_cache, rows_of
from tests.bot.interactions.test_second_tap import tap_safely
from tests.cogs import evening
from tests.harness.cast import enter
from tests.harness.records import query
from tests.harness.release import release_table, reopen
from tests.test_releases import BEFORE_ERASURES, RELEASES

ASK, CONFIRM = "Erase everyone's data", "Erase it for everyone"


async def asked(manager):
    return await manager.press(await manager.slash("privacy"), ASK)


async def test_it_asks_offers_an_export_and_erases_that_server_alone(club, table):
    other = club.server("Elsewhere")
    await enter(other.ada, "traveller")
    await enter(table.ada, "traveller")
    await table.referee.slash("traveller npc", name="Villain")
    board = await table.referee.slash("traveller group")
    before = rows_of(club, table), rows_of(club, other)
    assert ASK not in (await table.ada.slash("privacy")).buttons
    assert ASK not in (await table.referee.slash_in_dm("privacy")).buttons

    card = await asked(table.referee)
    assert card.private and "2 characters" in card and "cannot be brought back" in card
    export = await table.referee.press(card, "Export the characters")
    file = "server.json", await export.raw.attachments[0].read()
    assert export.private and len(json.loads(file[1])["characters"]) == 2
    await table.referee.press(card, "Keep it", ASK)
    assert rows_of(club, table) == before[0]

    assert "is erased" in await table.referee.press(card, CONFIRM)
    assert (rows_of(club, table), rows_of(club, other)) == ({}, before[1])
    assert "out of date" in await table.bram.press(board, "Roll")
    await table.referee.slash("character import", file=file)
    assert "Kell" in await table.ada.slash("party")


@pytest.mark.sqlite_only
async def test_every_table_is_emptied_and_nothing_stays_in_the_files(club):
    table = release_table(club)
    await reopen(club, RELEASES[-1])
    assert len(rows_of(club, table)) > 25
    await table.referee.press(await asked(table.referee), CONFIRM)
    assert rows_of(club, table) == {}
    files = club.location, club.location.with_name(f"{club.location.name}-wal")
    assert not any(b"Spinward" in file.read_bytes() for file in files)


async def test_a_whole_evening_is_erased_where_the_bot_is_no_member(club, table):
    await evening.set_up(club, table)
    remove_bot_from_cache(club, table)
    # It is followed by the word on the missing bot user.
    await table.referee.slash("party")
    await table.referee.press(await asked(table.referee), CONFIRM)
    assert rows_of(club, table) == {}


async def test_the_permission_is_checked_again_at_the_tap(club, table):
    await enter(table.ada, "traveller")
    card = await asked(table.referee)
    club.env.backend.guilds[table.id].members[table.referee.id].role_ids.clear()
    assert "Manage Server" in await table.referee.press(card, CONFIRM)
    assert rows_of(club, table)["characters"] == 1


@pytest.mark.parametrize("change", ["time", "a character"])
async def test_a_question_that_is_out_of_date_is_asked_again(club, table, change):
    await enter(table.ada, "traveller")
    card = await asked(table.referee)
    await (club.wait(minutes=16) if change == "time" else table.bram.slash("traveller roll"))
    assert "Nothing was erased" in await table.referee.press(card, CONFIRM)
    assert rows_of(club, table)["characters"]
    assert "is erased" in await table.referee.press(card, CONFIRM)


async def test_a_second_tap_neither_confirms_nor_erases_what_came_after(club, table):
    await enter(table.ada, "traveller")
    card = await table.referee.slash("privacy")
    await tap_safely(table, table.referee, card, ASK)
    confirm = card.id_of(CONFIRM)
    await club.at_once([(table.referee, card, confirm)] * 2)
    await enter(table.ada, "traveller")
    assert "is erased" in await table.referee.press_id(card, confirm)
    assert rows_of(club, table)["characters"] == 1


async def test_other_servers_write_meanwhile_and_this_one_sees_no_half(club, table, monkeypatch):
    monkeypatch.setattr(servers, "_ROWS_AT_ONCE", 1)
    await table.referee.slash("traveller npc", count=20)
    database, seen = club.bot.database, []

    async def erase():
        async with database.erasing(table.id):
            await database.write(table.id, lambda to: privacy.begin_erasing_server(to, 1))

    erasing = asyncio.create_task(erase())
    while not erasing.done():
        await database.write(table.id + 1, lambda to: to.next_id("boards"))
        seen += query(club.location, "SELECT count(*) FROM characters")
        if seen[-1] < (10,):
            break
    assert (0,) < seen[-1] < (10,)
    count = "SELECT count(*) FROM characters WHERE guild_id = :guild"
    assert await database.read(table.id, lambda to: to.one(count)[0]) == 0
    await erasing


async def test_one_that_was_cut_short_is_finished_at_the_next_start(club, table):
    await enter(table.ada, "traveller")

    def begin_and_stop(ledger):
        privacy.begin_erasing_server(ledger, 1)
        assert unfinished.delete_some(ledger)

    await club.bot.database.write(table.id, begin_and_stop)
    assert rows_of(club, table)
    await club.restart()
    assert rows_of(club, table) == {}
    await enter(table.ada, "traveller")
    await club.restart()
    assert rows_of(club, table)["characters"] == 1


@pytest.mark.sqlite_only
async def test_a_departure_that_an_older_release_noted_erases_nothing(club, tmp_path, caplog):
    caplog.set_level("INFO", "bot.host.housekeeping")
    table, release = release_table(club), shutil.copytree(BEFORE_ERASURES, tmp_path / "release")
    query(release / "rollwright.db", "DELETE FROM departures")
    query(release / "rollwright.db", "INSERT INTO departures VALUES (:id, 1)", id=table.id)
    other = club.server("Elsewhere")
    del club.env.backend.guilds[table.id]
    await reopen(club, release)
    before = rows_of(club, table)["characters"]
    await other.ada.slash("party")
    await club.wait(days=45)
    assert rows_of(club, table)["characters"] == before > 10
    assert f"docs/hosting.md): {table.id}" in caplog.text
