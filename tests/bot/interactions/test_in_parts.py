"""Long logs, large fights and large imports, which are read and stored a part at a time."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.limits.quotas import QUOTAS
from storage.engine import unfinished
from storage.engine.errors import StorageTrouble
from storage.locations import engine_at, read_apart
from storage.records import characters, events, histories, search
from storage.records.events import Event
from storage.records.search import Scope
from tests.harness.records import query

CREW = "crew.csv", b"Name,UPP\n" + b"".join(b"Hand %d,777777\n" % n for n in range(600))


def count(club, table):
    return query(club.location, f"SELECT count(*) FROM {table}")[0][0]


def characters_in(ledger):
    return search.count(ledger, Scope(sees_hidden=None))


async def copies(club, table, times):
    """That many more of character #1, packed."""
    first = await club.bot.database.read(
        table.guild.id, lambda to: histories.of(to, characters.get(to, 1))
    )
    return histories.pack([replace(first, events=[], chosen=False)] * times)


async def dying(club, table, how_many):
    club.dice.load(*[3] * 200)
    await table.ada.slash("exp roll", name="Kell")
    while "dying" not in (await table.ada.slash("exp damage", amount=3)).text.lower():
        pass
    packed = await copies(club, table, how_many - 1)
    await club.bot.database.write(table.guild.id, lambda to: histories.unpack(to, packed))


def waits(club):
    sql = "SELECT character_id FROM events WHERE kind = 'wait' ORDER BY id"
    return [row[0] for row in query(club.location, sql)]


def posted(club, table):
    messages = club.env.backend.messages[table.channel.id].values()
    return [club.message(table.channel.id, one.id) for one in messages]


async def test_a_long_log_turns_through_every_event_once_in_both_directions(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    note = Event(actor_id=table.ada.id, actor_name="Ada", kind="note", words="", at=0)
    told = [replace(note, words=f"Deed {n} {'x' * 60}") for n in range(100)]
    await club.bot.database.write(
        table.guild.id, lambda to: [events.append(to, 1, e) for e in told]
    )

    def deeds():
        return [int(number) for number in re.findall(r"Deed (\d+)", log.text)]

    log = await table.ada.slash("character log")
    assert "Changes 1–40 of 100 · Page 1 of" in log and "Str" in log
    pages = [deeds()]
    while 99 not in pages[-1]:
        await table.ada.press(log, "Next")
        pages.append(deeds())
    assert [number for page in pages for number in page] == list(range(100))
    assert "Changes 81–100 of 100" in log and "Latest" not in log.buttons
    for page in pages[-2::-1]:
        await table.ada.press(log, "Previous")
        assert deeds() == page
    await table.ada.press(log, "Latest")
    assert deeds() == pages[-1]


async def test_time_passes_once_for_each_of_a_host_and_few_messages_tell_of_it(club, table):
    await dying(club, table, 450)
    before = len(posted(club, table))
    await table.referee.slash("exp wait", units=1, everyone=True)
    assert waits(club) == list(range(1, 451))
    note, *pages = posted(club, table)[before:]
    assert note.private and len(pages) == 3 and not any(page.private for page in pages)
    shown = sum(page.text.count("1 unit passes") for page in pages)
    assert f"…and {450 - shown} more" in pages[-1]


async def test_a_fight_that_stops_midway_says_where(club, table):
    await dying(club, table, 30)
    club.options["quotas"] = replace(QUOTAS, history=count(club, "events") + 15)
    await club.restart()
    await table.referee.slash("exp wait", units=1, everyone=True)
    assert waits(club) == list(range(1, 13))
    told, stopped = posted(club, table)[-2:]
    assert told.text.count("1 unit passes") == 12
    assert stopped.private and "stopped after Kell #12" in stopped and "quota" in stopped


async def test_the_fight_view_passes_time_for_many(club, table):
    await dying(club, table, 30)
    view = await table.referee.slash("fight", add="Kell*")
    (wait, *_) = (one for one in view.controls if ":fight-wait:" in one["custom_id"])
    await table.referee.press_id(view, wait["custom_id"])
    assert waits(club) == list(range(1, 31))
    assert not posted(club, table)[-1].private


async def test_no_reader_sees_part_of_an_import(club, table):
    importing = asyncio.ensure_future(table.ada.slash("character import", file=CREW))
    seen = set()
    while not importing.done():
        seen.add(await club.bot.database.read(table.guild.id, characters_in))
    assert "Imported 600" in await importing
    assert seen | {600} == {0, 600}
    assert count(club, "name_tails") == 1200


async def test_an_import_that_fails_midway_leaves_nothing(club, table):
    # Players are stored last, and this leaves no room for another.
    await table.bram.slash("roll", expression="d6")
    query(club.location, "CREATE UNIQUE INDEX one_player ON players (guild_id)")
    club.errors_expected = 1
    assert "Imported" not in await table.ada.slash("character import", file=CREW)
    assert count(club, "characters") == 600
    assert "Hand" not in await table.ada.slash("character list")
    assert count(club, "characters") == count(club, "name_tails") == 0


async def test_an_import_past_a_quota_is_refused_before_any_part(club, table):
    club.options["quotas"] = replace(QUOTAS, characters=599)
    await club.restart()
    assert "quota of 599" in await table.ada.slash("character import", file=CREW)
    assert count(club, "characters") == 0


@pytest.fixture
async def halfway(club, table):
    """Another process on the same database, one part into an import, and its remaining parts."""
    await table.ada.slash("traveller roll", name="Kell")
    packed, other = await copies(club, table, 600), engine_at(club.location, patience=60)
    await other.open()
    async with other.alone(table.guild.id):
        parts, _ = await other.write(table.guild.id, lambda to: histories.reserve(to, packed))
        await other.write(table.guild.id, lambda to: histories.add_part(to, parts[0]))
    assert count(club, "characters") > 1
    yield parts[1:]
    await other.close()


async def test_an_import_cut_short_is_deleted_before_anyone_looks(club, table, halfway):
    with pytest.raises(unfinished.Unfinished), read_apart(club.location, table.guild.id):
        pass
    await club.restart()
    assert (await table.ada.slash("character list")).text.count("Kell") == 1
    assert count(club, "characters") == 1


async def test_an_import_that_was_taken_for_dead_cannot_go_on(club, table, halfway):
    assert await club.bot.database.read(table.guild.id, characters_in) == 1
    with pytest.raises(StorageTrouble, match="interrupted"):
        await club.bot.database.write(table.guild.id, lambda to: histories.add_part(to, halfway[0]))
