"""NPCs, imports and exports that are large enough for the worker process."""

import asyncio
import json
import os
import time
from dataclasses import replace

import pytest

from bot.exchange.file_limits import MOST_CHARACTERS, Piece, fill
from bot.fair_dice import fair_die
from bot.interactions import exports
from bot.limits.bulk import BulkWork
from bot.odds.worker import Call, Worker
from dice.errors import Refusal
from dice.rulesets import RULESETS
from storage.records import rolls


def has_worker(worker):
    return worker._process is not None


async def files_of(message):
    return {file.filename: await file.read() for file in message.raw.attachments}


async def test_a_batch_is_rolled_in_the_worker_unless_the_dice_are_given(club, table):
    club.dice.load(*[6] * 12 * 11)
    assert (await table.referee.slash("traveller npc", count=11)).text.count("CCCCCC") == 11
    assert not has_worker(club.bot.bulk._maker)
    club.bot.dice = fair_die
    assert "Guard 11" in await table.referee.slash("traveller npc", count=11, name="Guard")
    assert has_worker(club.bot.bulk._maker)
    assert "Str" in await table.referee.slash("character log", name="Guard 11")


async def test_a_large_file_is_read_in_the_worker_as_it_would_be_here(club, table):
    rows = b"Name,Scores\n" + b"Kell,9 10 11 12 13 14\n" * 200
    terms = {"ruleset": "classic", "options": "abilities=STR,DEX,CON,INT,WIS,CHA"}
    assert "Imported 200" in await table.ada.slash(
        "character import", file=("a.csv", rows), **terms
    )
    assert has_worker(club.bot.bulk._maker)
    broken = "a.csv", rows + b"Mara,9\n"
    assert "Row 202" in await table.ada.slash("character import", file=broken, **terms)


async def test_the_worker_exports_the_same_files(club, table, monkeypatch):
    await table.ada.slash("traveller roll", name="Kell")
    await table.ada.slash("roll", expression="2d6")

    async def export():
        found = [
            await files_of(await table.ada.slash("character export", format=form))
            for form in ("csv", "markdown")
        ]
        mine = await table.ada.press_id(await table.ada.slash("privacy"), "rw1:my-data")
        (data,) = (await files_of(mine)).values()
        return found, json.loads(data)["characters"]

    here = await export()
    assert not has_worker(club.bot.bulk._exporter)
    # With nothing counted as light, every file also goes by way of the disk.
    monkeypatch.setattr(exports, "LIGHT_BYTES", 0)
    assert await export() == here
    assert has_worker(club.bot.bulk._exporter)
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
    assert has_worker(club.bot.bulk._exporter)
    rolled = [one["request"] for one in json.loads(data)["entries"] if one["kind"] == "roll"]
    assert rolled == ["2d6", *(f"d{number}" for number in range(1, 500, 2))]


def test_files_go_to_a_sink_one_by_one_and_however_many():
    made, seen, rules = [], [], RULESETS["traveller"].rules()

    def pieces():
        for _ in range(MOST_CHARACTERS * 26):
            made.append(1)
            yield Piece(b"x", rules)

    fill(lambda data: seen.append((len(data), len(made))), "", pieces())
    assert len(seen) == 26
    assert seen[0] == (MOST_CHARACTERS, MOST_CHARACTERS + 1)


async def test_servers_take_turns_at_the_worker():
    bulk, order = BulkWork(), []

    async def job(guild_id):
        async with bulk.turn(guild_id):
            assert await bulk.call(os.getpid) != os.getpid()
            order.append(guild_id)

    await asyncio.gather(*map(job, (1, 1, 1, 2)))
    await bulk.close()
    assert order == [1, 2, 1, 1]


def test_a_call_that_runs_too_long_is_refused_and_the_next_is_served():
    worker = Worker(work_seconds=1)
    try:
        with pytest.raises(Refusal, match="more than the bot can work through"):
            worker.call(Call(time.sleep, (60,)))
        assert worker.call(Call(max, (1, 2))) == 2
    finally:
        worker.close()
