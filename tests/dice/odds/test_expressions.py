"""The odds of expressions against the roller itself, run over every way that dice can fall."""

import json
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from dice.errors import Refusal
from dice.notation import parse, parse_all
from dice.odds.effort import FULL, TooLarge, allowance
from dice.odds.expressions import outlook_of

CASES = Path(__file__).parents[2] / "cases"
STEPS = [
    "kh2",
    "kl1",
    "km1",
    "dl1",
    "dh1",
    "ro1",
    "rr1",
    "ro4",
    "!",
    "!!",
    "!o",
    "!1",
    "mi2",
    "ma3",
]


class NeedsDie(Exception):
    pass


def cases(name):
    listed = json.loads((CASES / name).read_text("utf-8"))
    return [case for case in listed if "roll" in case and "refused" not in case]


def total_of(roll):
    with allowance(10 * FULL):
        return outlook_of(parse(roll).tree).branches[0].total


def every_way(roll, rarest):
    """The chance of each total, and the chance left in runs of dice rarer than 1 in `rarest`."""
    expression, found, unexplored, waiting = parse(roll), Counter(), 0, [((), 1)]
    while waiting:
        faces, one_in = waiting.pop()
        left = list(reversed(faces))

        def source(sides, left=left):
            if not left:
                raise NeedsDie(sides)
            return left.pop()

        try:
            found[expression.roll(source).totals[0]] += Fraction(1, one_in)
        except NeedsDie as needs:
            (sides,) = needs.args
            if one_in * sides > rarest:
                unexplored += Fraction(1, one_in)
            else:
                waiting += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    return found, unexplored


def mixed_steps():
    chance, rolls = random.Random(3), set()
    while len(rolls) < 60:
        roll = f"{chance.randint(2, 3)}d4 " + " ".join(chance.sample(STEPS, chance.randint(2, 4)))
        roll += chance.choice(["", "", " cs>=3"])
        try:
            parse(roll)
        except Refusal:
            continue
        rolls.add(roll)
    return sorted(rolls)


@pytest.mark.parametrize(
    "roll",
    [
        *(
            "(7)",
            "ceil((1d8-5)/3)",
            "-1d6/2",
            "1d6*1d4-1d3",
            "(1d8-9)/(1d3)",
            "1d6x10+1d6",
            "d66",
            "2d66kh1",
            "4dF",
        ),
        *("3dFkh2", "d20+5 adv", "5d4kh4dl1dh1", "4d6cs>=5f1", "4d4kh3cs>=3f1", "2d6ro<=2"),
        *(
            "3d4!o kh2",
            "3d4kh2 then !o",
            "4d3kh3 then ro1kh2",
            "7d3kl5 then ro3",
            "2d4mi2!o kl2",
            "2d4!!o kh1",
        ),
    ],
)
def test_rolls_that_end_match_exactly(roll):
    exact, (found, unexplored) = total_of(roll), every_way(roll, 10**6)
    assert not unexplored
    assert {total: Fraction(ways, exact.ways) for total, ways in exact.weights.items()} == found


@pytest.mark.parametrize("roll", mixed_steps())
def test_steps_in_any_order_match_as_far_as_they_can_be_listed(roll):
    exact, (found, unexplored) = total_of(roll), every_way(roll, 4**8)
    assert unexplored < 0.06
    # Both sum to one, so no total can have too much unless another has too little.
    for total, chance in found.items():
        assert exact.chance(total.__eq__) >= chance - Fraction(1, 10**9), total


@pytest.mark.parametrize("case", cases("odds.json"), ids=str)
def test_reference_figures(case):
    assert float(total_of(case["roll"]).mean) == pytest.approx(case["mean"], abs=1e-6)


@pytest.mark.parametrize("case", cases("notation.json"), ids=lambda case: case["roll"])
def test_every_example_of_the_notation_has_odds(case):
    with allowance(10 * FULL):
        odds = [outlook_of(one.tree).branches[0].total for one in parse_all(case["roll"])]
    assert set(case["totals"]) <= {total for one in odds for total in one.weights}


def test_an_explosion_is_cut_off_where_the_note_says():
    outlook = outlook_of(parse("2d6!").tree)
    assert "cut off after 12 extra dice for each die" in outlook.notes[0]
    assert outlook.branches[0].total.weights == dict((2 @ icepool.d6.explode(depth=12)).items())


def test_an_explosion_before_a_keep_is_cut_off_for_the_whole_pool():
    outlook = outlook_of(parse("2d6!dl1").tree)
    assert "cut off after 12 extra dice in all" in outlook.notes[0]
    assert outlook.branches[0].total.greatest == 6 * (2 + 12 - 1)


def test_only_an_endless_explosion_has_a_note():
    assert not outlook_of(parse("2d6!o+1d6rr1").tree).notes


@pytest.mark.parametrize(
    "roll",
    ["1000d1000", "2d1000000", "1d5000*1d5000", "500d100kh250", "1d100!>=2", "50d20kh25 then !"],
)
def test_what_is_too_large_is_refused_by_its_estimate(roll):
    with pytest.raises(TooLarge), allowance(FULL):
        outlook_of(parse(roll).tree)


@pytest.mark.parametrize(
    ("words", "median"), [("bonus", 30), ("2 bonus", 21), ("penalty", 71), ("2 penalty", 80)]
)
def test_a_tens_die_leaves_the_totals_in_rising_order(words, median):
    total = total_of(f"d100 {words} dice")
    assert (total.least, total.quantile(Fraction(1, 2))) == (1, median)
    assert list(total.weights) == list(range(1, 101))
