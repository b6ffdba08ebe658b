"""Traveller's choice of DMs."""

import pytest

from dice.character.sheet import Rules, Sheet
from dice.rulesets import RULESETS
from tests.harness import taps

TRAVELLER = RULESETS["traveller"]
SCORES = {"Str": 2, "Dex": 5, "End": 6, "Int": 9, "Edu": 14, "Soc": 15}


@pytest.mark.parametrize(
    ("dms", "heading", "expected"),
    [
        ("megatraveller", "MegaTraveller DM", [0, 1, 1, 1, 2, 3]),
        ("cepheus", "Cepheus DM", [-2, -1, 0, 1, 2, 3]),
        ("none", "Score", [None] * 6),
    ],
)
def test_each_edition_has_its_dms_and_is_named(dms, heading, expected):
    sheet = Sheet(TRAVELLER.rules(None, {"dms": dms}), SCORES)
    assert [TRAVELLER.play.modifier(sheet, name) for name in SCORES] == expected
    assert TRAVELLER.layout(sheet).grid[0][-1] == heading


def test_rules_stored_without_the_option_are_the_default():
    stored = Rules("traveller", "straight", {})
    assert TRAVELLER.rules(None, {"dms": "megatraveller"}) == stored
    assert TRAVELLER.derived(Sheet(stored, SCORES))["task_dms"]["Dex"] == 1


async def test_house_rules_choose_the_dms_of_rolled_and_entered_characters(club, table):
    await taps.set_rules(table.referee, "traveller", dms="cepheus", lock=True)
    assert "locked" in await table.ada.slash("traveller roll", dms="megatraveller")
    club.dice.load(2, 3, 2, 3, *[4] * 8)
    assert "Cepheus DM" in await table.ada.slash("traveller roll")
    club.dice.load(6, 6)
    assert "11" in await table.ada.slash("roll", expression="2d6+{Dex.mod}")
    entered = await table.referee.slash("character enter", ruleset="traveller", scores="555555")
    assert "Cepheus DM" in entered
