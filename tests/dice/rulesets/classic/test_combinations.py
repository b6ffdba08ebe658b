"""Random combinations of steps: each is refused at once, or holds together."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from math import sqrt
from random import Random
from statistics import fmean

import pytest

from bot.descriptions import rules_line
from dice.creation.log import Choice, Mark, Throw
from dice.creation.tray import DiceTray, Pause
from dice.describing import npc_policy
from dice.errors import Refusal
from dice.formatting import PHONE_COLUMNS
from dice.odds.effort import FULL, allowance
from dice.replay import Waiting, advance, answer, play_out, resume
from dice.rulesets import RULESETS
from dice.source import ScriptedDice
from dice.typed_options import read_options, write_options
from tests.dice.rulesets.playing import seeded, stored_log, tap_about

CLASSIC = RULESETS["classic"]
LONG_NAMES = ",".join(f"Constitutio{letter}" for letter in "abcdefghijkl")


def combination(seed):
    chance = Random(seed)
    size = chance.choice([2, 3, 4, 6, 6, 12])

    def some(*entries, extra=0):
        return ",".join(chance.choices(entries, k=size + extra))

    array = some("8", "10", "13", "15")
    unlike = [some("3d6", "4d6k3", "2d6+6", "14", extra=extra) for extra in (0, 0, 1)]
    rolls = ["3d6", "4d6k3", "2d8!", "1d20-2", f"{size + 2}#3d6", array, *unlike]
    steps = {
        "place-first": ["true"],
        "arrange": ["true", "false", "false"],
        "sets": ["2", "3"],
        "min-total": [str(10 * size)],
        "max-total": [str(13 * size)],
        "over": ["1:12", "2:9"],
        "under": ["1:12"],
        "mulligan": ["1", "3", "if-poor"],
        "fallback": [array, "flip", "point-buy"],
        "replace": ["14", "3d6"],
        "swap": ["true"],
        "points": ["3", "30"],
        "bonus": ["2,1", "-1", "1,1,1"],
    }
    options = {
        key: chance.choice(values) for key, values in steps.items() if chance.random() < 0.25
    }
    options |= {"abilities": LONG_NAMES[: 13 * size - 1], "roll": chance.choice(rolls)}
    if "points" in options and chance.random() < 0.7:
        options["costs"] = chance.choice(["3-16", "0-60", "7:-4,-2,-1,0,1,2,3,5,7,10,13,17"])
    if chance.random() < 0.15:
        options |= {"roll": f"{size}#4,{size}#6,7,9", "deal": chance.choice("12")}
    if chance.random() < 0.15:
        options |= {"modifiers": chance.choice(["bx", "5e"]), "total-of": "modifiers"}
        options |= {"min-total": "0", "max-total": str(size)}
    return options


def accepted(seeds):
    for seed in seeds:
        with suppress(Refusal):
            yield CLASSIC.rules("custom", combination(seed))


ACCEPTED = list(accepted(range(240)))


def test_most_combinations_are_accepted_and_every_step_is_among_them():
    assert 120 < len(ACCEPTED) < 240
    used = Counter(key for rules in ACCEPTED for key in rules.options)
    assert {one.key for one in CLASSIC.options if used[one.key] < 3} == {"recipe"}


def fits_discord(pad):
    keys = (*pad.keys, *pad.side_keys)
    assert len(keys) <= 16
    assert len({key.move for key in keys}) == len(keys)
    assert all(0 < len(key.label) <= 80 for key in keys)
    assert pad.answer is not None or any(key.enabled for key in keys)
    assert all(len(line) <= PHONE_COLUMNS for line in pad.preview.splitlines())


def test_each_reads_back_replays_at_every_step_and_fits_discord():
    for seed, rules in enumerate(ACCEPTED):
        assert CLASSIC.rules("custom", read_options(CLASSIC, write_options(rules.options))) == rules
        assert "=" not in rules_line(rules)
        assert len(rules_line(rules)) < 1000
        rule, source, chance = CLASSIC.rule(rules), seeded(seed), Random(seed)
        step = advance(rule, source)
        while isinstance(step, Waiting):
            assert npc_policy(CLASSIC, rules)
            again = resume(rule, stored_log(step.log), step.prompt.signature)
            pad, first = again.prompt.keypad(()), step.prompt.keypad(())
            assert (again.log, pad, pad.preview) == (step.log, first, first.preview)
            step = answer(rule, source, again, tap_about(again.prompt, chance, fits_discord))
        assert advance(rule, ScriptedDice([]), stored_log(step.log)) == step


def test_the_scores_are_the_throws_that_stand_each_used_once():
    changing = {"fallback", "replace", "points", "bonus", "deal"}
    checked = 0
    for seed, rules in enumerate(accepted(range(400))):
        if changing & rules.options.keys() or "d" not in rules.options["roll"]:
            continue
        chance = Random(seed)
        made = play_out(
            CLASSIC.rule(rules), seeded(seed), lambda w, c=chance: tap_about(w.prompt, c)
        )
        standing = [e.total for e in made.log if isinstance(e, Throw) and e.mark is Mark.NONE]
        assert sorted(made.sheet.scores.values()) == sorted(standing), rules
        checked += 1
    assert checked > 40


def odds_of(rules):
    with allowance(FULL):
        return CLASSIC.odds(rules).branches[0]


def test_npcs_agree_with_the_odds():
    runs, checked = 60, 0
    for seed, rules in enumerate(ACCEPTED[:40]):
        try:
            exact = odds_of(rules).total
        except Refusal as refusal:
            assert "exact" in str(refusal)
            continue
        rule, source = CLASSIC.rule(rules), seeded(seed)
        totals = [CLASSIC.total(play_out(rule, source).sheet) for _ in range(runs)]
        assert set(totals) <= set(exact.weights), rules
        assert abs(fmean(totals) - exact.mean) <= 4 * exact.sd / sqrt(runs) + 1e-9, rules
        checked += 1
    assert checked > 25


class OutOfFaces(Exception):
    pass


def every_ending(rules):
    """Each NPC's scores with their chance, less those who had to roll again for a limit."""
    rule, paths = CLASSIC.rule(rules), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        left, log = list(faces), ()

        def source(sides, left=left):
            if not left:
                raise OutOfFaces(sides)
            return left.pop(0)

        while True:
            tray = DiceTray(source, log)
            try:
                yield rule(tray).scores, chance
            except Pause as pause:
                prompt, advice = pause.prompt, pause.prompt.advice()
                if rules.options.get("mulligan") != "if-poor" or prompt.words(advice) != "Mulligan":
                    log = (*tray.log, Choice(prompt.signature, advice, ""))
                    continue
            except OutOfFaces as out:
                if "rejected." not in str(tray.log):
                    (sides,) = out.args
                    paths += [((*faces, face + 1), chance / sides) for face in range(sides)]
            break


@pytest.mark.parametrize(
    "typed",
    [
        "abilities=3 roll=5#1d3",
        "abilities=3 roll=2#1d4,1d3+1,3 over=2:2 under=1:3 max-total=9",
        "abilities=3 roll=1d4,2#1d3 place-first=yes bonus=2,1",
        "abilities=3 roll=1d4*4 modifiers=bx total-of=modifiers min-total=0 max-total=2",
        "abilities=3 roll=4#1d3 replace=1d4 points=3 costs=2-4 min-total=6",
        "abilities=2 roll=1d4 sets=2 replace=3 fallback=3,2",
        "abilities=2 roll=1d3 mulligan=2 points=2 fallback=2,1",
        "abilities=2 roll=1d3,1d4 arrange=no mulligan=1 fallback=flip",
        "abilities=2 roll=1d4 sets=2 mulligan=if-poor over=1:3 fallback=flip",
        "abilities=2 roll=1d4 mulligan=if-poor under=1:2 replace=2",
        "abilities=2 roll=1d4 fallback=point-buy points=5 costs=1-4",
        "abilities=2 roll=2#1,2,4,7 deal=2 min-total=10",
    ],
)
def test_the_odds_are_exactly_those_of_every_way_the_dice_can_fall(typed):
    rules = CLASSIC.rules("custom", read_options(CLASSIC, typed))
    endings, branch, found = list(every_ending(rules)), odds_of(rules), Counter()
    whole = sum(chance for _, chance in endings)
    for scores, chance in endings:
        found[sum(scores.values())] += chance / whole
    assert found == {
        t: Fraction(ways, branch.total.ways) for t, ways in branch.total.weights.items()
    }
    for name, mean in branch.means.items():
        assert sum(scores[name] * chance for scores, chance in endings) / whole == mean
