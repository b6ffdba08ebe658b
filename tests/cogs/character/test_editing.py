"""Rename, Notes and Edit a score."""

import pytest

from tests.harness.cast import (
    add_note,
    edit_score,
    enter,
    manage,
    notes,
    rename,
)


async def test_the_table_is_told_who_changed_anothers_character(table):
    await table.ada.slash("traveller roll")
    named = await rename(table.referee, "Kell", player=table.ada)
    assert not named.private
    assert named.text == "Kell #1 · Named Kell.\n-# By Ref"
    assert (await rename(table.ada, "Zoë")).text == "Zoë #1 · Renamed from Kell to Zoë."
    unchanged = await rename(table.ada, " Zoë")
    assert unchanged.private
    assert "name already" in unchanged


async def test_an_edit_keeps_the_rolled_score_and_moves_what_follows_from_it(club, table):
    club.dice.load(*[3, 4] * 6)
    await table.ada.slash("traveller roll", name="Kell")
    await edit_score(table.ada, "Soc", 9, "a medal")
    form = await manage(table.referee, None, "Edit a score", player=table.ada)
    assert [one["label"] for one in form.fields[0]["options"]][-2:] == [
        "Edu (now 7)",
        "Soc (now 9)",
    ]
    await club.restart()
    line = await table.referee.fill(form, attribute="Soc", score="11", reason="**knighted**")
    assert not line.private
    sheet = await table.ada.slash("character show")
    for words in ("UPP 77777B", "Knight/Dame", "attempt 1 · edited"):
        assert words in sheet
    assert "Before edits\nSoc 7" in await table.ada.press(sheet, "Dice")
    log = await table.bram.slash("character log", name="Kell")
    assert "Ada\nSoc edited from 7 to 9: a medal" in log
    assert r"from 9 to 11: \*\*knighted" in log.markdown
    await edit_score(table.ada, "Soc", 7, "x")
    assert "· edited" in await table.ada.press(sheet, "Sheet")
    assert club.dice.rolled == 12


@pytest.mark.parametrize(
    ("ruleset", "attribute", "score", "follows"),
    [
        ("rifts", "PS", 20, "Carry 200 lb"),
        ("exp", "CON", 0, "Dead at 30 of 30 HPS"),
        ("matrix", "Str", 18, "Total 78"),
        ("classic", "Cha", 3, "Total 63"),
    ],
)
async def test_every_ruleset_is_entered_and_edited(club, table, ruleset, attribute, score, follows):
    sheet = await enter(table.ada, ruleset)
    assert "Entered by Ada" in sheet
    assert "attempt" not in sheet
    assert follows not in sheet
    line = await edit_score(table.ada, attribute, score, "fate")
    assert line.text.endswith("Now dead.") == follows.startswith("Dead")
    assert follows in await table.ada.press(sheet, "Sheet")
    assert club.dice.rolled == 0


@pytest.mark.parametrize(
    ("attribute", "score", "reason", "cause"),
    [
        ("Str", "lots", "x", "whole number"),
        ("Str", "?", "x", "whole number"),
        ("Str", "8.5", "x", "whole number"),
        ("Str", "+1", "x", "Type 8 for the change, or =1 for the score"),
        ("Str", "−2", "x", "Type 5 for the change, or =-2 for the score"),
        ("Str", 34, "x", "from 0 to 33"),
        ("Str", 7, "x", "7 already"),
        ("Str", 8, "\u200b", "A reason needs"),
    ],
)
async def test_a_bad_edit_changes_nothing(table, attribute, score, reason, cause):
    await enter(table.ada, "traveller")
    refusal = await edit_score(table.ada, attribute, score, reason)
    assert refusal.private
    assert cause in refusal
    assert f"attribute: Str\nWhat you typed:\n```\n{score}\n```\n```\n{reason}" in refusal.markdown
    assert "edited" not in await table.ada.slash("character show")


@pytest.mark.parametrize("typed", [" 11 ", "１１", "=11", "b", "B"])
async def test_a_score_is_read_as_people_type_it(table, typed):
    await enter(table.ada, "traveller")
    assert "from 7 to 11: gym" in await edit_score(table.ada, "Str", typed, "gym")


async def test_notes_are_added_rewritten_and_cleared(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    await add_note(table.ada, "Owes Cr500")
    await add_note(table.ada, "# @everyone")
    assert await notes(table.ada) == "Owes Cr500\n# @everyone"
    modal = await manage(table.ada, None, "Notes")
    assert "Owes Cr500" in str(modal.raw.modal)
    await club.restart()
    await table.ada.submit(modal, "Paid \r\n\n\n\nup")
    assert await notes(table.ada) == "Paid\n\nup"
    assert "cleared" in await table.ada.submit(await manage(table.ada, None, "Notes"), "")
    assert await notes(table.ada) == ""
    log = await table.bram.slash("character log", name="Kell")
    assert "Notes cleared" in log
    assert "Owes" not in log


async def test_an_attribute_may_be_named_in_full(table):
    assert "Read in" not in await enter(table.ada, "traveller")
    await edit_score(table.ada, "Str", 9, "gym")
    assert "18" in await table.ada.slash("roll", expression="1d1+{Strength}+{Social Standing}+1")
