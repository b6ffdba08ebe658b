"""Each kind of spelling, beside the one spelling that it is read as."""

import pytest

from dice.notation import parse

CHARACTERS = {
    "２Ｄ６＋３": "2d6+3",
    "٢d٦": "2d6",
    "2d6 – 1": "2d6-1",
    "2d6—1": "2d6-1",
    "2d6➕\ufe0f1": "2d6+1",
    "2d6х3": "2d6*3",
    "2d6·3": "2d6*3",
    "2d6\\*3": "2d6*3",
    "2d6÷2": "2d6/2",
    "2d6//2": "2d6/2",
    "d20≥10": "1d20 >= 10",
    "d20 =< 10": "1d20 <= 10",
    "d20==10": "1d20 = 10",
    "3d6‼": "3d6!!",
    "\u200e2d6\u00a0+\u200b1\n": "2d6+1",
    "2d6+1. ": "2d6+1",
    "`2d6+1`": "2d6+1",
    "/r 2d6": "2d6",
    "!roll d20": "1d20",
}
DICE = {
    "2 d 6": "2d6",
    "2d 6": "2d6",
    "2 D 6": "2d6",
    "2d6+ -1": "2d6+-1",
    "3 d6": "3d6",
    "3Dx10": "3d6*10",
    "3Dkh2": "3d6kh2",
    "2D - 1": "2d6-1",
    "2d 8+1": "2d8+1",
    "D%": "1d100",
    "d00": "1d100",
    "2D66": "2d66",
    "4 df": "4dF",
    "4dFkh2+1": "4dFkh2+1",
}
ARITHMETIC = {
    "((1d6))+(2*3)": "1d6+2*3",
    "1d6-(1d4-1)": "1d6-(1d4-1)",
    "[[1d20+5]]": "1d20+5",
    "d6xd6": "1d6*1d6",
    "-(1d4+1)": "-(1d4+1)",
    "+1d20": "1d20",
    "2x3": "2*3",
}
KEEPING = {
    "2d20k": "2d20kh1",
    "4d6 k 3": "4d6kh3",
    "4d6 d1": "4d6dl1",
    "4d6ph1": "4d6dh1",
    "4d6 - H + 2": "4d6dh1+2",
    "5d6-2L": "5d6dl2",
    "5d6dldh": "5d6dl1dh1",
    "4d6 keep 3": "4d6kh3",
    "4d6 keep the best three": "4d6kh3",
    "4d6, drop the lowest die": "4d6dl1",
    "5d6 drop 2 lowest": "5d6dl2",
    "5d6 drop lowest and drop highest": "5d6dl1dh1",
    "4d6 lowest 3": "4d6kl3",
    "4d6 drop 1 biggest": "4d6dh1",
    "4d6 drop 1 hi": "4d6dh1",
    "4d6 keep 3 lo": "4d6kl3",
    "4d6 keep 3 least": "4d6kl3",
    "3d6 median": "3d6km1",
    "5d6 keep middle 3": "5d6km3",
}
ADVANTAGE = {
    "d20adv": "2d20kh1",
    "adv d20+5": "2d20kh1+5",
    "d20 dis + 5": "2d20kl1+5",
    "d20+d4 adv": "2d20kh1+1d4",
    "d4+d20 disadvantage": "1d4+2d20kl1",
    "d20+5 with advantage dc 15": "2d20kh1+5 >= 15",
    "d20>=15 adv": "2d20kh1 >= 15",
    "d20ro1 adv": "2d20ro1kh1",
    "d8+1 adv": "2d8kh1+1",
    "2D boon 8+": "3d6kh2 >= 8",
    "2d6+1 bane": "3d6kl2+1",
}
ROLLING_AGAIN = {
    "3d6 !": "3d6!",
    "3d6e": "3d6!",
    "3d6!5": "3d6!5",
    "3d6!5+": "3d6!>=5",
    "3d6!+5": "3d6!+5",
    "3d6e>=5": "3d6!>=5",
    "3d6 ie5": "3d6!>=5",
    "3d6!okh2": "3d6!okh2",
    "3d6 exploding": "3d6!",
    "3d6 explode on 5+ once": "3d6!o>=5",
    "4d6 reroll 1s once drop lowest": "4d6ro1dl1",
    "4d6 reroll ones until gone": "4d6rr1",
    "4d6 ir2": "4d6rr<=2",
    "4dFro=-1": "4dFro=-1",
    "d20 min 10": "1d20mi10",
    "3d6max5": "3d6ma5",
}
COUNTING = {
    "5d10cs10": "5d10cs=10",
    "5d10 count successes 7+": "5d10cs>=7",
    "5d10cs>6f<=2": "5d10cs>6f<=2",
    "6d10 t7 f1 ie10": "6d10!>=10cs>=7f=1",
    "5d10cs>=7>=3": "5d10cs>=7 >= 3",
}
TARGETS = {
    "2D 6+": "(2d6) >= 6",
    "3d6 11-": "3d6 <= 11",
    "2d20kh 15+": "2d20kh1 >= 15",
    "4d6 drop lowest 8+": "4d6dl1 >= 8",
    "1d6!>=4": "1d6!>=4",
    "1d6! 4+": "1d6! >= 4",
    "1d6 ! > 4": "1d6! > 4",
    "2d6+0>4": "2d6+0 > 4",
    "4dF>=2": "4dF >= 2",
    "d20>=8+2*3": "1d20 >= 8+2*3",
    "d20-5>-1": "1d20-5 > -1",
}
OPEN_ENDS = {
    "3d6 explode on 5 or more": "3d6!>=5",
    "3d6 explode on 5s and up": "3d6!>=5",
    "3d6!>=5 or better": "3d6!>=5",
    "3d6 explode on 5+ +1": "3d6!>=5+1",
    "5d10 count 7 or more": "5d10cs>=7",
    "6d10 t7 or higher f2 or less": "6d10cs>=7f<=2",
    "2d6 reroll once 2 or less": "2d6ro<=2",
    "4d6 reroll 2 or less once": "4d6ro<=2",
    "2d6ro2 or below + 3": "2d6ro<=2+3",
    "2d6=8 or more": "2d6 >= 8",
    "2D 8 or more": "2d6 >= 8",
    "2d6 8+ or better": "2d6 >= 8",
    "d20 10 or more": "1d20 >= 10",
    "d20 dc 15 or less": "1d20 <= 15",
    "d% 45 & under": "1d100 <= 45",
}
REPEATS = {
    "6 4d6 k3": "6#4d6kh3",
    "3 2D 8+": "3#2d6 >= 8",
    "2 # d20 adv": "2#2d20kh1",
    "1#d6": "1d6",
}

KINDS = (
    *(CHARACTERS, DICE, ARITHMETIC, KEEPING, ADVANTAGE),
    *(ROLLING_AGAIN, COUNTING, TARGETS, OPEN_ENDS, REPEATS),
)


@pytest.mark.parametrize(("typed", "meant"), [pair for kind in KINDS for pair in kind.items()])
def test_spellings(typed, meant):
    assert parse(typed).text == meant
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize(
    ("typed", "meant", "label"),
    [
        ("d20+5 Sneak  Attack", "1d20+5", "Sneak Attack"),
        ("d20 Dex save.", "1d20", "Dex save"),
        ("d20 off-hand", "1d20", "off-hand"),
        ("d20 a stealth check", "1d20", "a stealth check"),
        ("d20 explore the cave", "1d20", "explore the cave"),
        ("d20 # Gandalf’s staff", "1d20", "Gandalf’s staff"),
        ("d20, stealth", "1d20", "stealth"),
        ("d20 хитрость", "1d20", "хитрость"),
        ("4d4+4 greater healing", "4d4+4", "greater healing"),
        ("d20 advance and disarm", "1d20", "advance and disarm"),
        ("d20 10 or more fight or flight", "1d20 >= 10", "fight or flight"),
        ("8d6 🔥", "8d6", "🔥"),
        ("2D 8+ pilot", "2d6 >= 8", "pilot"),
        ("d20 adv stealth", "2d20kh1", "stealth"),
        ("3d6! damage", "3d6!", "damage"),
        ("4d6 drop lowest strength", "4d6dl1", "strength"),
        ("1d8[slashing]+2d6[fire] sword", "1d8+2d6", "slashing, fire, sword"),
    ],
)
def test_labels(typed, meant, label):
    assert (parse(typed).text, parse(typed).label) == (meant, label)


def test_a_label_given_apart_may_hold_anything():
    assert parse("d20 bow").labelled(" shot  2 + adv").label == "shot 2 + adv, bow"
    assert parse("d20 bow").labelled("").label == "bow"
