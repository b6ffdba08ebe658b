"""Characters as people copy them: the scores, and all that stands around them."""

import json
import random
from pathlib import Path

import pytest

from dice.character.pasted import read_cell, read_pasted
from dice.errors import Refusal
from dice.rulesets import RULESETS
from dice.rulesets.rifts.actions import read_bonus, split_powers
from dice.rulesets.rifts.race import tidy_race

CASES = json.loads((Path(__file__).parents[3] / "cases/pasted.json").read_text(encoding="utf-8"))
SIX = "Str 15 Dex 12 Con 14 Int 8 Wis 10 Cha 13"
SCORES = {"Str": 15, "Dex": 12, "Con": 14, "Int": 8, "Wis": 10, "Cha": 13}
KELL = {"Str": 7, "Dex": 8, "End": 9, "Int": 10, "Edu": 6, "Soc": 11}


def read(ruleset, typed):
    game = RULESETS[ruleset]
    return read_pasted(game, game.rules().options, typed)


def extras(pasted):
    return {extra.name: extra.value for extra in pasted.extras}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:30])
def test_the_collected_lines(case):
    pasted = read(case["ruleset"], case["text"])
    assert (pasted.scores, pasted.name) == (case["scores"], case.get("name"))
    for name, value in case.get("traits", {}).items():
        cell = "{now}/{max}".format(**value) if isinstance(value, dict) else str(value)
        assert extras(pasted)[name] == cell
    assert not pasted.unread


@pytest.mark.parametrize(
    "typed",
    [
        "STR +2 15 DEX +1 12 CON +2 14 INT -1 8 WIS 0 10 CHA +1 13",
        "STR DEX CON INT WIS CHA\n15 12 14 8 10 13\n+2 +1 +2 −1 0 +1",
        "STR DEX CON\n15 12 14\nINT WIS CHA\n8 10 13",
        "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|-|-|-|-|\n|15 (+2)|12 (+1)|14|8 (-1)|10|13 (+1)|",
        "15 Str, 12 Dex, 14 Con, 8 Int, 10 Wis, 13 Cha, 20 HP",
        f"AC 16 {SIX} HP 20",
        f"Level 3\n{SIX}\nFighter",
        f"Old Con {SIX}, 20 gp",
        f"Saves: Dex +4, Int -1\n{SIX}",
        SIX.replace("15", "15 (17 with the belt)"),
    ],
)
def test_every_layout_of_six_abilities_reads_alike(typed):
    assert read("classic", typed).scores == SCORES


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Marcus 789A6B Cr 100000", "Marcus"),
        ("Kell (789a6b) Debt 250000", "Kell"),
        ("Kell Age 34 UPP: 789A6B", "Kell"),
        ("Name: Kell\nStr 7 Dex 8 End 9 Int A Edu 6 Soc B A scout", "Kell"),
        ("STR DEX END INT EDU SOC\n7 8 9 A 6 B\n0 0 +1 +1 0 +1", None),
        ("Kell 7 8 9 10 6 11", "Kell"),
    ],
)
def test_every_layout_of_a_traveller_reads_alike(typed, name):
    pasted = read("traveller", typed)
    assert (pasted.scores, pasted.name) == (KELL, name)


def test_a_stat_block_leaves_nothing_out_unsaid():
    pasted = read(
        "classic",
        f"**Goblin**\nSmall humanoid\nArmor Class 15 (leather, shield)\n{SIX}, +1 sword\n"
        "Skills Stealth +6, Hide-1\nLanguages: Common, Goblin",
    )
    assert pasted.name == "Goblin"
    assert extras(pasted) == {
        "Type": "Small humanoid",
        "Armor Class": "15",
        "Stealth": "+6",
        "Languages": "Common, Goblin",
    }
    assert pasted.unread == ["Armor Class: (leather, shield)", "+1 sword", "Hide-1"]


def test_a_palladium_line_with_remarks():
    pasted = read(
        "rifts",
        "I.Q. 14, M.E. 20, M.A. 17, P.S. 28 (supernatural), P.P. 19, P.E. 22, P.B. 9, "
        "Spd 33 (22 mph). Hit Points: 40, S.D.C.: 30",
    )
    assert list(pasted.scores.values()) == [14, 20, 17, 28, 19, 22, 9, 33]
    assert extras(pasted) == {"Hit Points": "40/40", "S.D.C.": "30"}
    assert pasted.unread == ["(supernatural)", "(22 mph)"]


@pytest.mark.parametrize(("part", "percent"), [("50", "50"), ("00", "100")])
def test_exceptional_strength_is_a_trait(part, percent):
    pasted = read("classic", SIX.replace("15", f"18/{part}"))
    assert (pasted.scores["Str"], extras(pasted)) == (18, {"Exceptional Str": percent})


@pytest.mark.parametrize(
    ("ruleset", "typed", "cause"),
    [
        ("classic", SIX.replace("15", "15 (17)"), "“15 (17)” are not one score for Str"),
        ("classic", SIX.replace("15", "12/15"), "not one score for Str"),
        ("classic", SIX.replace("15", "3d6"), "no score for Str"),
        ("classic", SIX.replace("15", "1.5") + " AC 3", "Str must be a whole number"),
        ("classic", SIX.replace("Dex", "Dxe"), "Did you mean Dex by “Dxe”?"),
        ("classic", SIX.replace("Int 8", "") + " Saves: Int -1", "no score for Int"),
        ("classic", SIX.replace("Int 8", "Int-1") + " AC 3", "“Int-1” a minus sign?"),
        ("classic", f"{SIX}\nStr 9", "Str is given twice, as 15 and 9"),
        ("classic", "AC STR DEX CON INT WIS CHA 16 15 12 14 8 10 13", "not one score each"),
        ("classic", "Al 15 Str 12 Dex 14 Con 8 Int 10 Wis 13 Cha 20 HP", "“13 Cha” or “Cha 20”"),
        ("classic", "FOR DES COS SAG CAR ESP 1 2 3 4 5 6", "Give one score each"),
        ("traveller", "Kell 789A6 Debt 250000", "Give one score each"),
        ("traveller", "Kell 789A6B\nMira 5C6894", "more than one UPP"),
        ("classic", "S 16 I 9 W 10 D 12 C 14 Ch 8", "words that name no score"),
        ("traveller", "7 8 [F]", "“7 8 [F]” has 3 numbers"),
        ("traveller", "7 8 9 Ten 6 B", "not “Ten”"),
    ],
)
def test_what_has_two_readings_or_none_is_refused_as_typed(ruleset, typed, cause):
    with pytest.raises(Refusal) as refusal:
        read(ruleset, typed)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("cell", ["15", "15 (+2)", "15 +2 +4", "+2 (15)", "Str 15", "F (+3)"])
def test_a_cell_is_one_score(cell):
    assert read_cell(RULESETS["traveller"], "Str", cell) == 15


@pytest.mark.parametrize(
    "cell", ["18/50", "15 17", "3d6", "1.5", "(+2)", "- 3", "12+3", "Dex 3", "?"]
)
def test_any_other_cell_is_refused(cell):
    with pytest.raises(Refusal, match="Str must be a whole number"):
        read_cell(RULESETS["classic"], "Str", cell)


def test_scrambled_text_is_read_or_refused():
    dice, read_whole = random.Random(1), 0
    scraps = [
        *SIX.split(),
        *[
            "(",
            ")",
            "[",
            "]",
            ",",
            "\n",
            "-",
            "+2",
            "-1",
            "0",
            "A",
            "/",
            "18/50",
            "789A6B",
            ":",
            "Age",
            "ß",
            "½",
            "é",
        ],
    ]
    for _ in range(1500):
        words = dice.choice([SIX, "Kell 789A6B", "1 2 3 4 5 6"]).split()
        for _ in range(dice.randint(1, 4)):
            words.insert(dice.randint(0, len(words)), dice.choice(scraps))
        try:
            pasted = read(dice.choice(["classic", "traveller"]), dice.choice([" ", ""]).join(words))
        except Refusal:
            continue
        read_whole += len(pasted.scores) == 6
    assert read_whole > 100


@pytest.mark.parametrize("typed", ["PS:4d6+2, Spd:2d6.", "Attributes: P.S. 4D6+2, and Spd 2D6. "])
def test_a_race_may_be_a_sentence(typed):
    assert tidy_race(typed) == "PS:4d6+2,Spd:2d6"


def test_so_may_a_bonus_or_a_list_of_powers():
    assert read_bonus("1D4x10.", None) == read_bonus("1d4x10 S.D.C.", None)
    assert split_powers("Empathy, Sixth Sense.") == ["Empathy", "Sixth Sense"]
    assert split_powers("Restore P.P.E.") == ["Restore P.P.E."]


def test_a_traveller_line_needs_no_commas_before_its_skills():
    pasted = read("traveller", "Captain Oru 779C99 Age 38 5 terms Cr33,200 Dagger-1, Pilot-2")
    assert [one.value for one in pasted.extras] == ["38", "5 terms", "Cr33,200", "1", "2"]
    assert not pasted.unread


@pytest.mark.parametrize(
    ("before", "name", "unread"),
    [("Human Fighter\nName: Brom", "Brom", ["Human Fighter"]), ("MOD SAVE MOD SAVE", None, [])],
)
def test_opening_words_are_not_always_the_name(before, name, unread):
    pasted = read("classic", f"{before}\nStr 16 Dex 12 Con 14 Int 8 Wis 10 Cha 13")
    assert (pasted.name, list(pasted.unread)) == (name, unread)
