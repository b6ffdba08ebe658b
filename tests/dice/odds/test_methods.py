"""Each method's odds against the reference figures, and against the rule itself."""

import json
import random
from collections import Counter
from itertools import accumulate, product
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

import pytest

from dice.creation.prompts import Choose, Place
from dice.errors import Refusal
from dice.replay import play_out
from dice.rulesets import RULESETS
from dice.rulesets.classic.set_limits import SetLimits

CASES = json.loads((Path(__file__).parents[2] / "cases" / "odds.json").read_text("utf-8"))
RUNS = 1_000

VARIANTS = [
    ("traveller", "fudged", "out-of-range=cap"),
    ("traveller", "safe-range", "mustering-bonus=true"),
    ("matrix", None, "trim=3 third=median abilities=3"),
    ("matrix", None, "reroll=true"),
    ("matrix", None, "reroll=true trim=1 abilities=7"),
    ("matrix", None, "range=2-12"),
    ("matrix", None, "range=2-12 third=two-sets abilities=5"),
    ("rifts", None, "attributes=IQ:1d4,ME:2d6+3,MA:3d4,PS:4d6+2,PB:2d6-1"),
    ("exp", None, "hit-dice=up"),
    ("classic", "4d6-drop-lowest", "abilities=9"),
    ("classic", "custom", "roll=3d6 abilities=4 over=1:14 mulligan=if-poor sets=2"),
    ("classic", "custom", "roll=3d6! sets=3 arrange=false abilities=3"),
    ("classic", "custom", "min-total=70 max-total=80 over=2:13,1:15 under=1:11"),
]
WITH_ODDS = [ruleset for ruleset in RULESETS.values() if any(one.odds for one in ruleset.methods)]
DEFAULTS = [
    (ruleset.id, method.id, "")
    for ruleset in WITH_ODDS
    for method in ruleset.methods
    if method.id != "point-buy"
]
OTHER_CHOICE = {"never rerolls": "keep", "always rearranges": "rearrange"}


def rules_of(ruleset, method, options):
    return RULESETS[ruleset].rules(method, dict(pair.split("=", 1) for pair in options.split()))


def following(policy, chance):
    """The rule's own advice, but for the one choice that names a later branch."""

    def answer(waiting):
        prompt = waiting.prompt
        if policy in OTHER_CHOICE and isinstance(prompt, Choose):
            return ([option.id for option in prompt.options].index(OTHER_CHOICE[policy]),)
        if policy == "always rearranges" and isinstance(prompt, Place):
            return tuple(chance.sample(prompt.advice(), len(prompt.slots)))
        return prompt.advice()

    return answer


@pytest.mark.parametrize("ruleset", WITH_ODDS, ids=lambda ruleset: ruleset.id)
def test_a_ruleset_with_odds_has_them_for_every_method(ruleset):
    assert all(method.odds for method in ruleset.methods)


@pytest.mark.parametrize("case", [case for case in CASES if "ruleset" in case], ids=str)
def test_reference_figures(case):
    ruleset = RULESETS[case["ruleset"]]
    branch = ruleset.odds(ruleset.rules(case["method"], case["options"])).branches[0]
    found = {"mean": branch.total.mean, "sd": branch.total.sd, **branch.means}
    expected = {key: case[key] for key in ("mean", "sd") if key in case}
    expected |= case.get("attribute_means", {})
    assert {key: float(found[key]) for key in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("name", "method", "options"), DEFAULTS + VARIANTS)
def test_odds_match_seeded_runs_of_the_rule(name, method, options):
    """Each bound is one that a right answer misses about once in 10,000 seeds."""
    ruleset, rules, chance = RULESETS[name], rules_of(name, method, options), random.Random(7)
    for branch in ruleset.odds(rules).branches:
        rule, policy = ruleset.rule(rules), following(branch.policy, chance)
        sheets = [
            play_out(rule, lambda sides: int(chance.random() * sides) + 1, policy).sheet
            for _ in range(RUNS)
        ]
        totals, exact = Counter(map(ruleset.total, sheets)), branch.total
        assert set(totals) <= set(exact.weights)
        assert abs(fmean(totals.elements()) - exact.mean) <= 4 * exact.sd / sqrt(RUNS)
        gaps = accumulate(totals[t] / RUNS - ways / exact.ways for t, ways in exact.weights.items())
        assert max(map(abs, gaps)) < 2.2 / sqrt(RUNS)

        assert tuple(branch.means) == ruleset.attributes(rules.options)
        for attribute, mean in branch.means.items():
            scores = [
                s.scores[attribute] - s.facts.get("raised", {}).get(attribute, 0) for s in sheets
            ]
            assert abs(fmean(scores) - mean) <= 4 * stdev(scores) / sqrt(RUNS), attribute
        assert sum(m for a, m in branch.means.items() if a not in ("SS", "HPS")) == exact.mean

        # The first is ranked for another pairing, and exploding sets are too many to list.
        if method != "pick-and-choose" and "!" not in options:
            check_ranking(branch, sheets)


def check_ranking(branch, sheets):
    ranking, sets = branch.ranking(), []
    for sheet in sheets:
        raised = sheet.facts.get("raised", {})
        scores = (s - raised.get(a, 0) for a, s in sheet.scores.items() if a not in ("SS", "HPS"))
        sets.append(sorted(scores, reverse=True))
    assert sum(ranking.means) == branch.total.mean
    for count, scores in enumerate(zip(*sets, strict=True), 1):
        for height in ranking.scores:
            seen = sum(score >= height for score in scores) / RUNS
            assert abs(seen - ranking.chance(count, height)) < 2.5 / sqrt(RUNS), (count, height)


def test_dropping_ties_from_the_left_favours_the_first_attributes():
    rules = rules_of("traveller", "best-six-of-eight", "")
    means = list(RULESETS["traveller"].odds(rules).branches[0].means.values())
    assert means == sorted(set(means), reverse=True)


@pytest.mark.parametrize(
    "limits",
    [
        "over=2:4",
        "under=1:3 min-total=11",
        "over=1:5,3:2 under=1:4,2:5 max-total=17",
        "over=2:3 under=2:4",
        "over=3:2 under=3:6",
        "over=1:-5 under=1:99",
    ],
)
def test_custom_limits_match_brute_force(limits):
    rules = rules_of("classic", "custom", f"roll=1d6 abilities=4 {limits}")
    sound = filter(SetLimits.of(rules.options).meets, product(range(1, 7), repeat=4))
    assert RULESETS["classic"].odds(rules).branches[0].total.weights == Counter(map(sum, sound))


def test_point_buy_has_no_odds():
    with pytest.raises(Refusal, match="rolls no dice"):
        RULESETS["classic"].odds(rules_of("classic", "point-buy", ""))
