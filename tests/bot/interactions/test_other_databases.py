"""A button never acts on a record of another database, or of another copy of this one."""

import shutil
import time

import discord
import pytest

from storage import locations
from storage.admin import copying
from storage.sqlite import backups, files
from tests.harness import postgres
from tests.harness.cast import enter
from tests.harness.records import query

OUT_OF_DATE = "out of date"


@pytest.fixture
def elsewhere(location, tmp_path):
    if isinstance(location, str):
        with postgres.new_database() as url:
            yield url
    else:
        yield tmp_path / "elsewhere.db"


async def start_on(club, location):
    club.location = location
    await club.restart()
    await club.wait(seconds=5)


async def ask_to_delete(member, name):
    await enter(member, "traveller", name)
    return await member.slash("character delete", name=name)


def names(location):
    return [name for (name,) in query(location, "SELECT name FROM characters ORDER BY id")]


def as_an_earlier_release_drew(club, message):
    """Without the stamp."""
    stored = club.env.backend.get_message(message.raw.channel_id, message.id)
    for control in stored.components[0]["components"]:
        control["custom_id"] = control["custom_id"].partition(".")[2]


@pytest.mark.parametrize("stamped", [True, False])
async def test_a_start_from_another_folder(club, table, location, elsewhere, stamped):
    kell = await ask_to_delete(table.ada, "Kell")
    if not stamped:
        as_an_earlier_release_drew(club, kell)
    await start_on(club, elsewhere)
    mara = await ask_to_delete(table.ada, "Mara")
    assert OUT_OF_DATE in await table.ada.press(kell, "Delete it")
    await start_on(club, location)
    assert OUT_OF_DATE in await table.ada.press(mara, "Delete it")
    assert (names(location), names(elsewhere)) == (["Kell"], ["Mara"])
    assert "Deleted" in await table.ada.press(kell, "Delete it")


@pytest.mark.parametrize(
    ("asking", "erasing"),
    [("Erase my data", "Erase it all"), ("Erase everyone's data", "Erase it for everyone")],
)
async def test_nothing_is_erased_on_another_databases_word(club, table, elsewhere, asking, erasing):
    await enter(table.referee, "traveller")
    question = await table.referee.press(await table.referee.slash("privacy"), asking)
    await start_on(club, elsewhere)
    await enter(table.referee, "traveller", "Mara")
    assert OUT_OF_DATE in await table.referee.press(question, erasing)
    assert names(elsewhere) == ["Mara"]


@pytest.mark.sqlite_only
async def test_a_backup_from_before_stamps_keeps_the_buttons_of_its_records(
    club, table, location, elsewhere
):
    kell = await ask_to_delete(table.ada, "Kell")
    backups.back_up(location, elsewhere)
    query(elsewhere, "DELETE FROM host_notes WHERE key = 'stamp'")
    await club.bot.database.close()
    backups.restore(location, elsewhere)
    await start_on(club, location)
    assert "Deleted" in await table.ada.press(kell, "Delete it")


async def test_a_board_of_another_database_is_not_taken_over(club, table, location, elsewhere):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    await start_on(club, elsewhere)
    stray = await table.referee.slash("rifts group")
    await table.ada.press(stray, "Roll")
    assert OUT_OF_DATE in await table.bram.press(board, "Roll")
    await start_on(club, location)
    assert OUT_OF_DATE in await table.bram.press(stray, "Roll")
    assert "UPP" in await table.bram.press(board, "Roll")


async def test_a_copy_and_its_source_share_only_what_was_drawn_before(
    club, table, location, elsewhere, monkeypatch
):
    old = await ask_to_delete(table.ada, "Old")
    await club.bot.database.close()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", discord.utils.utcnow().timestamp)
        copying.copy(location, elsewhere, lambda *_: None)
    assert locations.use_again(location)
    await start_on(club, location)
    kell = await ask_to_delete(table.ada, "Kell")
    await start_on(club, elsewhere)
    mara = await ask_to_delete(table.ada, "Mara")
    assert OUT_OF_DATE in await table.ada.press(kell, "Delete it")
    assert "Deleted" in await table.ada.press(old, "Delete it")
    await start_on(club, location)
    assert OUT_OF_DATE in await table.ada.press(mara, "Delete it")
    assert (names(location), names(elsewhere)) == (["Old", "Kell"], ["Mara"])


@pytest.fixture
def snapshot(club, location, elsewhere):
    """Copy the database with its marker, as a disk's snapshot does: nothing shows its age."""

    async def take():
        await club.bot.database.close()
        shutil.copyfile(location, elsewhere)
        shutil.copyfile(*(files.beside(one, files.MARKER) for one in (location, elsewhere)))
        await start_on(club, location)

    return take


@pytest.mark.sqlite_only
async def test_a_record_made_after_the_message_is_not_its_subject(club, table, elsewhere, snapshot):
    await enter(table.ada, "traveller", "Old")
    await snapshot()
    old = await table.ada.slash("character delete", name="Old")
    kell = await ask_to_delete(table.ada, "Kell")
    listing = await table.ada.slash("character list")
    await start_on(club, elsewhere)
    await enter(table.ada, "traveller", "Mara")
    assert query(elsewhere, "SELECT id FROM characters WHERE name = 'Mara'") == [(2,)]
    await club.restart()
    assert OUT_OF_DATE in await table.ada.press(kell, "Delete it")
    # Clearing the menu after either pick would make it look newly drawn.
    for pick in "1", "2", "2":
        assert OUT_OF_DATE in await table.ada.press_id(listing, listing.id_of("Open a sheet"), pick)
    assert "Deleted" in await table.ada.press(old, "Delete it")


async def test_a_message_may_name_what_was_made_before_its_last_edit(club, table, location):
    draft = await table.ada.slash("traveller roll", method="full-rearrangement")
    await start_on(club, location)
    while "Give a name" not in draft.buttons:
        await table.ada.press(draft, "Confirm" if "Confirm" in draft.buttons else draft.buttons[0])
    await start_on(club, location)
    assert "Kell" in await table.ada.submit(await table.ada.press(draft, "Give a name"), "Kell")
