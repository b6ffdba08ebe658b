"""No interaction goes unanswered."""

import re

import pytest

from tests.harness import openapi
from tests.harness.losing import losing
from tests.harness.records import query, records_at


async def test_a_bug_gets_a_reference_in_commands_buttons_modals_and_autocomplete(
    club, table, caplog
):
    sheet = await table.ada.slash("traveller roll")
    modal = await table.ada.press(sheet, "Give a name")
    query(club.location, "UPDATE characters SET scores = 'secret nonsense'")
    club.errors_expected = 4
    for answer in (
        await table.ada.slash("character show"),
        await table.ada.press(sheet, "Full log"),
        await table.ada.submit(modal, "Kell"),
    ):
        assert answer.private
        assert "JSON" not in answer
        assert f"Fault {re.search(r'(?m)[0-9a-f]{6}$', answer.text)[0]}" in caplog.text
    assert await table.ada.suggestions("character show", "name", "#1") == {}


@pytest.mark.parametrize("custom_id", ["rw9:log:1", "rw1:unheard-of", "rw1:log:x", "rw1:log", ""])
async def test_an_unknown_button_is_answered(table, custom_id):
    sheet = await table.ada.slash("traveller roll")
    assert "Run the command again" in await table.ada.press_id(sheet, custom_id)


async def test_a_locked_database_is_told_and_then_recovers(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    with records_at(club.location) as other:
        other.lock(table.id)
        assert "nothing was changed" in await table.ada.slash("traveller roll")
        assert "Kell" in await table.ada.slash("character show")
    assert "attempt 2" in await table.ada.slash("traveller roll")


async def test_server_commands_are_not_offered_in_dms(table):
    offered = set(table.ada.actor.user.available_commands())
    assert "help" in offered
    assert offered <= {"help", "roll", "odds", "privacy"} | {c for c in offered if "odds " in c}
    assert "nothing is stored" in await table.ada.slash_in_dm("help")


def lose_next_answer(club, status=404, code=10062):
    club.env.inject_error("POST", "/interactions/*", status=status, code=code)


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [
        (500, 0, "Discord had trouble"),
        (403, 50001, "View Channel"),
        (403, 50013, "Embed Links"),
        (404, 10003, "Post it again"),
        (400, 50083, "Post it again"),
        (403, 160005, "Post it again"),
        (429, 30046, "in a while"),
        (400, 200000, "AutoMod"),
        (403, 240000, "harmful links"),
    ],
)
async def test_discords_refusals_are_explained_and_no_bug(club, table, status, code, words):
    lose_next_answer(club, status, code)
    answer = await table.ada.slash("traveller roll", name="Kell")
    assert answer.private and words in answer and "/character list" in answer


async def test_a_draft_whose_message_is_gone_is_sent_anew(club, table):
    draft = await table.ada.slash("traveller roll", method="full-rearrangement")
    lose_next_answer(club, 404, 10008)
    anew = await table.ada.press(draft, draft.buttons[0])
    assert anew.id != draft.id and "Undo" in anew.buttons


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_an_expired_token_edits_through_the_channel(club, table, status, code):
    draft = await table.ada.slash("traveller roll", method="full-rearrangement")
    with losing(club, status, code):
        await table.ada.press(draft, draft.buttons[0])
    assert "Undo" in draft.buttons


@pytest.mark.skipif(not openapi.available(), reason="DISCORD_OPENAPI is not set")
def test_the_schema_check_can_fail():
    choices = [{"name": "a", "value": "a"}] * 30
    with pytest.raises(AssertionError, match="breaks Discord's schema"):
        openapi.check(
            "POST", "/interactions/1/t/callback", {"type": 8, "data": {"choices": choices}}
        )
