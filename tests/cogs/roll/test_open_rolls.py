"""Rolling in the open as a hidden NPC."""

import re

from tests.harness.cast import enter


async def raider(table):
    await enter(table.referee, "traveller", "Raider", "C77777", hidden=True)
    changes = "Ambush=41, Nerve=73"
    await table.referee.slash("set", changes=changes, name="Raider")


async def test_the_table_gets_the_name_and_total_and_nothing_of_the_sheet(club, table):
    await raider(table)
    club.dice.load(17, 19)
    first = await table.referee.slash(
        "roll",
        expression="d20+Ambush+{Str} >= {Nerve}",
        character="Raider",
        visibility="open",
        label="Attack",
        save="Garrote",
    )
    assert not first.private
    assert "Raider · Attack\n70✗" in first
    await club.restart()
    assert "Only the referee who rolled" in await table.ada.press(first, "Roll again")
    second = await table.referee.press(first, "Roll again")
    assert not second.private
    assert "72✗" in second
    history = await table.ada.slash("rolls")
    assert "Raider · Attack → 72✗" in history
    for seen in (first, second, history):
        assert not re.search(r"Ambush|Nerve|Str|Garrote|d20|\b(41|73|12|17|19)\b", seen.text)
    assert "No dice yet" in await table.ada.slash("rolls", view="faces")
    assert "(17)" in await table.referee.slash("rolls")


async def test_dice_that_owe_nothing_to_the_sheet_are_shown(club, table):
    await raider(table)
    club.dice.load(3, 5)
    rolled = await table.referee.slash(
        "roll", expression="2d6+1", character="Raider", visibility="open"
    )
    assert "(3 5)" in rolled


async def test_open_is_public_for_anyone_else_and_is_never_the_default(table):
    await raider(table)
    await enter(table.ada, "traveller")
    own = await table.ada.slash("roll", expression="2d6+{Str}", visibility="open")
    assert not own.private
    assert "Str" in own
    secret = await table.referee.slash("roll", expression="2d6", character="Raider")
    assert secret.private
    assert "visibility:Open" in secret
