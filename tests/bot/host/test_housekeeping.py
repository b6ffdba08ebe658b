"""Data lasts as long as is stated, and no longer."""

import re
from collections import Counter
from datetime import timedelta
from pathlib import Path

import discord
import pytest
from simcord.backend import serializers

from bot.host import housekeeping
from bot.interactions.transactions import now
from storage.engine.errors import StorageTrouble
from tests.harness import taps
from tests.harness.records import query, records_at

OUTLASTING = ("counters", "lost_ids", "removals", "erasures")


def rows_of(club, server):
    """How many rows each table holds of the server, apart from the ids that outlast erasure."""
    with records_at(club.location) as records:
        return Counter(
            table
            for table, row in records.every_row()
            if row.get("guild_id") == server.id and table not in OUTLASTING
        )


def remove_bot(club, server, **outage):
    club.env.backend.emit("GUILD_DELETE", {"id": str(server.id), **outage})


@pytest.fixture
async def busy(table):
    board = await table.referee.slash("traveller group")
    sheet = await table.ada.press(board, "Roll")
    await table.ada.submit(await table.ada.press(sheet, "Give a name"), "Kell")
    await table.referee.slash("rifts race", name="Dwarf", attributes="PS:4d6")
    await taps.set_role(table.referee, table.guild.create_role("GM"))
    return table


async def test_rolls_are_kept_for_thirty_days(club, table):
    await table.ada.slash("roll", expression="d6", label="Old")
    await club.wait(days=29)
    await table.ada.slash("roll", expression="d6", label="New")
    assert "Old" in await table.ada.slash("rolls")
    await club.wait(days=2)
    assert "Old" not in await table.ada.slash("rolls")
    assert rows_of(club, table)["rolls"] == 1


async def test_a_server_is_erased_thirty_days_after_the_bot_is_removed(club, busy):
    other = club.server("Elsewhere")
    await other.ada.slash("traveller roll")
    others_rows = rows_of(club, other)
    remove_bot(club, busy)
    await club.wait(days=29)
    assert rows_of(club, busy)["characters"] == 1
    await club.wait(days=2)
    assert rows_of(club, busy) == {}
    assert rows_of(club, other) == others_rows
    assert query(club.location, "SELECT * FROM removals") == []


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_erased_servers_buttons_are_out_of_date_when_it_returns(club, busy, restarts):
    asked, backend = await busy.ada.slash("character delete", name="Kell"), club.env.backend
    board = await busy.referee.slash("traveller group")
    remove_bot(club, busy)
    await club.wait(days=31)
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[busy.id]))
    await (club.restart() if restarts else club.env.settle())
    await busy.ada.slash("traveller roll", name="Mara")
    for _ in range(2):
        new = await busy.referee.slash("rifts group")
    assert "out of date" in await busy.ada.press(asked, "Delete it")
    assert "out of date" in await busy.bram.press(board, "Roll")
    assert "out of date" not in await busy.bram.press(new, "Roll")


async def test_a_server_that_has_the_bot_back_loses_nothing(club, busy):
    before, backend = rows_of(club, busy), club.env.backend
    remove_bot(club, busy)
    await club.wait(days=29)
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[busy.id]))
    await club.wait(days=5)
    assert rows_of(club, busy) == before


async def test_an_outage_is_not_a_removal(club, busy):
    before = rows_of(club, busy)
    remove_bot(club, busy, unavailable=True)
    await club.wait(days=32)
    assert rows_of(club, busy) == before


async def test_a_server_that_has_the_bot_back_after_a_stop_loses_nothing(club, busy):
    before = rows_of(club, busy)
    remove_bot(club, busy)
    await club.wait(days=1)
    await club.restart()
    remove_bot_from_cache(club, busy)
    await club.wait(days=45)
    assert rows_of(club, busy) == before


async def test_one_that_left_unseen_is_listed_and_kept_until_the_host_says(club, busy, caplog):
    caplog.set_level("INFO", "bot.host.housekeeping")
    other = club.server("Elsewhere")
    await other.ada.slash("traveller roll")
    del club.env.backend.guilds[busy.id]
    await club.restart()
    await club.wait(days=45)
    assert rows_of(club, busy)["characters"] == 1
    assert "have records but no bot user" in caplog.text
    assert str(busy.id) in caplog.text and str(other.id) not in caplog.text

    hosting = (Path(__file__).parents[3] / "docs/hosting.md").read_text("utf-8")
    [statement] = re.findall(r"```sql\n(.*)", hosting)
    query(club.location, statement.replace("SERVER_ID", str(busy.id)))
    await club.wait(days=29)
    assert rows_of(club, busy)["characters"] == 1
    await club.wait(days=2)
    assert rows_of(club, busy) == {}


async def test_a_process_leaves_the_servers_of_other_shards_alone(club, busy):
    await busy.ada.slash("roll", expression="d6")
    remove_bot(club, busy)
    await club.env.settle()
    before = rows_of(club, busy)
    club.bot.shard_count, club.bot.shard_ids = 2, [1 - (busy.id >> 22) % 2]
    (clock := housekeeping.DiscordClock(club.bot)).hear(now() + 99 * 86_400)
    await housekeeping.sweep(club.bot, clock, now() + 99 * 86_400)
    assert rows_of(club, busy) == before


async def test_idleness_erases_nothing_in_a_server_that_has_only_the_commands(club, busy):
    remove_bot_from_cache(club, busy)
    before = rows_of(club, busy)
    await club.wait(days=45)
    assert rows_of(club, busy) == before
    assert "Kell" in await busy.ada.slash("party")
    await club.wait(days=45)
    assert rows_of(club, busy) == before


@pytest.mark.parametrize("use", ["a look-up", "a suggestion"])
async def test_a_server_that_removed_the_bot_and_uses_the_commands_is_back(club, busy, use):
    before = rows_of(club, busy)
    remove_bot(club, busy)
    await club.wait(days=20)
    if use == "a look-up":
        assert "Kell" in await busy.ada.slash("party")
    else:
        assert await busy.ada.suggestions("character show", "name", "Ke")
    await club.wait(days=45)
    assert rows_of(club, busy) == before


def remove_bot_from_cache(club, server):
    """As in a server that never had the bot user, no event tells of it."""
    club.bot._connection._remove_guild(club.bot.get_guild(server.id))


async def test_a_referee_is_told_once_what_the_missing_bot_user_costs(club, busy):
    assert "Kell" in await busy.referee.slash("party")
    remove_bot_from_cache(club, busy)
    assert "Kell" in await busy.ada.slash("party")
    notice = await busy.referee.slash("party")
    assert notice.private and "cannot seat a voice channel" in notice
    [link] = notice.raw.components[0]["components"]
    wanted = (f"client_id={club.bot.application_id}", "scope=bot+", f"guild_id={busy.id}")
    assert all(part in link["url"] for part in (*wanted, "permissions=274877959168"))
    assert "Kell" in await busy.referee.slash("party")


@pytest.fixture
def set_clock(monkeypatch):
    """Put the host's clock out by some years. Discord's stays right."""
    right = discord.utils.utcnow

    def run(years):
        monkeypatch.setattr(discord.utils, "utcnow", lambda: right() + timedelta(days=365 * years))

    return run


@pytest.mark.parametrize("years", [-5, 5])
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_wrong_clock_erases_nothing(club, busy, set_clock, years, restarts):
    other = club.server("Elsewhere")
    await other.ada.slash("roll", expression="d6")
    set_clock(years)
    await busy.ada.slash("roll", expression="d6")
    await busy.bram.slash("traveller roll")
    await busy.bram.press(
        await busy.bram.press(await busy.bram.slash("privacy"), "Erase my data"), "Erase it all"
    )
    before = rows_of(club, busy), rows_of(club, other)
    assert before[0]["traces"] and before[0]["rolls"]
    remove_bot(club, busy)
    await club.env.settle()
    del club.env.backend.guilds[busy.id]
    for error in (years, 0):
        set_clock(error)
        if restarts:
            await club.restart()
        await club.wait(days=1)
    assert (rows_of(club, busy), rows_of(club, other)) == before
    await club.wait(days=30)
    assert rows_of(club, busy) == {} and "rolls" not in rows_of(club, other)


async def test_a_wrong_time_from_discord_is_not_enough_either(club, table):
    await table.ada.slash("roll", expression="d6")
    (clock := housekeeping.DiscordClock(club.bot)).hear(now() + 99 * 86_400)
    await housekeeping.sweep(club.bot, clock, now())
    assert rows_of(club, table)["rolls"] == 1


@pytest.mark.parametrize("stopped", [5, 40])
async def test_a_stop_takes_nothing_from_the_grace_period(club, busy, stopped):
    other = club.server("Elsewhere")
    await other.ada.slash("roll", expression="d6")
    await club.wait(hours=1)
    await club.bot.remove_cog("Housekeeping")
    await club.wait(days=stopped)
    await club.restart()
    remove_bot(club, busy)
    await club.env.settle()
    await other.ada.slash("party")
    await club.wait(days=29)
    assert rows_of(club, busy)["characters"] == 1 and "rolls" not in rows_of(club, other)
    await club.wait(days=2)
    assert rows_of(club, busy) == {}


async def test_a_passing_fault_costs_one_server_ten_minutes(club, table):
    other = club.server("Elsewhere")
    for server in (table, other):
        await server.ada.slash("roll", expression="d6")
    await club.wait(days=29)
    write = club.bot.database.write

    async def fail_for_one(guild_id, work):
        if guild_id == table.id:
            raise StorageTrouble("database is locked")
        return await write(guild_id, work)

    club.bot.database.write = fail_for_one
    await club.wait(hours=31)
    assert "rolls" in rows_of(club, table) and "rolls" not in rows_of(club, other)
    del club.bot.database.write
    await club.wait(minutes=11)
    assert "rolls" not in rows_of(club, table)


async def test_what_expires_goes_on_a_bot_that_restarts_and_is_never_used_again(club, busy):
    await club.wait(hours=7)
    await club.restart()
    remove_bot(club, busy)
    await club.env.settle()
    del club.env.backend.guilds[busy.id]
    await club.wait(days=15)
    await club.restart()
    await club.wait(days=14)
    assert rows_of(club, busy)["characters"] == 1
    await club.wait(days=2)
    assert rows_of(club, busy) == {}
