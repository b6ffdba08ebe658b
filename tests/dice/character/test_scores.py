"""Scores and the names of attributes, as people write them."""

import pytest

from dice.character.scores import find_attribute, require_plain_order
from dice.errors import Refusal
from dice.rulesets import RULESETS
from tests.dice.rulesets.playing import entered

FIFTH = {"abilities": "Str,Dex,Con,Int,Wis,Cha"}


def read(ruleset, typed, options=None):
    return list(entered(ruleset, typed, options=options).scores.values())


@pytest.mark.parametrize(
    "typed",
    [
        "15/14/13/12/10/8",
        "15-14-13-12-10-8",
        "[15, 14, 13, 12, 10, 8].",
        "15 (+2) | 14 (+2) | 13 (+1) | 12 (+1) | 10 (0) | 8 (−1)",
        "8 Cha, 15 Str, 14 Dex, 13 Con, 12 Int, 10 Wis",
        "STR 15 (+2) DEX 14 (+2) CON 13 (+1) INT 12 (+1) WIS 10 (+0) CHA 8 (-1)",
        "Strength: 15\nDexterity: 14\nConstitution: 13\nIntelligence: 12\nWisdom: 10\nCharisma: 8",
        "Str-15 Dex-14 Con-13 Int-12 Wis-10 Cha-8",
        "Str - 15, Dex – 14, Con - 13, Int - 12, Wis - 10, Cha - 8",
        "Str15 Dex14 Con13 Int12 Wis10 Cha8",
        "**Str** (15) **Dex** (14) **Con** (13) **Int** (12) **Wis** (10) **Cha** (8)",
    ],
)
def test_every_way_of_writing_six_abilities_reads_alike(typed):
    assert read("classic", typed, FIFTH) == [15, 14, 13, 12, 10, 8]


@pytest.mark.parametrize(
    "typed",
    [
        "Strength 7, Dexterity 8, Endurance 9, Intelligence 10, Education 6, Social Standing 11",
        "Str-7 Dex-8 End-9 Int-10 Edu-6 Soc-11",
        "Str-7 Dex 8 End-9 Int-A Edu-6 Soc-b",
        "7 8 9 A 6 B",
        "UPP: 789a6b",
    ],
)
def test_every_way_of_writing_a_traveller_reads_alike(typed):
    assert read("traveller", typed) == [7, 8, 9, 10, 6, 11]


def test_names_may_hold_dots_digits_and_hyphens():
    rifts = "I.Q. 1, M.E. 2, M.A.: 3, Physical Strength 4, P.P.-5, PE 6, P.B. 7, Speed 8"
    assert read("rifts", rifts) == [1, 2, 3, 4, 5, 6, 7, 8]
    twelve = " ".join(f"Stat{n} {n + 1}" for n in range(1, 13))
    assert read("classic", twelve, {"abilities": "12"}) == list(range(2, 14))
    own = {"abilities": "Sang-Froid,A-1,Ésprit"}
    assert read("classic", "esprit 3 a-1 2 sang froid 1", own) == [1, 2, 3]


@pytest.mark.parametrize("typed", ["-1 -2", "-1/−2", "Body -1 Mind:-2", "Body--1 Mind--2"])
def test_a_free_hyphen_is_a_minus_sign(typed):
    assert read("classic", typed, {"abilities": "Body,Mind"}) == [-1, -2]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 2 3", "has 3 numbers"),
        ("1 2.5", "Mind must be a whole number"),
        ("1 two", "Mind must be a whole number"),
        ("Body 1", "no score for Mind"),
        ("Body 1 Body 2", "Body is given twice"),
        ("Body 1 Mnd 2", "Did you mean Mind"),
        ("Body Mind 1 2", "Body has no number"),
        ("1 Body Mind 2", "Mind has no number"),
        ("Body 18/00 Mind 2", "more numbers than names"),
        ("Body +2 (15) Mind +0 (10)", "more numbers than names"),
        ("Body 3 Mind-2", "a minus sign?"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read("classic", typed, {"abilities": "Body,Mind"})


@pytest.mark.parametrize("typed", ["7.77E+79", "7,77E+79", "77770000000", "77777", "777,777"])
def test_a_upp_that_became_a_number_is_blamed_on_the_spreadsheet(typed):
    with pytest.raises(Refusal, match=r"spreadsheet .* for a number.* as Text"):
        read("traveller", typed)


def test_bare_scores_for_the_usual_six_are_offered_back_in_both_orders():
    typed = "15 14 13 12 10 8"
    with pytest.raises(Refusal) as refusal:
        require_plain_order(entered("classic", typed).scores)
    assert "Str 15, Dex 14, Con 13, Int 12, Wis 10, Cha 8" in str(refusal.value)
    assert "Str 15, Int 14, Wis 13, Con 12, Dex 10, Cha 8" in str(refusal.value)


def test_an_attribute_is_found_short_or_in_full():
    assert find_attribute("social standing", RULESETS["traveller"].attributes({})) == "Soc"
    assert find_attribute("Mental Strength", RULESETS["exp"].attributes({})) == "MSTR"
    assert find_attribute("dex", ["Strength", "Dexterity"]) == "Dexterity"
    assert find_attribute("strength", ["Strength", "Str"]) == "Strength"
    assert find_attribute("str", ["Str", "Strength"]) == "Str"
