"""What holds for every method of every ruleset, with the variants that change its course."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from dice.character.pasted.reading import read_scores
from dice.character.sheet import Sheet
from dice.creation.log import Choice, dice_in
from dice.creation.transcript import transcript
from dice.creation.tray import DiceTray
from dice.describing import variants_as_typed
from dice.errors import Refusal, RulesChanged
from dice.formatting import PHONE_COLUMNS, align
from dice.replay import Waiting, advance, answer, play_out, resume
from dice.ruleset import check_sheet, edit_score
from dice.rulesets import RULESETS, ruleset_of
from dice.rulesets.exp import actions as exp
from dice.rulesets.rifts import actions as rifts
from dice.source import ScriptedDice
from tests.dice.rulesets.playing import (
    rule_of,
    seeded,
    stored,
    stored_log,
    tap_about,
    text_of,
)

TWELVE = ",".join(f"Constitutio{letter}" for letter in "abcdefghijkl")
VARIANTS = [
    ("traveller", "safe-range", {"mustering-bonus": "true"}),
    ("traveller", "fudged", {"out-of-range": "cap"}),
    ("matrix", None, {"reroll": "true", "trim": "2", "third": "median"}),
    ("matrix", None, {"abilities": "A,B", "reroll": "true"}),
    ("matrix", None, {"abilities": TWELVE, "modifiers": "5e", "trim": "3"}),
    ("matrix", None, {"range": "2-12", "modifiers": "epees"}),
    ("matrix", None, {"abilities": TWELVE, "range": "2-12", "third": "two-sets"}),
    ("rifts", None, {"attributes": "PS:12d6+99,Spd:12d6+99,PB:1d4", "level": "15"}),
    ("rifts", None, {"minor-sdc": "replace", "percent": "example", "class": "scholar"}),
    ("exp", None, {"hit-dice": "up", "shock-adds-con": "false"}),
    ("classic", "4d6-drop-lowest", {"abilities": TWELVE, "modifiers": "bx"}),
    ("classic", "point-buy", {"abilities": TWELVE[:77]}),
    ("classic", "custom", {"sets": "3", "min-total": "70", "over": "2:14", "under": "1:11"}),
    ("classic", "custom", {"roll": "d999", "abilities": TWELVE, "sets": "25", "modifiers": "5e"}),
    ("classic", "custom", {"roll": "2d6!-4dF", "arrange": "false"}),
]
ALL = [(r.id, method.id, {}) for r in RULESETS.values() for method in r.methods] + VARIANTS

each_method = pytest.mark.parametrize(
    "rules",
    [RULESETS[ruleset].rules(method, options) for ruleset, method, options in ALL],
    ids=[f"{ruleset} {method} {' '.join(options)}" for ruleset, method, options in ALL],
)


def lucky(seed):
    """Fair dice but for the d100, which leans low so that Rifts' rare tiers come up."""
    source = seeded(seed)
    return lambda sides: source((1, 4, 12, 100)[seed % 4] if sides == 100 else sides)


def finished(rules, seed, see=lambda pad: None):
    chance = Random(seed)
    rule = ruleset_of(rules).rule(rules)
    return play_out(rule, lucky(seed), lambda waiting: tap_about(waiting.prompt, chance, see))


@each_method
def test_resumes_from_its_stored_log_at_every_step(rules):
    rule = ruleset_of(rules).rule(rules)
    for seed in range(12):
        source, chance = lucky(seed), Random(seed)
        step = advance(rule, source)
        while isinstance(step, Waiting):
            again = resume(rule, stored_log(step.log), step.prompt.signature)
            pad, first = again.prompt.keypad(()), step.prompt.keypad(())
            assert (again.log, pad, pad.preview) == (step.log, first, first.preview)
            step = answer(rule, source, again, tap_about(again.prompt, chance))
        assert step == finished(rules, seed)
        assert advance(rule, ScriptedDice([]), stored_log(step.log)) == step


@each_method
def test_the_log_holds_every_die_drawn_and_the_advice_finishes(rules):
    ruleset = ruleset_of(rules)
    for seed in range(12):
        drawn, source = [], lucky(seed)

        def watched(sides, drawn=drawn, source=source):
            drawn.append(source(sides))
            return drawn[-1]

        log = play_out(ruleset.rule(rules), watched).log
        assert sorted(die.face for die in dice_in(log)) == sorted(drawn)
        assert all(transcript(log))
        if any(isinstance(entry, Choice) for entry in log):
            assert ruleset.method(rules).policy


def fits(sheet):
    layout = ruleset_of(sheet.rules).layout(sheet)
    assert max(map(len, align(layout.grid).splitlines())) <= PHONE_COLUMNS
    assert all(0 < len("\n".join(section.lines)) < 900 for section in layout.sections)
    assert len(text_of(sheet)) < 3000


@each_method
def test_previews_and_sheets_fit_a_phone(rules):
    def see(pad):
        assert all(len(line) <= PHONE_COLUMNS for line in pad.preview.splitlines())
        assert len(pad.preview) < 2000
        assert len(pad.keys) + len(pad.side_keys) <= 22

    for seed in range(8):
        fits(finished(rules, seed, see).sheet)


@each_method
def test_a_sheet_can_be_stored_entered_and_edited_to_its_bounds(rules):
    ruleset = ruleset_of(rules)
    for seed in range(4):
        rolled = stored(finished(rules, seed).sheet)
        assert tuple(rolled.scores) == ruleset.attributes(rules.options)
        for typed in (ruleset.words.line(rolled), ruleset.words.brief(rolled)):
            assert read_scores(ruleset, rules.options, typed) == rolled.scores
        for sheet in (rolled, Sheet(rules, rolled.scores)):
            fits(sheet)
            for end, step in enumerate((-1, 1)):
                for name in rolled.scores:
                    bound = ruleset.bounds(name)[end]
                    sheet = stored(edit_score(ruleset, sheet, name, bound))
                    with pytest.raises(Refusal, match="must be from"):
                        edit_score(ruleset, sheet, name, bound + step)
                fits(sheet)
                json.dumps(ruleset.derived(sheet))


@each_method
def test_settled_rules_read_back_as_they_are(rules):
    assert ruleset_of(rules).rules(rules.method, rules.options) == rules


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_declarations_fit_slash_commands_and_defaults_are_no_variants(ruleset):
    assert all(0 < len(option.help) <= 100 for option in ruleset.options)
    for method in ruleset.methods:
        assert 0 < len(method.summary) <= 100
        assert variants_as_typed(ruleset, ruleset.rules(method.id)) == []


@pytest.mark.parametrize(
    ("ruleset", "before", "after"),
    [
        ("traveller", ("full-rearrangement", {}), ("pick-and-choose", {})),
        ("traveller", ("full-rearrangement", {}), ("straight", {})),
        ("traveller", ("full-rearrangement", {}), ("limited-rearrangement", {})),
        ("matrix", (None, {}), (None, {"trim": "1"})),
        ("matrix", (None, {}), (None, {"abilities": "A,B,C,D,E,F"})),
        ("matrix", (None, {}), (None, {"range": "2-12"})),
        ("rifts", (None, {"evolution": "false"}), (None, {"attributes": "Spd:4d6"})),
        ("rifts", (None, {"evolution": "false"}), (None, {"evolution": "true"})),
        ("classic", ("custom", {"roll": "3d6"}), ("custom", {"roll": "3d6+1"})),
        ("classic", ("custom", {"sets": "2"}), ("custom", {"sets": "3"})),
        ("classic", ("standard-array", {}), ("point-buy", {})),
    ],
)
def test_a_waiting_log_is_not_given_to_a_changed_rule(ruleset, before, after):
    waiting = advance(rule_of(ruleset, *before), seeded(1))
    with pytest.raises(RulesChanged):
        resume(rule_of(ruleset, *after), waiting.log, waiting.prompt.signature)


STRANGE = [None, True, -1, 0, 7, 10**30, 1.5, float("inf"), "x", "x" * 5000, [], [[]], {}, {"x": 1}]
ACTIONS = {
    "exp": [
        (exp.damage, 3),
        (exp.damage, 14),
        (exp.wait, 20),
        (exp.recover,),
        (exp.heal, 1),
        (exp.treat,),
        (exp.end_combat,),
        (exp.reverse,),
    ],
    "rifts": [
        (rifts.level_up,),
        (rifts.bonus, "training", "sdc", "2d6"),
        (rifts.powers, "Mind Block"),
    ],
}


def spoiled(value):
    """Copies of a JSON value, each with one part replaced, missing or added."""
    yield from STRANGE
    if isinstance(value, dict):
        yield {**value, "extra": 1}
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from ({**value, key: part} for part in spoiled(value[key]))
    elif isinstance(value, list) and value:
        yield from (value[1:], value * 500)
        yield from ([part, *value[1:]] for part in spoiled(value[0]))


def played(sheet, seed):
    for action, *arguments in ACTIONS.get(sheet.rules.ruleset, ()):
        with suppress(Refusal):
            sheet = action(DiceTray(seeded(seed)), sheet, *arguments).sheet
    return sheet


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_spoiled_facts_are_refused_or_harmless(ruleset):
    refused = 0
    for seed in range(8):
        sheet = played(finished(ruleset.rules(), seed).sheet, seed)
        for facts in spoiled(dict(sheet.facts)):
            if not isinstance(facts, dict):
                continue
            try:
                check_sheet(ruleset, changed := replace(sheet, facts=facts))
            except Refusal:
                refused += 1
                continue
            for accepted in (changed, stored(played(changed, seed))):
                fits(accepted)
                json.dumps([ruleset.derived(accepted), ruleset.total(accepted)], allow_nan=False)
    assert refused
