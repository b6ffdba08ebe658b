"""Commands are sent only when they changed, and live in one place."""

import sys

import pytest

from bot.host.sync import learn_ids
from tests.harness.records import query


def syncs(club):
    return sum(request.method == "PUT" for request in club.env.http_requests)


def places(club):
    return {place for place, commands in club.env.backend.commands.items() if commands}


def age_the_note(club):
    query(club.location, "UPDATE host_notes SET value = 'older' WHERE key LIKE 'commands of %'")


async def test_commands_are_synced_only_when_they_change(club):
    await club.restart()
    assert syncs(club) == 1
    age_the_note(club)
    await club.restart()
    assert syncs(club) == 2


async def test_commands_that_something_else_removed_come_back(club):
    club.env.backend.commands[None].popitem()
    await club.restart()
    assert syncs(club) == 2


async def test_syncing_to_one_server_never_leaves_two_copies(club, table):
    other = club.server("Elsewhere")
    for place in (table.id, other.id, None, table.id):
        club.options["sync_guild_id"] = place
        await club.restart()
        assert places(club) == {place}
    assert "UPP" in await table.ada.slash("traveller roll")
    assert "Unnamed" in await table.bram.menu("Characters", table.ada)
    before = syncs(club)
    await club.restart()
    assert syncs(club) == before


async def test_a_server_that_the_bot_is_not_in_is_named(club, table, caplog):
    club.env.inject_error("PUT", "/applications/*/guilds/*", status=403, code=50001)
    club.options["sync_guild_id"] = 1234
    await club.restart()
    assert "SYNC_GUILD_ID" in caplog.text
    assert places(club) == {None}


@pytest.mark.parametrize(("status", "tries"), [(500, 2), (400, 1)])
async def test_a_failed_sync_does_not_stop_the_bot(club, table, status, tries):
    age_the_note(club)
    club.env.inject_error("PUT", "/applications/*", status=status)
    club.errors_expected = int(status == 400)
    await club.restart()
    assert "UPP" in await table.ada.slash("traveller roll")
    await club.wait(minutes=1)
    assert syncs(club) == 1 + tries


async def test_an_entry_point_command_is_left_in_place(club, monkeypatch):
    # simcord knows of no Entry Point commands.
    for name in (club.env.backend.register_commands.__module__, "simcord.http.routes.commands"):
        known = sys.modules[name].COMMAND_FIELDS
        monkeypatch.setattr(sys.modules[name], "COMMAND_FIELDS", (*known, "id", "handler"))
    launch = {"name": "launch", "type": 4, "description": "Play", "handler": 2}
    club.env.backend.register_commands(None, [launch | {"contexts": [0, 2]}])
    await club.restart()
    stored = club.env.backend.commands[None]["launch", 4]
    assert {name: stored.get(name) for name in launch} == launch
    assert "contexts" not in stored
    assert syncs(club) == 2
    await club.restart()
    assert syncs(club) == 2


async def test_ids_are_known_with_no_sync_and_follow_the_commands_to_a_server(club, table):
    first = dict(club.bot.command_ids)
    await club.restart()
    assert club.bot.command_ids == first and "group roll" in first
    club.bot.command_ids = {}
    await learn_ids(club.bot, None)
    assert club.bot.command_ids == first
    club.options["sync_guild_id"] = table.id
    await club.restart()
    there = club.env.backend.commands[table.id]["help", 1]["id"]
    assert club.bot.command_ids["help"] == int(there) != first["help"]
