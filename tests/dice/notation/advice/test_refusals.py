import re

import pytest

from dice.errors import Refusal
from dice.notation import limits, outline, parse


def refusal(typed):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    return refused.value


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("4d6r1", ["4d6ro1", "4d6rr1"]),
        ("4d6r<3k3", ["4d6ro<3k3", "4d6rr<3k3"]),
        ("4d6 reroll 1s", ["4d6ro1", "4d6rr1"]),
        ("6x4d6k3", ["6#4d6k3", "6*4d6k3"]),
        ("6 × (2d6)", ["6# (2d6)", "6* (2d6)"]),
        ("3(1d6)", ["3#(1d6)", "3*(1d6)"]),
        ("5d10>7", ["(5d10)>7", "5d10cs>=7"]),
        ("2d6 <= 5", ["(2d6) <= 5", "2d6cs<=5"]),
        ("4dF>-1", ["(4dF)>-1"]),
        ("3d6x", ["3d6!"]),
        ("3d6x>4", ["3d6!>=5", "3d6!>=4"]),
        ("10d10e8", ["10d10!8", "10d10!>=8"]),
        ("1d6!=5", ["1d6!5"]),
        ("3d6 explode 5+", ["3d6 explode on 5+", "(3d6!) 5+"]),
        ("5d10cs>7f2", ["5d10cs>7f=2", "5d10cs>7f<=2"]),
        ("8d6 d4", ["8d6 +d4", "8d6 dl4"]),
        ("1d20d4", ["1d20+d4"]),
        ("d20 d%", ["d20 +d%"]),
        ("1d20 1d4", ["1d20 +1d4"]),
        ("2d6 3", ["2d6 +3", "2d6 3+"]),
        ("2D8+", ["2D 8+"]),
        ("+d20", ["d20 adv", "+1d20"]),
        ("2d20 adv", ["2d20kh1"]),
        ("2d6 dis", ["3d6kl2"]),
        ("2W6", ["2d6"]),
        ("d666", ["d66*10+d6"]),
        ("2D 8+ +1", ["2D+1 8+"]),
        ("2d 8+ -1", ["2d-1 8+"]),
        ("2D 10- +1", ["2D+1 10-"]),
        ("2D 8+ DM+1", ["2D+1 8+"]),
        ("2D 8+1", ["2D+1 8+", "2d8+1"]),
        ("2D 8 Pilot", ["2D 8+ Pilot", "2d8 Pilot"]),
        ("2D DM+1", ["2D+1"]),
        ("1DD", ["1Dx10"]),
        ("4d6+2 d1", ["4d6dl1+2", "4d6+2d1"]),
        ("8d6+2 d4", ["8d6+2d4"]),
        ("1d20+5 d", ["1d20+5d6"]),
        ("5d10ro1>7", ["(5d10ro1)>7", "5d10ro1cs>=7"]),
        ("2#6d6!6>4", ["2#(6d6!)>4", "2#6d6!cs>=4"]),
        ("5d10>7f1", ["5d10cs>=7f1"]),
        ("2d6r<2", ["2d6ro1", "2d6rr1", "2d6ro<=2", "2d6rr<=2"]),
        ("4d6 keep 3 strength", ["4d6 keep highest 3 strength", "4d6 keep lowest 3 strength"]),
        ("4d6 reroll 1s and 2s once", ["4d6 reroll 2 or less once"]),
        ("2d6+1 (8+)", ["2d6+1 8+"]),
        ("4d6k3 6 times", ["6#4d6k3"]),
        ("d100 45%", ["d100<=45"]),
        ("d100 45", ["d100 45-"]),
        ("3d6 != 5", ["3d6!5"]),
        ("4d6-L2", ["4d6-2L"]),
        ("2d6 {Dex}+", ["2d6>={Dex}"]),
        ("1d20+5 ! attack", ["1d20+5 attack"]),
        ("1d20+5 attack!", ["1d20+5 attack"]),
        ("exploding 8d6", ["8d6 exploding"]),
        ("4d6 (drop lowest)", ["4d6 drop lowest"]),
        ("d20+5 (adv)", ["d20+5 adv"]),
    ],
)
def test_what_was_probably_meant_is_offered_and_can_be_rolled(typed, offers):
    message = str(refusal(typed))
    for offer in offers:
        assert offer in message
        outline(offer)


def test_a_long_offer_shows_the_part_that_changes():
    message = str(refusal("1+" * 40 + "4d6r1" + "+1" * 40))
    assert "Write …1+1+1+1+4d6ro1+1+1+1+1+1+… to reroll once" in message


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        # ^ stands before the character that the caret is under.
        ("1d6^²", "not dice notation"),
        ("1d6^½", "not dice notation"),
        ("1d2 ^0", "sign is missing"),
        ("1d6*1^.5", "whole numbers"),
        ("1^,000d6", "whole numbers"),
        ("1d20^q", "not dice notation"),
        ("1d20 ^z", "not dice notation"),
        ("1d20^+", "Nothing follows"),
        ("2d6*^*2", "missing before"),
        ("^(1d6", "never closed"),
        ("1d6^)", "never opened"),
        ("(1d4)^d6", "plain number"),
        ("1d20+^dex", "no character to take it from"),
        ("^{4d6}kh3", "round brackets"),
        ("^/gmroll d20", "another bot"),
        ("^0d6", "no dice"),
        ("^d", "which die"),
        ("4d6^k0", "keeps no dice"),
        ("2d6^dl2", "leaves none"),
        ("4d6k2^k3", "keeps 3 of only 2"),
        ("4d6^km1", "no middle"),
        ("3d6!^km1", "no middle"),
        ("4d6^k>3", "by rank"),
        ("1d6ro^<1", "1d6ro1"),
        ("1d6^!7", "No die here"),
        ("1d6!^>0", "never ends"),
        ("1d6rr1^rr2", "one reroll"),
        ("1d6!^p", "Penetrating"),
        ("4dF^!", "numbered dice"),
        ("2d6 ^min 8", "not to the total"),
        ("5d10^cs>5f>8", "both a success and a failure"),
        ("1d20^cs>19+5", "critical"),
        ("1d20^cs>=19+5", "critical"),
        ("2d20kh1^cs>19+5", "critical"),
        ("2d20^cs20kh1+5", "critical"),
        ("d20>10 ^or less", "disagree"),
        ("d20+5 ^or more", "follows its number"),
        ("4d6k3 stats ^and up", "follows its number"),
        ("d20=10 ^or mroe", "carries the roll on"),
        ("4d6 ^drop 1s", "by rank"),
        ("1d20+5^, 1d8+3", "one roll"),
        ("(1d6^,1d8)kh1", "max(d8, d6)"),
        ("1d20-1d4 [^bane]", "follow 2d6"),
        ("4d6^r1+4d6r1", "Use ro to reroll once"),
        ("3d6 ^! fire", "comment"),
        ("2d6 ^best shot", "name for the roll"),
        ("3d6 ^exploding barrel", "name for the roll"),
        ("d20+d20 ^adv", "which dice"),
        ("d6 ^adv+d20", "which dice"),
        ("d20 adv ^dis", "once"),
        ("d20 ^bane", "only on 2d6"),
        ("1d20^>1d20", "not dice"),
        ("1d20>5^<9", "one target"),
        ("1d6^/(1d4-1)", "could divide by zero"),
        ("1d6^/(4dF)", "could divide by zero"),
        ("1d6^/(2-2)", "divides by zero"),
        ("d20 attack ^+5", "operator"),
        ("d20 room ^2", "number"),
        ("d20[fire ^adv]", "part of the roll"),
    ],
)
def test_the_cause_and_its_place(marked, cause):
    typed = marked.replace("^", "")
    refused = refusal(typed)
    assert cause in str(refused)
    assert refused.excerpt == f"{typed}\n{' ' * marked.index('^')}^"


@pytest.mark.parametrize(
    "words",
    [
        *("advantage", "ADV", "advantge", "disadvantaged", "dis-advantage", "drop", "keep"),
        *("droplowest", "lowset", "hihgest", "plus", "minus", "three", "twenty", "twice"),
        *("halved", "exploded", "rerol", "crit", "kh", "x", "vs", "mod", "a\u200bdv", "ａｄｖ"),
        *("advan", "disadvan", "disa", "advv", "avd", "diss", "ea", "take better", "take worse"),
        *("take the greater", "hi", "lo", "critical", "maximized", "minimised", "explo"),
    ],
)
def test_a_dice_word_is_never_a_label(words):
    refused = refusal(f"d20+5 attack {words}")
    assert "looks like part of the roll" in str(refused) or " instead." in str(refused)


def test_an_invisible_character_neither_joins_numbers_nor_makes_a_repeat():
    assert "sign is missing" in str(refusal("1\u200b2d6"))
    assert "sign is missing" in str(refusal("1d2\u200b0"))


@pytest.mark.parametrize(
    ("within", "past", "cause"),
    [
        ("1000d6", "1001d6", "1,000 dice"),
        ("500d6+500d8", "500d6+501d8", "1,000 dice"),
        ("998d6+d20 adv", "999d6+d20 adv", "1,000 dice"),
        ("20#1000d6!", "21#1d6", "1 to 20"),
        ("1#d6", "0#d6", "1 to 20"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("d6+1000000000", "d6+1000000001", "1,000,000,000"),
        ("1000000000*1000000", "1000000000*1000000*d2", "could come to more"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("+".join(["d%"] * 80), "+".join(["d%"] * 90), "Written out in full"),
        ("+".join("1" * 100), "+".join("1" * 101), "100 terms"),
        ("d6 " + "y" * 497, "d6 " + "y" * 498, "500 characters"),
        ("10d1000rr<=999", "11d1000rr<=999", "10,000"),
        ("d6" + "k1" * 10, "d6" + "k1" * 11, "at most 10 rules"),
    ],
    ids=range(14),
)
def test_limits(within, past, cause):
    parse(within)
    assert cause in str(refusal(past))


@pytest.mark.parametrize(("typed", "face"), [("1d6!", 6), ("1d6!!", 6), ("1d6rr1", 1)])
def test_dice_that_keep_coming_meet_the_budget(typed, face):
    drawn = []
    with pytest.raises(Refusal, match="still rolling"):
        parse(typed).roll(lambda sides: drawn.append(sides) or face)
    assert len(drawn) == 1 + limits.MAX_EXTRA_DICE


@pytest.mark.parametrize("before", [0, 3, 11, 40])
@pytest.mark.parametrize("after", [0, 3, 11, 40])
def test_a_long_excerpt_fits_a_phone(before, after):
    shown, caret = refusal("1+" * before + "d6)" + "+1" * after).excerpt.split("\n")
    assert len(shown) <= 32
    assert shown[len(caret) - 1] == ")"
    assert re.fullmatch(r" *\^", caret)


def test_the_caret_allows_for_wide_characters():
    assert refusal("２ｄ６ 3").excerpt == "２ｄ６ 3\n       ^"
