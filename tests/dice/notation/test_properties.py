"""Seeded fuzzing: any text gives a result or a refusal, and what is read holds together."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice.errors import Refusal
from dice.notation import outline, parse, parse_all, render
from dice.notation.advice.offers import reads
from dice.notation.bounds import span
from dice.notation.expression import bind
from dice.notation.reading.fast_path import short_sum
from tests.dice.notation.test_names import Sheet

DICE = ["d6", "2d6", "4d6", "5d10", "d20", "3D", "d%", "d66", "3d66", "4dF", "d1", "3d2", "99d100"]
STEPS = [
    *("k", "k2", "kh3", "kl1", "km1", "d1", "dh", "dl2", "-L", " drop lowest", "mi2", "ma3"),
    *("!", "!!", "!o", "!1", "!>4", "e", "e6", "ro1", "rr<3", "rr>=2", "rr6", "ro=-1", "mi0"),
    *("cs>=1", "cs<3", "cs>4f1", "t2", " then rr1", " then !", "ro<2", " bonus"),
]
ENDINGS = ["", "", "", " 8+", " 3-", ">3", " >= 4", "=-1", "<{Dex}", " adv", " fire", "[cold]"]
SCRAPS = [
    *"0123456789dDfFkhlxer!%+-*/<>=#()[]{}., `\\\n\0×−≥²½İß٣２🔥\u200b\ud800",
    *("00", "1000", "9" * 30, "{Dex}", "{Dex.mod}", " with ", "adv", "keep ", "reroll ", " once"),
    *("explode", " on ", "median", "dc", "roll", "ie", "ir", "boon", " the ", "count", "min"),
    *(" or more", " and under", " times", " DM", " 8+ "),
]


def scores(name, mod):
    return -2 if mod else 7


def a_sum(rng, depth=0):
    chance = rng.random()
    if chance < 0.4 and depth < 3:
        return (
            a_sum(rng, depth + 1)
            + rng.choice([*"+++--*x/", " + ", "/19-20+"])
            + a_sum(rng, depth + 1)
        )
    if chance < 0.47 and depth < 3:
        return rng.choice(["({})", "-({})", "-{}", "ceil(({})/3)"]).format(a_sum(rng, depth + 1))
    if chance < 0.6:
        return rng.choice(["0", "1", "2", "15", "{Dex}", "{Dex.mod}"])
    return rng.choice(DICE) + "".join(rng.choices(STEPS, k=rng.choice([0, 0, 1, 1, 2, 3])))


def a_roll(rng):
    return rng.choice(["", "", "", "", "2#", "3 "]) + a_sum(rng) + rng.choice(ENDINGS)


def a_mistyped_roll(rng):
    text = a_roll(rng)
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.randint(0, 2) :]
    return text


def scraps(rng):
    return "".join(rng.choices(SCRAPS + DICE + STEPS, k=rng.randint(0, 7)))


def offers(refusal):
    return list(getattr(refusal, "rolls", ()))


def is_read(text, rng):
    try:
        expression = parse(text, scores)
    except Refusal as refusal:
        assert str(refusal).endswith("."), text
        assert not refusal.excerpt or refusal.excerpt.count("\n") == 1, text
        assert short_sum(text) is None, text
        for offer in offers(refusal):
            outline(offer)
        with suppress(Refusal):
            settled = parse(text, scores, settled=True)
            assert reads(lambda spelled: parse(spelled, scores))(settled.text), text
            assert parse(settled.text, scores).tree == settled.tree, text
        return False
    assert expression == bind(outline(text), scores), text
    assert parse(text, scores, settled=True) == expression, text
    assert parse(expression.text, scores).labelled(expression.label) == expression, text

    drawn = []

    def source(sides):
        drawn.append((sides, rng.randint(1, sides)))
        return drawn[-1][1]

    result = expression.roll(source)
    assert [(die.sides, die.face) for die in result.dice] == drawn, text
    least, greatest = span(expression.tree)
    assert all(least <= total <= greatest for total in result.totals), text
    assert len(render(result, limit=500)) <= 500, text
    return True


@pytest.mark.parametrize(
    ("make", "least_read"), [(a_roll, 1000), (a_mistyped_roll, 150), (scraps, 100)]
)
def test_rolls_near_and_far_from_sense(make, least_read):
    rng = random.Random(4)
    assert sum(is_read(make(rng), rng) for _ in range(4000)) >= least_read


@pytest.mark.parametrize(
    "typed",
    [
        *("2d6 8+ +1", "2d6 8++1", "2d6+1 (8+)", "4d6k3 6 times", "4d6 reroll 1s and 2s once"),
        *("5d10>7f1", "5d10>=8!", "d100 45%", "3d6 != 5", "4d6-L2", "1DD", "2d6 {Dex}+", "(d6)2"),
    ],
)
def test_all_that_is_offered_can_be_read(typed):
    with pytest.raises(Refusal) as refused:
        outline(typed)
    assert [outline(offer) for offer in offers(refused.value)]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.sampled_from(["", "d20", "d20 ", "2d6+{"]), st.text(max_size=40))
def test_any_text(start, text):
    is_read(start + text, random.Random(0))


def meaning(text):
    with suppress(Refusal):
        return [(it.tree, it.repeats, it.target, it.label) for it in parse_all(text, Sheet())]


def test_spaces_round_an_operator_never_change_a_roll_without_asking():
    rng, compared = random.Random(19), 0
    for _ in range(2500):
        text = a_sum(rng).replace("{Dex.mod}", "Pilot") + rng.choice(ENDINGS)
        text = text.replace("xPilot", "x{Pilot}")
        # Only a sign between two things is an operator: the + of a target, 8+, is not.
        parts = re.split(r" ?((?<=.)[-+*/]|(?<![a-z])x)(?=.) ?", text)
        meanings = []
        for _ in range(4):
            gaps = [rng.choice(["{}", " {}", "{} ", " {} "]) for _ in parts]
            spaced = (gaps[at].format(part) if at % 2 else part for at, part in enumerate(parts))
            meanings += filter(None, [meaning("".join(spaced))])
        assert all(one == meanings[0] for one in meanings), text
        compared += len(parts) > 1 and len(meanings) > 1
    assert compared > 300


def test_the_fast_path_agrees_with_the_parser():
    rng = random.Random(5)
    taken = 0
    for _ in range(3000):
        text = a_sum(rng)
        if short_sum(text):
            assert parse(text) == bind(outline(text), None), text
            taken += 1
    assert taken > 300


def test_the_fast_path_reads_steps_as_the_parser_does():
    rng = random.Random(6)
    codes = ("k", "kh", "kl", "dh", "dl", "ro", "rr", "mi", "e", "!")
    steps = [code + faces for code in codes for faces in ("", "1", "2", "6", "<3", ">4", ">=5")]
    taken = 0
    for _ in range(2000):
        text = rng.choice(["d20", "4d6", "99d2"]) + "".join(rng.choices(steps, k=rng.randint(1, 3)))
        if short_sum(text := text + rng.choice(["", "+1", "-2", " - 1d4"])):
            fast, parsed = parse(text), bind(outline(text), None)
            assert (fast, fast.cautions) == (parsed, parsed.cautions), text
            taken += 1
    assert taken > 200
