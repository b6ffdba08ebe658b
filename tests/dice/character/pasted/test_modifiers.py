"""Telling a table of modifiers from those beside the scores."""

import pytest

from dice.character.pasted.modifiers import table_giving, with_shown_modifiers
from dice.character.sheet import Sheet
from dice.rulesets import RULESETS

LYRA, FIFTH = (12, 17, 14, 10, 14, 8), (1, 3, 2, 0, 2, -1)


def sheet_and_shown(ruleset, options, scores, modifiers):
    game = RULESETS[ruleset]
    rules = game.rules(None, options)
    names = game.attributes(rules.options)
    sheet = Sheet(rules, dict(zip(names, scores, strict=True)))
    return game, sheet, dict(zip(names, modifiers, strict=False))


@pytest.mark.parametrize(
    ("ruleset", "options", "scores", "modifiers", "table"),
    [
        ("classic", {}, LYRA, FIFTH, "5e"),
        ("classic", {"modifiers": "bx"}, LYRA, FIFTH, "5e"),
        ("classic", {"modifiers": "5e"}, LYRA, FIFTH, None),
        ("classic", {}, LYRA, (0, 2, 1, 0, 1, -1), "bx"),
        ("classic", {}, LYRA, FIFTH[:3], "5e"),
        ("classic", {}, LYRA, FIFTH[:2], None),
        ("classic", {}, LYRA, (), None),
        ("classic", {}, LYRA, (4,) * 6, None),
        ("classic", {}, (10,) * 6, (0,) * 6, "5e"),
        ("classic", {}, (13, 13, 8, 10, 10, 10), (1, 1, -1), None),
        ("traveller", {}, (7, 9, 5, 8, 12, 2), (0, 1, -1, 0, 2, -2), "cepheus"),
        ("rifts", {}, (10,) * 8, (0,) * 8, None),
    ],
)
def test_the_table_that_gives_the_modifiers(ruleset, options, scores, modifiers, table):
    assert table_giving(*sheet_and_shown(ruleset, options, scores, modifiers)) == table


@pytest.mark.parametrize(("own", "then"), [("none", "5e"), ("bx", "bx")])
def test_only_a_sheet_without_modifiers_takes_those_shown(own, then):
    sheet = with_shown_modifiers(*sheet_and_shown("classic", {"modifiers": own}, LYRA, FIFTH))
    assert sheet.rules.options["modifiers"] == then
