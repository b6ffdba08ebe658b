"""Rafu's matrix and the classic methods, through the buttons."""

import pytest

from dice.formatting import PHONE_COLUMNS


def scores(sheet):
    grid = sheet.text.split("```")[1].strip().splitlines()[1:]
    return {line.split()[0]: line.split()[1:] for line in grid}


async def test_the_third_column_waits_for_the_first_two(club, table):
    club.dice.load(4, 4, 3, 2, 2, 1, 5, 2, 4, 4, 3, 6)
    draft = await table.ada.slash("matrix roll", name="Cleric")
    await table.ada.press(draft, "3", "2", "4", "4", "1")
    await club.restart()
    await table.ada.press(draft, "4", "1", "6", "5", "2")
    assert club.dice.rolled == 6
    await table.ada.press(draft, "Confirm")
    listed = await table.ada.slash("character list")
    assert "Str 12 Int 5 Wis 14 Con 13 Dex 6 Cha 11" in listed


async def test_ranking_fills_both_columns_and_a_swap_adjusts_one(club, table):
    club.dice.load(6, 5, 3, 3, 2, 1, *[1] * 6)
    draft = await table.ada.slash("matrix roll", modifiers="bx")
    await table.ada.press(draft, "Quick: rank them", "Cha", "Dex", "Con", "Wis", "Int")
    assert scores(draft)["Cha"][:2] == ["6", "6"]
    await table.ada.choose(draft, "Column 2: swap two", "0", "5")
    assert scores(draft)["Cha"][:2] == ["6", "1"]
    await table.ada.press(draft, "Confirm")
    assert "Str 8 Int 5 Wis 7 Con 8 Dex 11 Cha 8" in await table.ada.slash("character list")


async def test_twelve_abilities_fit_a_phone(table):
    names = ",".join(f"Ability{letter}wxyz" for letter in "ABCDEFGHIJKL")
    draft = await table.ada.slash("matrix roll", abilities=names, trim=3, modifiers="5e")
    while True:
        assert max(map(len, draft.text.split("```")[1].splitlines())) <= PHONE_COLUMNS
        if "Full log" in draft.buttons:
            break
        await table.ada.press(draft, draft.buttons[0])


async def test_point_buy_rolls_nothing_and_is_no_attempt(club, table):
    draft = await table.ada.slash("classic roll", method="point-buy")
    await table.ada.press(draft, "15 (9)", "15 (9)", "15 (9)")
    assert "9 (1)" not in draft.buttons
    await table.ada.press(draft, "8 (0)", "8 (0)", "8 (0)", "Confirm")
    assert "attempt" not in draft
    assert club.dice.rolled == 0


async def test_a_custom_method_shows_the_sets_it_rejects(club, table):
    club.dice.load(*[1] * 12, *[5] * 12)
    board = await table.referee.slash(
        "classic group", method="custom", roll="2D6 + 3", min_total=60, arrange=False
    )
    sheet = await table.ada.press(board, "Roll")
    assert sheet.text.count("~~5 (1 1)~~") == 6
    assert "Str 13" in board


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("matrix roll", {"abilities": "Str Dex str"}, "twice"),
        ("matrix roll", {"abilities": " ".join("ABCDEFGHIJKLM")}, "12"),
        ("matrix roll", {"range": "2-12", "trim": 1}, "column 1"),
        ("classic roll", {"method": "custom", "min_total": 200}, "min-total"),
        ("classic roll", {"method": "custom", "roll": "4d6r1"}, "ro1"),
    ],
)
async def test_bad_options_are_refused_before_any_die(club, table, command, options, cause):
    refusal = await table.ada.slash(command, **options)
    assert refusal.private
    assert cause in refusal
    assert club.dice.rolled == 0
