"""No interaction goes unanswered."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.harness import openapi


def damage(club, sql):
    with closing(sqlite3.connect(club.path)) as db, db:
        db.execute(sql)


async def test_a_bug_gets_a_reference_in_commands_buttons_modals_and_autocomplete(
    club, table, caplog
):
    sheet = await table.ada.slash("traveller roll")
    modal = await table.ada.press(sheet, "Give a name")
    damage(club, "UPDATE characters SET scores = 'secret nonsense'")
    club.errors_expected = 4
    for answer in (
        await table.ada.slash("character show"),
        await table.ada.press(sheet, "Full log"),
        await table.ada.submit(modal, "Kell"),
    ):
        assert answer.private
        assert "JSON" not in answer
        assert f"Fault {re.search(r'[0-9a-f]{6}$', answer.text)[0]}" in caplog.text
    assert await table.ada.suggestions("character show", "name") == {}


@pytest.mark.parametrize("custom_id", ["rw9:log:1", "rw1:unheard-of", "rw1:log:x", "rw1:log", ""])
async def test_an_unknown_button_is_answered(table, custom_id):
    sheet = await table.ada.slash("traveller roll")
    assert "Run the command again" in await table.ada.press_id(sheet, custom_id)


async def test_a_locked_database_is_told_and_then_recovers(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    with closing(sqlite3.connect(club.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "nothing was changed" in await table.ada.slash("traveller roll")
        assert "Kell" in await table.ada.slash("character show")
    assert "attempt 2" in await table.ada.slash("traveller roll")


async def test_server_commands_are_not_offered_in_dms(table):
    offered = set(table.ada.actor.user.available_commands())
    assert "help" in offered
    assert offered <= {"help", "roll", "odds", "privacy"} | {c for c in offered if "odds " in c}
    assert "/traveller roll" in await table.ada.slash_in_dm("help")


async def test_commands_are_synced_only_when_they_change(club):
    def syncs():
        return sum(request.method == "PUT" for request in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    damage(club, "UPDATE host_notes SET value = 'of an older release'")
    await club.restart()
    assert syncs() == 2


@pytest.mark.skipif(not openapi.available(), reason="DISCORD_OPENAPI is not set")
def test_the_schema_check_can_fail():
    choices = [{"name": "a", "value": "a"}] * 30
    with pytest.raises(AssertionError, match="breaks Discord's schema"):
        openapi.check(
            "POST", "/interactions/1/t/callback", {"type": 8, "data": {"choices": choices}}
        )
