"""Logs of any length, exported and imported again."""

import json
from dataclasses import replace

import pytest

from bot.exchange import file_limits
from bot.interactions import exports
from bot.limits.quotas import QUOTAS
from storage.records import events
from tests.harness.cast import give, hide, rename, second_campaign
from tests.harness.records import query

OUT_OF_TURN = "in the order of their numbers"


@pytest.fixture
def small_files(club, monkeypatch):
    """Files of about 600 events, which are still stored in parts. The worker would not know."""
    monkeypatch.setattr(file_limits, "MOST_BYTES", 150_000)
    monkeypatch.setattr(exports, "LIGHT_BYTES", 10**9)


async def veteran(club, table, changes, words="é"):
    """Ada's Kell, with that many changes that each have dice and words of their own."""
    await table.ada.slash("traveller roll", name="Kell")
    await table.ada.slash("set", changes="Ammo=90/90")
    await table.ada.slash("set", changes="Ammo-2d6")

    def go_on(ledger):
        *_, last = events.of_character(ledger, 1)
        for number in range(changes):
            events.append(ledger, 1, replace(last, words=f"Deed {number} {words}"))

    await club.bot.database.write(table.id, go_on)


async def received(member, asking):
    """Every file that a request sends."""

    def shown():
        return member.server.channel.history(viewer=member.actor)

    before = len(shown())
    await asking
    return [(one.filename, await one.read()) for m in shown()[before:] for one in m.attachments]


async def export(member, **options):
    return await received(member, member.slash("character export", **options))


async def bring(member, file, **options):
    await member.server.club.wait(seconds=61)
    return await member.slash("character import", file=file, **options)


def told(parts):
    return [
        (one["name"], event["at"], event["actor"], event["words"], event["log"])
        for _, data in parts
        for one in json.loads(data)["characters"]
        for event in one["events"]
    ]


def count(club, table, server):
    return query(club.location, f"SELECT count(*) FROM {table} WHERE guild_id = {server.id}")[0][0]


async def test_a_log_of_over_10_mib_is_exported_in_every_way_and_comes_back(club, table):
    await veteran(club, table, 9_000, "é" * 500)
    parts = await export(table.referee, what="server")
    assert [name for name, _ in parts] == ["server-1-of-2.json", "server-2-of-2.json"]
    assert max(len(data) for _, data in parts) <= 10 * 2**20
    privacy = await table.ada.slash("privacy")
    _, *mine = await received(table.ada, table.ada.press(privacy, "Export my data"))
    assert told(mine) == told(parts)

    there = club.server("Elsewhere")
    assert "The log of Kell goes on in the next file" in await bring(there.referee, parts[0])
    last = await bring(there.referee, parts[1])
    assert "Imported more of a long log\nKell" in last and "goes on" not in last
    made, *back = told(await export(there.referee, what="server"))
    assert made[3] == "Rolled as attempt 1." and back == told(parts) and len(back) == 9_002
    assert count(club, "characters", there) == 1


@pytest.mark.usefixtures("small_files")
async def test_a_server_moves_twice_with_each_event_once_and_in_its_place(club, table):
    await veteran(club, table, 1_500)
    await table.bram.slash("traveller roll", name="Mira")
    original = parts = await export(table.referee, what="server")
    for name in ("Second", "Third"):
        there = club.server(name)
        for file in parts:
            assert len(file[1]) <= file_limits.MOST_BYTES
            assert "Imported" in await bring(there.referee, file)
        await rename(there.referee, f"Kell {name}", name="#1")
        parts = await export(there.referee, what="server")
    assert len(original) == 4
    assert [event[3] for event in told(parts)] == [
        "Rolled as attempt 1.",
        *(event[3] for event in told(original)),
        "Imported.",
        "Renamed from Kell to Kell Second.",
        "Renamed from Kell Second to Kell Third.",
        "Rolled as attempt 1.",
        "Imported.",
    ]


@pytest.mark.usefixtures("small_files")
async def test_a_part_is_taken_only_in_its_turn_and_from_whoever_brought_the_first(club, table):
    await veteran(club, table, 1_500)
    first, second, third = await export(table.ada)
    elsewhere, _ = await second_campaign(table)
    assert OUT_OF_TURN in await bring(table.ada, second)
    await bring(table.ada, first)
    stored = count(club, "events", table)
    assert OUT_OF_TURN in await bring(table.ada, third)
    assert OUT_OF_TURN in await bring(table.ada, second, where=elsewhere)
    assert OUT_OF_TURN in await bring(table.bram, second, player=table.bram)
    assert OUT_OF_TURN in await bring(club.server("Elsewhere").referee, second)
    assert count(club, "events", table) == stored
    assert "goes on" in await bring(table.ada, second)
    assert OUT_OF_TURN in await bring(table.ada, second)
    await give(table.referee, table.bram, name="#2")
    assert "Bram" in await bring(table.ada, third)
    assert count(club, "continued_logs", table) == 1


@pytest.mark.usefixtures("small_files")
async def test_a_part_that_fails_leaves_the_log_as_it_was_and_can_be_tried_again(
    club, table, monkeypatch
):
    monkeypatch.setattr(file_limits, "MOST_BYTES", 400_000)
    await veteran(club, table, 4_000)
    parts, there = await export(table.ada), club.server("Elsewhere")
    assert "Imported 1" in await bring(there.referee, parts[0])
    stored = count(club, "events", there)

    # What follows the log is stored last, and this leaves no room for it.
    await bring(table.ada, parts[0])
    await bring(table.ada, parts[1])
    query(club.location, "CREATE UNIQUE INDEX one_key ON continued_logs (next_key)")
    club.errors_expected = 1
    assert "Imported" not in await bring(there.referee, parts[1])
    assert count(club, "events", there) > stored + 1_000
    assert "Kell" in await there.referee.slash("character list")
    assert count(club, "events", there) == stored
    query(club.location, "DROP INDEX one_key")

    club.options["quotas"] = replace(QUOTAS, history=stored + 100)
    await club.restart()
    assert "quota" in await bring(there.referee, parts[1])
    del club.options["quotas"]
    await club.restart()
    for file in parts[1:]:
        assert "Imported more" in await bring(there.referee, file)
    assert told(await export(there.referee, name="Kell"))[1:] == told(parts)


@pytest.mark.usefixtures("small_files")
async def test_markdown_goes_on_under_the_name(club, table):
    await veteran(club, table, 3_000)
    texts = [data.decode() for _, data in await export(table.ada, format="markdown")]
    assert len(texts) > 1 and max(len(text.encode()) for text in texts) <= file_limits.MOST_BYTES
    assert "## Kell\n\n### Log, continued" in texts[1]
    deeds = [line.split()[1] for line in "".join(texts).splitlines() if line.startswith("Deed")]
    assert deeds == [str(number) for number in range(3_000)]


@pytest.mark.usefixtures("small_files")
async def test_the_log_from_before_a_reveal_is_the_referees_between_one_file_and_the_next(
    club, table
):
    async def reveal(server):
        await server.referee.press(
            await server.referee.slash("character reveal", name="Kell"), "Reveal it"
        )

    await veteran(club, table, 1_500)
    hide(club, "Kell")
    hidden = await export(table.referee, name="Kell")
    await reveal(table)
    await give(table.referee, table.bram, name="Kell")
    there = club.server("Elsewhere")
    for file in await export(table.referee, name="Kell"):
        assert "Imported" in await bring(there.referee, file, player=there.bram)
        mine = await export(there.bram)
        assert told(mine) and b"Deed" not in mine[0][1]

    early = club.server("Too early")
    await bring(early.referee, hidden[0])
    await reveal(early)
    assert OUT_OF_TURN in await bring(early.referee, hidden[1])


async def test_the_log_holds_every_die_and_choice_however_long(club, table):
    club.dice.load(*[1] * 12 * 40, *[3, 4] * 6)
    sheet = await table.ada.slash("traveller roll", method="average-range")
    assert "earlier lines are in the full log" in sheet
    await table.ada.submit(await table.ada.press(sheet, "Give a name"), "Kell")
    log = await table.bram.slash("character log", name="Kell")
    seen = log.text
    while "Next" in log.buttons:
        seen += (await table.bram.press(log, "Next")).text
    assert seen.count("~~2 (1 1)~~") == 240
    assert seen.count("7 (3 4)") == 6
    assert "Named Kell" in seen
