"""/roll"""

import pytest

from tests.harness.cast import edit_score, enter
from tests.harness.records import query


async def test_a_roll_shows_its_dice_and_its_label(club, table):
    club.dice.load(6, 5, 4, 1)
    roll = await table.ada.slash("roll", expression="4D6 drop lowest", label="@here **Str**")
    assert not roll.private
    assert "15 = (6 5 4 ~~1~~)" in roll
    assert "@\u200bhere \\*\\*Str\\*\\*" in roll.markdown


async def test_a_refusal_points_at_the_place_and_rolls_nothing(club, table):
    refusal = await table.ada.slash("roll", expression="5d10>7")
    assert refusal.private
    assert "5d10cs>=7" in refusal
    assert "^" in refusal
    assert club.dice.rolled == 0


async def test_the_largest_roll_keeps_its_totals(club, table):
    club.dice.load(*[3] * 20_000)
    roll = await table.ada.slash("roll", expression="20#1000d6", label="😀" * 100)
    assert roll.text.count("3000") == 20
    assert "3000" in await table.ada.slash("rolls")


async def test_scores_come_from_the_active_character(club, table):
    assert "none in play" in await table.ada.slash("roll", expression="2d6+{Dex}")
    club.dice.load(1, 1, 6, 6, *[3] * 8, 4, 2, 1)
    await table.ada.slash("traveller roll", name="Kell")
    roll = await table.ada.slash("roll", expression="2D+{dex.mod} 8+")
    assert "Kell" in roll
    assert "8 success" in roll
    assert "13 =" in await table.referee.slash("roll", expression="d6+{Dex}", character="Kell")
    assert "or use Str" in await table.ada.slash("roll", expression="d6+{Wis}")
    assert "belongs to Ada" in await table.bram.slash("roll", expression="d6", character="Kell")


async def test_rolling_in_a_direct_message(club, table):
    club.dice.load(3, 4)
    assert "7 = (3 4)" in await table.ada.slash_in_dm("roll", expression="2d6")
    assert "need a server" in await table.ada.slash_in_dm(
        "roll", expression="d6", visibility="blind"
    )
    assert "needs a character" in await table.ada.slash_in_dm("roll", expression="d6+{Dex}")


async def test_a_phones_braces_name_a_score_too(table):
    await table.ada.slash("traveller roll", name="Kell")
    assert "Kell" in await table.ada.slash("roll", expression="2d6+｛Dex｝")


async def test_a_roll_on_an_edited_score_is_marked(table):
    await enter(table.ada, "traveller")
    await edit_score(table.ada, "Dex", 12, "training")
    assert "✎ Dex edited from 7" in await table.ada.slash("roll", expression="2D+Dex 8+")
    assert "✎" not in await table.ada.slash("roll", expression="2D+Str 8+")
    labelled = await table.ada.slash("roll", expression="1d4 Dex")
    assert "Dex: 1d4" in labelled and "✎" not in labelled


@pytest.mark.parametrize(
    ("game", "name", "check"),
    [
        ("matrix", "Prowl", "d20+Prowl"),
        ("rifts", "PS", "d20<=PS"),
        ("exp", "Prowl", "d20+Prowl"),
    ],
)
async def test_a_name_that_has_no_check_is_shown_in_a_roll(table, game, name, check):
    await enter(table.ada, game)
    await table.ada.slash("set", changes="Prowl=4")
    assert f"like {check}." in await table.ada.slash("roll", expression=name)
    assert not (await table.ada.slash("roll", expression=check)).private


async def test_a_name_with_no_character_is_not_sent_to_braces(table):
    for send in (table.ada.slash, table.ada.slash_in_dm):
        refusal = await send("roll", expression="d20+Stealth")
        assert "no character to take it from. Write the number" in refusal


async def test_a_roll_stores_a_name_that_has_changed(club, table):
    await table.ada.slash("roll", expression="d6")
    query(club.location, "UPDATE players SET name = 'Earlier'")
    await table.ada.slash("roll", expression="d6")
    assert query(club.location, "SELECT name FROM players") == [("Ada",)]
