"""After a restore, no button or number comes to mean another thing."""

import inspect
import re
import shutil
import time
from pathlib import Path

import pytest

from storage.sqlite import backups, files
from tests.harness.cast import add_note
from tests.harness.hosting import damage
from tests.harness.records import query

pytestmark = pytest.mark.sqlite_only

OUT_OF_DATE = "out of date"


def restore(path, copy):
    backups.restore(path, copy)


def restore_twice(path, copy):
    backups.restore(path, copy)
    backups.restore(path, copy)


def restore_over_damage(path, copy):
    damage(path)
    backups.restore(path, copy)


def restore_on_a_new_machine(path, copy):
    for part in files.parts(path):
        part.unlink(missing_ok=True)
    backups.restore(path, copy)


def copy_by_hand(path, copy):
    shutil.copyfile(copy, path)


def copy_a_plain_copy_by_hand(path, copy):
    shutil.copyfile(copy, path)
    query(path, "PRAGMA journal_mode = WAL")


WAYS = [
    restore,
    restore_twice,
    restore_over_damage,
    restore_on_a_new_machine,
    copy_by_hand,
    copy_a_plain_copy_by_hand,
]


@pytest.fixture
def put_back(club, monkeypatch):
    """Stop the bot, do something to its database, and start it an hour later."""

    async def run(way, *arguments):
        await club.bot.database.close()
        later = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: later)
        way(club.location, *arguments)
        await club.restart()

    return run


def back_up(club, name="copy.db"):
    return backups.back_up(club.location, club.location.parent / name)


async def make(player, name):
    sheet = await player.slash("traveller roll")
    await player.submit(await player.press(sheet, "Give a name"), name)
    return sheet


def stored(club):
    return dict(query(club.location, "SELECT name, id FROM characters"))


@pytest.mark.parametrize("way", WAYS)
async def test_what_named_a_lost_character_never_reaches_another(club, table, put_back, way):
    old = await make(table.ada, "Old")
    copy = back_up(club)
    asked, numbers = [], []
    for name in ("Kell", "Mara", "Nell"):
        await make(table.ada, name)
        for confirmation, number in zip(asked, numbers, strict=True):
            assert OUT_OF_DATE in await table.ada.press(confirmation, "Delete it")
            assert "There is no" in await table.ada.slash("character delete", name=f"#{number}")
        assert set(stored(club)) == {"Old", name}
        numbers.append(stored(club)[name])
        assert name in await table.ada.slash("character show", name=f"#{numbers[-1]}")
        asked.append(await table.ada.slash("character delete", name=name))
        await put_back(way, copy)
    assert "Old" in await table.ada.press(old, "Full log")


async def test_numbers_stay_short_when_the_replaced_database_can_be_read(club, table, put_back):
    await make(table.ada, "Old")
    copy = back_up(club)
    await make(table.ada, "Kell")
    await put_back(restore_twice, copy)
    await make(table.ada, "Mara")
    assert stored(club) == {"Old": 1, "Mara": 3}


async def test_going_back_to_a_later_backup_confuses_nothing(club, table, put_back):
    first = back_up(club)
    await put_back(restore_on_a_new_machine, first)
    kell = await make(table.ada, "Kell")
    second = back_up(club, "second.db")
    await put_back(restore_on_a_new_machine, first)
    mara = await make(table.ada, "Mara")
    await put_back(restore_on_a_new_machine, second)
    assert OUT_OF_DATE in await table.ada.press(mara, "Full log")
    assert "Kell" in await table.ada.press(kell, "Full log")


@pytest.mark.parametrize("way", [restore, restore_on_a_new_machine])
async def test_boards_menus_and_forms(club, table, put_back, way):
    earlier = await table.referee.slash("traveller group")
    copy = back_up(club)
    form = await table.ada.press(await table.ada.press(earlier, "Roll"), "Give a name")
    listing = await table.ada.slash("character list")
    later = await table.referee.slash("traveller group")
    await put_back(way, copy)
    await table.referee.slash("rifts group")
    assert "UPP" in await table.ada.press(earlier, "Roll")
    assert OUT_OF_DATE in await table.bram.press(later, "Roll")
    assert OUT_OF_DATE in await table.ada.submit(form, "Kell")
    assert OUT_OF_DATE in await table.ada.press_id(listing, listing.id_of("Open a sheet"), "1")


@pytest.mark.parametrize("way", [restore, copy_by_hand])
async def test_a_lost_revision_never_stands_for_another(club, table, put_back, way):
    await make(table.ada, "Kell")
    board = await table.referee.slash("traveller group")
    await table.referee.choose(
        await table.referee.press(board, "Referee"), "Add latecomers", table.join("Cleo")
    )
    await table.bram.slash("matrix roll")
    copy = back_up(club)

    async def go_on(note):
        await add_note(table.ada, note)
        await table.ada.press(board, "Roll")
        panel = await table.referee.press(board, "Referee")
        draft = await table.bram.slash("matrix roll")
        await table.bram.press(draft, draft.buttons[0])
        return (
            await table.ada.slash("character delete", name="Kell"),
            await table.referee.press(panel, "Roll for the rest"),
            await table.bram.press(draft, "Abandon"),
        )

    deleting, rolling, abandoning = await go_on("Expendable")
    await put_back(way, copy)
    await go_on("Heir to the throne")
    assert "Kell has changed" in await table.ada.press(deleting, "Delete it")
    await table.bram.press(abandoning, "Abandon it")
    assert "Roll for Cleo?" in await table.referee.press(rolling, "Roll 1 character")
    assert query(club.location, f"SELECT state FROM drafts WHERE player_id = {table.bram.id}") == [
        ("open",)
    ]


async def test_starting_anew_leaves_old_buttons_out_of_date(club, table, put_back):
    kell = await make(table.ada, "Kell")
    await put_back(backups.start_anew)
    await make(table.ada, "Mara")
    assert set(stored(club)) == {"Mara"}
    assert OUT_OF_DATE in await table.ada.press(kell, "Full log")


async def test_a_plain_restart_skips_no_number(club, table, put_back):
    await make(table.ada, "Kell")
    back_up(club)
    await put_back(lambda path: None)
    await make(table.ada, "Mara")
    assert stored(club) == {"Kell": 1, "Mara": 2}


async def test_every_id_in_a_button_is_discords_or_has_a_counter(club):
    root = Path(__file__).parents[3]
    sources = [file for part in ("bot", "storage") for file in (root / part).rglob("*.py")]
    code = "".join(file.read_text(encoding="utf-8") for file in sources)
    counters = {*re.findall(r'next_id\("(\w+)"\)', code), "players", "roles", "channels"}
    for action, (handler, _) in club.bot.router.actions.items():
        for name in inspect.signature(handler).parameters:
            if name.endswith("_id"):
                counter = handler.counters.get(name, f"{name.removesuffix('_id')}s")
                assert counter in counters, f"Give @pressed({action!r}) the counter of {name}"
        assert {*handler.counters.values()} <= counters, action


async def test_every_menu_of_numbers_has_a_counter_or_holds_none_of_our_ids(club):
    sides_and_hours = {"die", "tonight-ends"}
    discords = {"channel-add", "channel-remove", "blind-channel"}
    discords |= {"referee-remove", "referee-role", "attempts-of"}
    uncounted = {
        action
        for action, (handler, _) in club.bot.router.actions.items()
        if re.search(r"\bint\b.*\bchosen\(", inspect.getsource(handler))
        and "chosen" not in handler.counters
    }
    assert uncounted == sides_and_hours | discords, "Give @pressed the counter as `chosen`"


@pytest.mark.parametrize("way", [restore, copy_by_hand])
async def test_roll_again_never_repeats_a_later_roll(club, table, put_back, way):
    copy = back_up(club)
    lost = await table.ada.slash("roll", expression="2d6")
    await put_back(way, copy)
    await club.wait(seconds=1)
    await table.ada.slash("roll", expression="1d20")
    assert "no longer on record" in await table.ada.press(lost, "Roll again")
