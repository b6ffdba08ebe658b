"""Other rollers' habits: cautions, refusals that name the cause, and offers that hold."""

import random
import re
from collections import Counter

import pytest

from dice.creation.log import Mark
from dice.errors import Refusal
from dice.notation import parse, parse_all, parse_formula, render
from dice.notation.advice.offers import RefusalWithOffers
from dice.notation.tree import Count, Drop, Explode, Keep, Reroll, pools_of
from dice.rulesets.classic.roll_option import stored_formula
from dice.source import ScriptedDice
from tests.dice.notation.test_properties import a_mistyped_roll


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4d6 drop lowest reroll 1s once", "4d6ro1dl1"),
        ("4d6, drop the lowest, reroll 1s until gone", "4d6rr1dl1"),
        ("4d6k3 and reroll ones once", "4d6ro1kh3"),
        ("4d6 keep highest 3 exploding reroll 1s once", "4d6!ro1kh3"),
        ("5d6-L-H exploding + 2", "5d6!dl1dh1+2"),
        ("4d6ro1-L", "4d6ro1dl1"),
    ],
)
def test_words_roll_again_before_they_keep(typed, meant):
    assert (parse(typed).text, parse(typed).cautions) == (meant, ())


@pytest.mark.parametrize(
    ("typed", "read", "other"),
    [
        ("5d10cs>7f<2", "5d10cs>7f<2", "5d10cs>=7f<=2"),
        ("3d6 !", "3d6!", "3d6"),
        ("3d6 e6", "3d6!", "3d6!o"),
        ("5d10x10", "5d10*10", "5d10!"),
    ],
)
def test_a_caution_gives_the_other_spelling(typed, read, other):
    (caution,) = parse(typed).cautions
    assert parse(typed).text == read
    assert caution.endswith(f" write {other}.")
    assert not parse(other).cautions


@pytest.mark.parametrize(
    "typed",
    [
        *("d20+5 adv", "4d6k3", "3d6!", "3d6e6", "2d6ro<=2", "d20>10", "2D 8+", "6 4d6k3", "1 d20"),
        *("1d6x10", "3d6 x10", "3d6x5", "2d6 x 2", "3 d 6", "4 d6 drop lowest"),
    ],
)
def test_ordinary_rolls_have_no_caution(typed):
    assert parse(typed).cautions == ()


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("2D6+6 S.D.C.", "2d6+6", "S.D.C."),
        ("1D6x10M.D.", "1d6*10", "M.D."),
        ("4D6 M.D. per blast", "4d6", "M.D. per blast"),
        ("2D6 D.C", "2d6", "D.C"),
        ("3D6 [P.P.E.]", "3d6", "P.P.E."),
        ("4d6 // Fire damage", "4d6", "Fire damage"),
        ("4d6 // 2", "4d6/2", ""),
        ("4d6 // (d4)", "4d6/(1d4)", ""),
    ],
)
def test_initials_and_comments_are_labels(typed, text, label):
    assert (parse(typed).text, parse(typed).label) == (text, label)


@pytest.mark.parametrize(
    ("typed", "cause", "offers"),
    [
        ("p 2d6", "private roll", []),
        ("ul 4d6", "unsorted", ["4d6"]),
        ("8d6s", "sorts", ["8d6"]),
        ("8d6sd+2", "sorts", ["8d6+2"]),
        ("6d10xo10", "explodes once", ["6d10!o10"]),
        ("6d10k3xo>=9", "explodes once", ["6d10!o>=9k3"]),
        ("4d6k3[6]", "Square brackets", ["6#4d6k3", "4d6k3+6"]),
        ("exploding d20+5; d8", "after the dice", []),
        ("exploding d20; d8", "after the dice", ["d20 exploding; d8"]),
        ("4d6k3r1", "disagree", ["4d6ro1k3", "4d6rr1k3"]),
        ("1d20+10 1d20+5", "sign is missing", ["1d20+10 +1d20+5", "1d20+10; 1d20+5"]),
        ("d20 attack 1d8 damage", "among the words", ["d20 attack; 1d8 damage"]),
        ("dh 4d10", "Dark Heresy", []),
        ("wng 4d6", "Wrath & Glory", []),
        ("6d10 tl4", "Dice Maiden", ["6d10 cs<=4"]),
        ("4d6u", "match", []),
        ("round(d6/2)", "rounds down", []),
        ("d20+@str", "braces", []),
        ("Level 3 d6", "Level", []),
    ],
)
def test_a_refusal_names_the_cause(typed, cause, offers):
    with pytest.raises(Refusal) as refused:
        parse_all(typed)
    assert cause in str(refused.value)
    assert list(getattr(refused.value, "rolls", ())) == offers


def test_a_stored_method_keeps_the_order_that_it_was_stored_with():
    # What 0.1.0 stored for "4d6 drop lowest reroll 1s once".
    formula = stored_formula("4d6dl1ro1")
    assert (formula.text, formula.throw(ScriptedDice([1, 3, 4, 5]))[1]) == ("4d6dl1ro1", 12)


def test_the_losing_rolls_of_a_max_are_struck():
    dice, total = parse_formula("max(3#2d6)").throw(ScriptedDice([1, 2, 6, 5, 4, 4]))
    assert total == 11
    assert [die.face for die in dice if die.mark is not Mark.DROPPED] == [6, 5]
    assert "max(([1] [2]), (6 5))" in render(parse("max(2#2d6)").roll(ScriptedDice([1, 2, 6, 5])))
    assert "max(1, (2) − 1)" in render(parse("max(1, d4-1)").roll(ScriptedDice([2])))


def has(roll, kind, **fields):
    steps = (step for pool in pools_of(roll.tree) for step in pool.steps if isinstance(step, kind))
    return any(all(getattr(step, key) == it for key, it in fields.items()) for step in steps)


def faces(roll, kind):
    steps = (step for pool in pools_of(roll.tree) for step in pool.steps if isinstance(step, kind))
    return [step.when.text for step in steps]


# What each purpose promises of the offer's rolls. `n` is the number in it.
PROMISES = {
    r"to reroll (that or more )?once": lambda roll, n: has(roll, Reroll, once=True),
    r"until it is gone": lambda roll, n: has(roll, Reroll, once=False),
    r"1s only": lambda roll, n: "1" in faces(roll, Reroll | Explode),
    r"\d+ or less": lambda roll, n: f"<={n}" in faces(roll, Reroll | Explode),
    r"to explode once": lambda roll, n: has(roll, Explode, once=True),
    r"to explode the dice|for the faces$": lambda roll, n: has(roll, Explode, once=False),
    r"to explode on \d+": lambda roll, n: str(n) in faces(roll, Explode),
    r"for \d+ or more": lambda roll, n: f">={n}" in faces(roll, Reroll | Explode),
    r"first$|first,": lambda roll, n: " then " not in roll.text,
    r"only the dice kept": lambda roll, n: " then " in roll.text,
    r"multiply the total": lambda roll, n: re.search(r"\)\*\d", roll.text),
    r"for one total": lambda roll, n: roll.repeats == 1,
    r"to roll \d+ times": lambda roll, n: roll.repeats == n,
    r"to multiply": lambda roll, n: "*" in roll.text,
    r"for a target(?!, to count)|to test the total": lambda roll, n: roll.target,
    r"to roll under it": lambda roll, n: roll.target and roll.target.comparison == "<=",
    r"to count": lambda roll, n: has(roll, Count),
    r"to drop": lambda roll, n: has(roll, Drop, which="lowest", count=n or 1),
    r"to add": lambda roll, n: "+" in roll.text,
    r"for the high": lambda roll, n: has(roll, Keep, which="highest") or has(roll, Drop),
    r"for the low": lambda roll, n: has(roll, Keep, which="lowest") or has(roll, Drop),
}
DICE = ["4d6", "5d10", "6d10", "2d20", "d20", "4D"]
KEEPS = ["", "", "k2", "dl1", " drop lowest", "-L"]
UNCLEAR = [
    *("r1", "r<3", " r2", "r", " reroll 1s", "x", "x>4", "xo", "xo5", "e5", "!=5", "s", "[6]"),
    *(" d4", " 1d8+1", " and d8", " 8", ">3", " explode 5+", " keep 2 luck", "rg5", "irg5", "tl3"),
    *("rr1", "ro<2", "!>3", "!", " x3", "+1x2", "+1 d8"),
]


def an_unclear_roll(rng):
    parts = DICE, KEEPS, UNCLEAR, ["", "", "+2", " fire", " 8+"]
    return "".join(map(rng.choice, (["", "", "", "3x", "d8 aim; "], *parts)))


@pytest.mark.parametrize(("make", "least"), [(an_unclear_roll, 1500), (a_mistyped_roll, 30)])
def test_every_offer_is_read_and_does_what_it_says(make, least):
    rng, tried = random.Random(14), Counter()
    for typed in (make(rng) for _ in range(2000)):
        try:
            parse_all(typed)
        except RefusalWithOffers as refusal:
            for offer, purpose in refusal.rolls.items():
                tried.update(check_offer(typed, offer, purpose, make is an_unclear_roll))
        except Refusal:
            continue
    assert tried.total() >= least
    assert make is a_mistyped_roll or len(tried) >= len(PROMISES) - 1


def check_offer(typed, offer, purpose, has_one_fault):
    """Yield each promise that was checked."""
    rolls, case = parse_all(offer), (typed, offer, purpose)
    for pattern, holds in PROMISES.items():
        if promised := re.search(pattern + "[^,]*", purpose):
            number = int(found[0]) if (found := re.search(r"\d+", promised[0])) else None
            assert any(holds(roll, number) for roll in rolls), case
            yield pattern
    if not has_one_fault:
        return
    assert len(rolls) == 1 + typed.count(";") + ("for two rolls" in purpose), case
    assert ("fire" in typed) == any("fire" in roll.label for roll in rolls), case
    assert "x+2" in typed or ("+2" in typed) == any("+2" in roll.text for roll in rolls), case
    kept = any(has(roll, Keep | Drop) for roll in rolls)
    assert kept or not any(keep in typed for keep in KEEPS if keep), case
    for pool in (pool for roll in rolls for pool in pools_of(roll.tree)):
        again = [isinstance(s, Reroll | Explode) for s in pool.steps if not isinstance(s, Count)]
        assert again == sorted(again, reverse=True) or "only the dice kept" in purpose, case
