"""One reading is rolled, two are asked about, and what was stored keeps its meaning."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dice.errors import Refusal
from dice.notation import outline, parse, parse_all, render
from dice.notation.advice.offers import RefusalWithOffers
from dice.odds.expressions import outlook_of
from dice.source import ScriptedDice
from tests.dice.notation.test_names import Sheet

KELL = Sheet(**{"Fire": "1d6", "Fire bolt": "d20+5", "Spot": "d100<=45", "Luck": "d100"})


def told(text, **how):
    rolls = parse_all(text, KELL, **how)
    return "; ".join(f"{roll.label}: {roll.text}".removeprefix(": ") for roll in rolls)


# What was typed, how it is read if it was stored, and how each of its offers is read.
ASKED = [
    ("4d6k3rr1", "4d6kh3 then rr1", ["4d6rr1kh3", "4d6kh3 then rr1"]),
    ("4d6k3!", "4d6kh3 then !", ["4d6!kh3", "4d6kh3 then !"]),
    ("4d6 d1 ie6", "4d6dl1 then !>=6", ["4d6!>=6dl1", "4d6dl1 then !>=6"]),
    ("2d6ro<2+d8ro<2", "2d6ro1+1d8ro1", ["2d6ro1+1d8ro1", "2d6ro<=2+1d8ro<=2"]),
    ("3d6!>4", "3d6!>=5", ["3d6!>=5", "3d6!>=4"]),
    ("2 d20+3", "2d20+3", ["2#1d20+3", "2d20+3"]),
    ("2 d20", "2d20", ["2#1d20", "2d20"]),
    ("4d6k3 x6", "4d6kh3*6", ["6#4d6kh3", "4d6kh3*6"]),
    ("3d6x6", "3d6*6", ["6#3d6", "3d6!", "3d6*6"]),
    ("d20x3", "1d20*3", ["3#1d20", "1d20*3"]),
    ("1d8+3x2", "1d8+3*2", ["(1d8+3)*2", "2#1d8+3"]),
    ("1d6+1 × 100", "1d6+1*100", ["(1d6+1)*100"]),
    ("d8+Pilot x2", "1d8+{Pilot}*2", ["(1d8+{Pilot})*2", "2#1d8+{Pilot}", "1d8+{Pilot}*2"]),
    ("6d10x5=10", "6d10*5 = 10", ["6d10!", "6d10*5 = 10"]),
    ("d20+5 d8+3", "1d20+5d8+3", ["1d20+5; 1d8+3", "1d20+5+1d8+3", "1d20+5d8+3"]),
    ("(d20+5 d8)", "1d20+5d8", ["1d20+5+1d8", "1d20+5d8"]),
    ("1d8+3/19-20", "1d8+(3/19)-20", ["1d8+3"]),
    ("1d8/19-20 axe", "axe: (1d8/19)-20", ["axe: 1d8"]),
    ("d20+11/+6/+1", "1d20+(11/6/1)", ["1d20+11; 1d20+6; 1d20+1"]),
    ("1d8+3/2", "1d8+(3/2)", ["(1d8+3)/2", "1d8+(3/2)"]),
    ("1d8/1d10+3", "1d8/(1d10)+3", ["1d8+3", "1d10+3", "1d8/(1d10)+3"]),
    ("1d8+3/1d10+4", "1d8+3/(1d10)+4", ["1d8+3", "1d10+4", "1d8+3; 1d10+4", "1d8+3/(1d10)+4"]),
    ("100", "(100)", ["1d100", "(100)"]),
    ("1d[goblin,orc,rat]", "goblin,orc,rat: 1d6", ["goblin,orc,rat: 1d3"]),
    ("2D Pilot", "Pilot: 2d6", ["2d6+{Pilot}", "Pilot: 2d6"]),
    (
        "2D 8+ pilot dex",
        "pilot dex: 2d6 >= 8",
        ["2d6+{Pilot}+{Dex.mod} >= 8", "pilot dex: 2d6 >= 8"],
    ),
    ("d100 Trust", "Trust: 1d100", ["1d100+{Trust}", "1d100 <= {Trust}", "Trust: 1d100"]),
    ("d20; Sneak", "Sneak: 1d20", ["1d20; Sneak: 2d6", "Sneak: 1d20"]),
    ("Fire; Snaek", "Fire, Snaek: 1d6", ["Fire: 1d6; Sneak: 2d6", "Fire, Snaek: 1d6"]),
    ("Fire blot", "Fire, blot: 1d6", ["Fire bolt: 1d20+5", "Fire, blot: 1d6"]),
    ("d100+10 bonus", "bonus: 1d100+10", ["(1d100 bonus)+10", "bonus: 1d100+10"]),
    ("d100 bonus loot", "bonus loot: 1d100", ["loot: 1d100 bonus", "bonus loot: 1d100"]),
    ("d100+Pilot bonus", "bonus: 1d100+{Pilot}", ["(1d100 bonus)+{Pilot}", "bonus: 1d100+{Pilot}"]),
    ("2 Fire", "Fire: (2)", ["Fire: 2#1d6", "Fire: 1d2", "Fire: (2)"]),
    ("d6/2 round up", "round up: 1d6/2", ["round up: ceil(1d6/2)", "round up: 1d6/2"]),
    ("d%<=45 hard", "hard: 1d100 <= 45", ["hard: 1d100 <= 45/2", "hard: 1d100 <= 45"]),
    ("d20+5 fortune", "fortune: 1d20+5", ["fortune: 2d20kh1+5", "fortune: 1d20+5"]),
    ("d8+1 wild", "wild: 1d8+1", ["wild: max(1d8!, 1d6!)+1", "wild: 1d8+1"]),
    ("5d10 8+", "(5d10) >= 8", ["(5d10) >= 8", "5d10cs>=8"]),
    ("5d10! dc 6", "5d10! >= 6", ["5d10! >= 6", "5d10!cs>=6"]),
    ("-d100<=45", "-1d100 <= 45", ["2d100kl1 <= 45", "2d100kh1 <= 45", "-1d100 <= 45"]),
    ("d20+5 stealth disadvantage", None, ["stealth: 2d20kl1+5"]),
    ("d20+5 AC 15", None, ["1d20+5 >= 15", "1d20+5 <= 15"]),
    ("8d6+1 fire half", None, ["fire: (8d6+1)/2"]),
    ("d%<=45 bonsu", "bonsu: 1d100 <= 45", ["1d100 bonus <= 45", "bonsu: 1d100 <= 45"]),
    ("d%<=9 penality", "penality: 1d100 <= 9", ["1d100 penalty <= 9", "penality: 1d100 <= 9"]),
    ("1d8+3 (19-20/x2)", None, ["1d8+3"]),
    ("1d12+4 (x3) axe", None, ["axe: 1d12+4"]),
    ("1d12+4/x3", None, ["1d12+4"]),
    ("d20+5/+0", None, ["1d20+5; 1d20+0"]),
    ("2D Pilot 8+", None, ["2d6+{Pilot} >= 8", "Pilot: 2d6 >= 8"]),
    ("1d4+2 crit", None, ["2d4+2", "(1d4+2)*2"]),
    ("d8+2d6+3 axe critical", None, ["axe: 2d8+4d6+3", "axe: (1d8+2d6+3)*2"]),
    ("2d6+1 vs 8", None, ["2d6+1 >= 8", "2d6+1 <= 8"]),
    ("5d6+2 k4", None, ["5d6kh4+2"]),
    ("4d6+2 d1", None, ["4d6dl1+2", "4d6+2d1"]),
    ("3k6+1k4", None, ["3d6+1d4"]),
    ("6k3", None, ["6d3", "6d10!!kh3"]),
    ("+d%", None, ["2d100kl1", "1d100"]),
    ("-d%<=45", None, ["2d100kh1 <= 45", "-1d100 <= 45"]),
    ("4d6k3r1 x6", None, ["6#4d6ro1kh3", "4d6ro1kh3*6", "6#4d6rr1kh3", "4d6rr1kh3*6"]),
]


@pytest.mark.parametrize(("typed", "stored", "readings"), ASKED, ids=[it[0] for it in ASKED])
def test_each_reading_is_offered(typed, stored, readings):
    with pytest.raises(RefusalWithOffers) as asked:
        parse_all(typed, KELL)
    assert [told(offer) for offer in asked.value.rolls] == readings
    if stored:
        assert told(typed, settled=True) == stored
        saved = parse_all("Old", Sheet(Old=typed, Fire="1d6"))[0]
        assert saved.text == stored.rpartition(": ")[2]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("1d6x10", "1d6*10"), ("1d6/2", "1d6/2"), ("2d6ro<3", "2d6ro<3"), ("3 d6", "3d6")),
        *(("3d6x5", "3d6*5"), ("2d6+1d4x10", "2d6+1d4*10"), ("1d8+3*2", "1d8+3*2")),
        *(("d8+Pilot/2", "1d8+{Pilot}/2"), ("20+6/2", "20+6/2"), ("4 d6-L", "4d6dl1")),
        ("d20+5 Stealth", "Stealth: 1d20+5"),
        ("2D+1 Pilot", "Pilot: 2d6+1"),
        ("2D # Pilot", "Pilot: 2d6"),
        ("2d6 Trust", "Trust: 2d6"),
        ("2d6 Sneak", "Sneak: 2d6"),
        ("d100<=45 Trust", "Trust: 1d100 <= 45"),
        ("d20+5 save vs magic", "save vs magic: 1d20+5"),
        ("d10+3 two-handed", "two-handed: 1d10+3"),
        ("d20+2 wild shape", "wild shape: 1d20+2"),
        ("d20 hard landing", "hard landing: 1d20"),
        ("2d6 4+", "(2d6) >= 4"),
        ("ceil (4d10 / 3)", "ceil(4d10/3)"),
        ("floor (1d6/2)", "1d6/2"),
        ("( Attack ) 1d20+5", "Attack: 1d20+5"),
        ("d100<=45 bonus-die", "1d100 bonus <= 45"),
        ("d20+5 bonus", "bonus: 1d20+5"),
        ("4d6 drop lowest then reroll 1s once", "4d6dl1 then ro1"),
        ("(Attack) 1d20 + 5", "Attack: 1d20+5"),
        ("to hit: d20+5; off-hand d8 fire", "to hit: 1d20+5; off-hand, fire: 1d8"),
        ("4d10 f1 ie10 t8", "4d10!>=10cs>=8f=1"),
        ("d100<=45 adv", "2d100kl1 <= 45"),
        ("d20 12- dis", "2d20kh1 <= 12"),
        ("2D 6- boon", "3d6kl2 <= 6"),
        ("20-d20>=5 adv", "20-2d20kl1 >= 5"),
        ("Spot adv", "Spot: 2d100kl1 <= 45"),
        ("Luck<=45 dis", "Luck: 2d100kh1 <= 45"),
        ("Spot bonus", "Spot: 1d100 bonus <= 45"),
        ("d% 45- with two penalty dice Listen", "Listen: 1d100 penalty 2 <= 45"),
        ("d100<=45 bonus x2 penalty", "1d100 bonus <= 45"),
    ],
)
def test_one_reading_is_rolled(typed, meant):
    assert told(typed) == meant
    assert not parse_all(typed, KELL)[0].cautions


def test_a_target_judges_the_advantage_in_a_saved_roll():
    assert parse_all("Lucky<=45", Sheet(Lucky="d100 adv"))[0].text == "2d100kl1 <= 45"


def test_a_check_hands_tens_dice_on_to_each_saved_roll():
    assert outline("Spot 2 penalty dice", KELL).advantage == "penalty penalty"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("d20=10 adv", "exact target"),
        ("d100<=45 bonus 3", "two bonus or penalty dice at most"),
        ("4d6k3rr1 fire 7", "“7” is a number among the words"),
        ("d20+7 [+2/-3]", "hold a label"),
        ("ceil(d6/2+d6/2)", "takes only one"),
        ("4d10 f1 t8 f2", "disagree on f2"),
    ],
)
def test_what_has_no_reading_to_offer(typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        parse_all(typed)
    assert not isinstance(refused.value, RefusalWithOffers)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d100 bonus", [83, 2], 23),
        ("d100 bonus", [83, 10], 3),
        ("d100 bonus", [30, 10], 30),
        ("d100 bonus", [100, 4], 40),
        ("d100 penalty", [30, 10], 100),
        ("d100 penalty 2", [7, 2, 6], 67),
        ("ceil(d6/4)", [5], 2),
        ("ceil(-d6/4)", [5], -1),
    ],
)
def test_tens_dice_and_rounding_up(typed, faces, total):
    result = parse(typed).roll(ScriptedDice(faces))
    assert (result.totals, [die.face for die in result.dice]) == ((total,), faces)


def test_a_tens_die_shows_both_results():
    result = parse("d100<=45 bonus").roll(ScriptedDice([83, 2]))
    assert "23 success by 22 · ([83] 23)" in render(result)
    assert [die.sides for die in result.dice] == [100, 10]


@pytest.mark.parametrize(("word", "choose"), [("bonus", min), ("penalty", max)])
def test_the_odds_of_a_tens_die_are_those_of_three_d10s(word, choose):
    throws = product(range(10), repeat=3)
    ways = Counter(choose(10 * a + ones or 100, 10 * b + ones or 100) for a, b, ones in throws)
    total = outlook_of(parse(f"d100 {word}").tree).branches[0].total
    assert {n: total.chance(n.__eq__) for n in ways} == {
        n: Fraction(count, 1000) for n, count in ways.items()
    }


def test_many_notes_before_a_fault_are_refused_without_trying_every_split():
    with pytest.raises(Refusal, match="sign is missing"):
        parse_all("d6" + "[ab]" * 100 + " 7 x")
