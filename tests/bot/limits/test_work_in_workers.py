"""NPCs, imports and exports that are large enough for a worker process."""

import json
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest

from bot.exchange.file_limits import MOST_CHARACTERS, Piece, fill_files
from bot.fair_dice import fair_die
from bot.game.files.exporting import Extent, Format, export
from bot.game.scene import Actor
from bot.interactions import exports
from dice.rulesets import RULESETS
from storage.records import characters, histories, rolls
from tests.harness.workers import live_workers


async def files_of(message):
    return {file.filename: await file.read() for file in message.raw.attachments}


async def test_a_batch_is_rolled_in_the_worker_unless_the_dice_are_given(club, table):
    club.dice.load(*[6] * 12 * 11)
    assert (await table.referee.slash("traveller npc", count=11)).text.count("CCCCCC") == 11
    assert not live_workers()
    club.bot.dice = fair_die
    assert "Guard 11" in await table.referee.slash("traveller npc", count=11, name="Guard")
    assert live_workers()
    assert "Str" in await table.referee.slash("character log", name="Guard 11")


async def test_a_large_file_is_read_in_the_worker_as_it_would_be_here(club, table):
    rows = b"Name,Scores\n" + b"Kell,9 10 11 12 13 14\n" * 200
    terms = {"ruleset": "classic", "options": "abilities=STR,DEX,CON,INT,WIS,CHA"}
    assert "Imported 200" in await table.ada.slash(
        "character import", file=("a.csv", rows), **terms
    )
    assert live_workers()
    broken = "a.csv", rows + b"Mara,9\n"
    assert "Row 202" in await table.ada.slash("character import", file=broken, **terms)


async def test_the_worker_exports_the_same_files(club, table, monkeypatch):
    await table.ada.slash("traveller roll", name="Kell")
    await table.ada.slash("roll", expression="2d6")

    async def exported():
        found = [
            await files_of(await table.ada.slash("character export", format=form))
            for form in ("csv", "markdown")
        ]
        mine = await table.ada.press_id(await table.ada.slash("privacy"), "rw1:my-data")
        (data,) = (await files_of(mine)).values()
        return found, json.loads(data)["characters"]

    here = await exported()
    assert not live_workers()
    # With nothing counted as light, every file also goes by way of the disk.
    monkeypatch.setattr(exports, "LIGHT_BYTES", 0)
    assert await exported() == here
    assert live_workers()
    assert "referee" in await table.bram.slash("character export", name="Kell")


async def test_the_worker_exports_each_of_many_rolls_once_and_in_order(club, table, monkeypatch):
    await table.ada.slash("roll", expression="2d6")

    def roll_on(ledger):
        (first,) = rolls.each_of_player(ledger, table.ada.id)
        for number in range(1, 500):
            roller = table.ada if number % 2 else table.bram
            rolls.add(ledger, replace(first, player_id=roller.id, request=f"d{number}"))

    await club.bot.database.write(table.id, roll_on)
    monkeypatch.setattr(exports, "LIGHT_BYTES", 0)
    (data,) = (
        await files_of(await table.ada.press(await table.ada.slash("privacy"), "Export my data"))
    ).values()
    assert live_workers()
    rolled = [one["request"] for one in json.loads(data)["entries"] if one["kind"] == "roll"]
    assert rolled == ["2d6", *(f"d{number}" for number in range(1, 500, 2))]


@pytest.mark.sqlite_only
async def test_an_export_of_several_files_lies_on_disk_under_no_name(club, table, monkeypatch):
    await table.ada.slash("traveller roll", name="Kell")

    def copy(ledger):
        kell = replace(histories.of(ledger, characters.get(ledger, 1)), chosen=False)
        histories.unpack(ledger, histories.pack([kell] * MOST_CHARACTERS))

    await club.bot.database.write(table.id, copy)
    monkeypatch.setattr(exports, "LIGHT_BYTES", 0)
    before = set(club.location.parent.iterdir())
    referee = Actor(id=1, name="Ref", channel_id=1, home_channel_id=1, manages_server=True)
    asked = SimpleNamespace(
        client=club.bot, id=discord.utils.time_snowflake(discord.utils.utcnow())
    )
    terms = Extent.SERVER, Format.JSON, None, None
    async with exports.exported(asked, table.id, referee, export, *terms) as (_, files):
        assert set(club.location.parent.iterdir()) == before
        found = {file.filename: len(json.load(file.fp)["characters"]) for file in files}
    assert found == {"server-1-of-2.json": MOST_CHARACTERS, "server-2-of-2.json": 1}


def test_files_go_to_a_sink_one_by_one_and_however_many():
    made, seen, rules = [], [], RULESETS["traveller"].rules()

    def pieces():
        for _ in range(MOST_CHARACTERS * 26):
            made.append(1)
            yield Piece(b"x", rules)

    fill_files(lambda data: seen.append((len(data), len(made))), "", pieces())
    assert len(seen) == 26
    assert seen[0] == (MOST_CHARACTERS, MOST_CHARACTERS + 1)
