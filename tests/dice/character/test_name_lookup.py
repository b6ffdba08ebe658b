"""What a name stands for on a sheet."""

from pathlib import Path

import pytest

from dice import notation
from dice.character.changes import split
from dice.character.name_lookup import own_meaning
from dice.character.sheet import Sheet
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.ruleset import edit_score
from dice.rulesets import RULESETS
from dice.source import ScriptedDice


def sheet_of(ruleset, *scores, **options):
    rules = RULESETS[ruleset].rules(None, options)
    names = RULESETS[ruleset].attributes(rules.options)
    return Sheet(rules, dict(zip(names, scores or [12] * len(names), strict=True)))


def meaning(sheet, name):
    return own_meaning(RULESETS[sheet.rules.ruleset], sheet, name)


def parts(sheet, name, *wanted):
    return [meaning(sheet, name).number(part) for part in wanted]


@pytest.mark.parametrize(
    ("sheet", "name", "score", "mods"),
    [
        (sheet_of("traveller"), "End", 12, (2, 1)),
        (sheet_of("classic", modifiers="5e"), "Con", 12, (1, -2)),
        (sheet_of("matrix", modifiers="bx"), "Con", 12, (0, -1)),
        (sheet_of("rifts", *[20] * 8), "PP", 20, (3, 1)),
    ],
)
def test_an_attribute_follows_what_is_left(sheet, name, score, mods):
    assert parts(sheet, name, "", "mod") == [score, mods[0]]
    hurt = sheet.moved(name, -5)
    assert parts(hurt, name, "", "now", "max", "mod") == [score - 5, score - 5, score, mods[1]]
    assert hurt.scores == sheet.scores


def test_an_edit_leaves_a_wound_no_deeper_than_the_score():
    hurt = sheet_of("traveller").moved("End", -5)
    assert edit_score(RULESETS["traveller"], hurt, "End", 13).left["End"] == 8
    assert edit_score(RULESETS["traveller"], hurt, "End", 3).left["End"] == 0


def test_hps_stay_the_maximum_in_a_roll():
    sheet = sheet_of("exp", 10, 10, 10, 10, 10, 10, 10, 500, 30)
    hurt = RULESETS["exp"].play.trackers.move(DiceTray(ScriptedDice([])), sheet, "HPS", -4).sheet
    assert parts(hurt, "hit points", "", "now", "max") == [30, 26, 30]
    assert [meaning(hurt, name).number() for name in ("Move", "Shock", "Recovery")] == [4, 88, 140]


def test_rifts_figures():
    sheet = sheet_of("rifts", 10, 10, 20, 18, 20, 10, 10, 10)
    assert [meaning(sheet, name).number() for name in ("trust", "Charm", "Strike")] == [47, 30, 3]
    assert meaning(sheet, "Punch").value.expression == "2d4"
    with pytest.raises(Refusal, match="no Punch"):
        meaning(sheet_of("rifts"), "Punch").number()


@pytest.mark.parametrize("ps", range(14, 63, 4))
def test_every_blow_can_be_rolled(ps):
    sheet = sheet_of("rifts", 10, 10, 10, ps, 10, 10, 10, 10)
    for blow in ("Restrained", "Punch", "Kick"):
        assert notation.parse_formula(meaning(sheet, blow).value.expression).greatest > 0


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_rulesets_page_lists_its_names(ruleset):
    page = (Path(__file__).parents[3] / f"docs/rulesets/{ruleset.id}.md").read_text("utf-8")
    names = (*ruleset.play.figures, *ruleset.play.trackers.names)
    assert [name for name in names if f"`{{{name}}}`" not in page] == []


def test_a_long_list_is_refused_unread():
    with pytest.raises(Refusal, match="at most 1,000 characters"):
        split("(" * 1001)
