"""One Undo that covers several characters undoes all of it, or refuses."""

from importlib.resources import files
from pathlib import Path

import pytest

from tests.harness.records import records_at


@pytest.fixture
async def angered(table):
    await table.referee.slash("traveller npc", count=3, name="Orc")
    return await table.referee.slash("set", name="Orc*", changes="Mood=Angry")


async def angry(table):
    sheets = [await table.referee.slash("character show", name=f"Orc {n}") for n in (1, 2, 3)]
    return sum("Angry" in sheet for sheet in sheets)


@pytest.mark.parametrize(("later", "left"), [(19, 0), (20, 3)])
async def test_after_many_changes_to_one_of_them(table, angered, later, left):
    for number in range(later):
        await table.referee.slash("set", name="Orc 2", changes=f"Gold={number}")
    assert ("or is too old" in await table.referee.press(angered, "Undo")) == bool(left)
    assert await angry(table) == left


async def test_after_the_last_of_them_changed_the_same_trait(table, angered):
    calmed = await table.referee.slash("set", name="Orc 3", changes="Mood=Calm")
    assert "Orc 3's Mood has changed" in await table.referee.press(angered, "Undo")
    assert await angry(table) == 2
    await table.referee.press(calmed, "Undo")
    assert "3 characters" in await table.referee.press(angered, "Undo")
    assert await angry(table) == 0


async def test_after_one_is_deleted_all_the_rest_are_undone(table, angered):
    await table.referee.press(
        await table.referee.slash("character delete", name="Orc 2"), "Delete it"
    )
    undone = await table.referee.press(angered, "Undo")
    assert "Orc 1: Mood removed" in undone and "Orc 3: Mood removed" in undone


async def test_an_upgrade_drops_those_that_are_partial_or_from_before_a_reveal(
    club, table, angered
):
    referee = table.referee
    for number in range(19):
        await referee.slash("set", name="Orc 2", changes=f"Gold={number}")
    await referee.slash("traveller npc", count=2, name="Spy")
    secret = await referee.slash("set", name="Spy*", changes="Truth=Traitor")
    question = await referee.slash("set", name="Spy*", changes="Poison=d20+7")
    whole = await referee.slash("set", name="Orc 3", changes="Gold=1")
    folder = (
        "storage.sqlite.migrations"
        if isinstance(club.location, Path)
        else "storage.postgres.migrations"
    )
    (script,) = (one for one in files(folder).iterdir() if one.name[4:] == "_reveals.sql")
    # As 0.2.0 left them: Orc 2's part expired at its 21st change, and Spy 1 was revealed.
    as_before = f"""
        DELETE FROM undos WHERE id = 1 AND character_id = 2;
        INSERT INTO events (guild_id, character_id, actor_id, kind, words, log, at) VALUES
            ({table.id}, 2, 0, 'set', '', '[]', 0), ({table.id}, 4, 0, 'reveal', '', '[]', 0);
        UPDATE characters SET hidden = FALSE WHERE id = 4;
        DROP INDEX reveals;
    """
    with records_at(club.location) as records:
        for statement in (as_before + script.read_text("utf-8")).split(";")[:-1]:
            records.query(statement)
    for reply in (angered, secret):
        assert "or is too old" in await referee.press(reply, "Undo")
    assert "is out of date" in await referee.press(question, question.buttons[0])
    assert "Gold removed" in await referee.press(whole, "Undo")
