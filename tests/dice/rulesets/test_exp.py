import json
from contextlib import suppress
from random import Random

import pytest

from dice.creation.log import Throw
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.rulesets import RULESETS
from dice.rulesets.exp import actions, method
from dice.rulesets.exp.wounds import Wounds
from tests.dice.rulesets.playing import act, at_random, derived, edited, entered, stored, text_of


def persona(hps=26, options=None):
    """CON 11, so a recovery duration of 10 units."""
    return entered("exp", f"9 12 11 11 7 9 15 512 {hps}", options=options)


def after(sheet, *steps):
    """Each step is an action, its amount if it takes one, and a list of faces if it rolls."""
    for action, *rest in steps:
        faces = rest.pop() if rest and isinstance(rest[-1], list) else []
        sheet = act(action, sheet, *rest, faces=faces).sheet
    return sheet


def now(sheet):
    return derived(sheet)["state"], derived(sheet)["current_hps"]


@pytest.mark.parametrize("rounding", ["down", "up"])
def test_nine_values_are_rolled_once_each(rounding):
    for made in at_random("exp", None, {"hit-dice": rounding}, runs=200):
        scores = made.sheet.scores
        throws = {entry.label: entry for entry in made.log if isinstance(entry, Throw)}
        added = {name: scores[name] - throw.total for name, throw in throws.items()}
        assert added == dict.fromkeys(scores, 0) | {
            "MSTR": method.MSTR_ADJUSTMENT[scores["INT"] - 1],
            "SS": scores["CHA"],
            "HPS": scores["CON"],
        }
        odd = scores["CON"] % 2 and rounding == "up"
        assert len(throws["HPS"].dice) == scores["CON"] // 2 + odd
        assert now(stored(made.sheet)) == ("fine", scores["HPS"])
        assert RULESETS["exp"].total(made.sheet) == sum(list(scores.values())[:7])


@pytest.mark.parametrize(
    ("table", "changes", "last"),
    [
        (
            method.RECOVERY_UNITS,
            "1:20 2:18 3:16 5:14 7:12 9:10 12:9 15:8 17:7 19:6 21:5 22:4 23:3 24:2 25:1",
            25,
        ),
        (
            method.MOVE,
            "1:1 3:2 6:3 9:4 12:5 15:6 17:7 18:8 19:9 20:10 21:11 22:12 23:13 24:14 25:15",
            25,
        ),
        (
            method.MSTR_ADJUSTMENT,
            "1:-5 2:-4 3:-3 5:-2 6:-1 9:0 12:1 16:2 18:3 19:4 21:5 23:6 25:7",
            25,
        ),
        (
            method.WATE,
            "1:4.5 2:5.6 3:6.81 4:8 5:9 6:10 7:12 8:13 9:14 10:15 11:16 12:17 13:18 14:19 15:20 "
            "16:22 17:25 18:28 19:31 20:34 21:39 22:45 23:52 24:60 25:69 26:79 27:90 28:102 29:115",
            29,
        ),
    ],
)
def test_tables_change_where_the_text_does(table, changes, last):
    found = [method.look_up(table, score) for score in range(last + 2)]
    steps = [f"{at}:{found[at]}" for at in range(1, last + 1) if found[at] != found[at - 1]]
    assert " ".join(steps) == changes
    assert found[0] is found[-1] is None


def test_edits_can_kill_warn_and_leave_the_tables():
    for name in ("AWE", "CON", "DEX", "INT", "MSTR", "PSTR"):
        assert now(edited(persona(), name, 1))[0] == "fine"
        assert now(edited(persona(), name, 0))[0] == "dead"
        assert f"{name} under 1 is fatal" in text_of(edited(persona(), name, 0))
    assert now(edited(edited(persona(), "CHA", -2), "SS", 0))[0] == "fine"
    assert "Wate allowance: off the table" in text_of(edited(persona(), "PSTR", 30))
    assert "referee" in text_of(edited(persona(), "MSTR", 21))
    assert "referee" not in text_of(edited(persona(), "MSTR", 20))


def test_an_edit_moves_the_figures_but_not_the_other_attributes():
    sheet = edited(edited(persona(), "CON", 18), "INT", 18)
    assert (sheet.scores["HPS"], sheet.scores["MSTR"]) == (26, 9)
    assert (derived(sheet)["recovery_units"], derived(sheet)["shock"]) == (7, 96)


def test_current_hps_never_stand_above_an_edited_maximum():
    hurt = after(persona(), (actions.damage, 6))
    assert now(stored(edited(hurt, "HPS", 12))) == ("fine", 12)
    assert now(edited(hurt, "HPS", 40)) == ("fine", 20)
    assert now(edited(after(hurt, (actions.heal, 6)), "HPS", 40)) == ("fine", 40)
    assert now(edited(after(hurt, (actions.damage, 34)), "HPS", 99)) == ("dead", -14)


def test_shock_is_due_above_half_and_the_die_must_be_under_the_target():
    assert now(after(persona(34), (actions.damage, 17))) == ("fine", 17)
    assert now(after(persona(34), (actions.damage, 20, [52]))) == ("fine", 14)
    hit = act(actions.damage, persona(34), 20, faces=[53])
    assert hit.words == (
        "Hit 1: 20 damage. Shock roll 53, needing under 53: failed. Stunned at 14 of 34 HPS. "
        "May roll to recover in 10 units."
    )
    assert (derived(hit.sheet)["shock"], derived(hit.sheet)["recovery"]) == (53, 81)
    without_con = persona(34, {"shock-adds-con": "false"})
    assert now(after(without_con, (actions.damage, 20, [42])))[0] == "stunned"


def test_recovery_is_rolled_once_per_duration():
    sheet = after(persona(34), (actions.damage, 20, [90]), (actions.wait, 9))
    with pytest.raises(Refusal, match="Wait 1 more unit"):
        act(actions.recover, sheet)
    sheet = after(sheet, (actions.wait, 100), (actions.recover, [81]))
    with pytest.raises(Refusal, match="Wait 10 more units"):
        act(actions.recover, sheet)
    assert now(after(sheet, (actions.wait, 10), (actions.recover, [80]))) == ("fine", 14)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([(actions.damage, 26), (actions.wait, 50)], ("unconscious", 0)),
        ([(actions.damage, 39)], ("dying", -13)),
        ([(actions.damage, 40)], ("dead", -14)),
        ([(actions.damage, 27), (actions.wait, 4)], ("dying", -1)),
        ([(actions.damage, 27), (actions.wait, 4), (actions.wait, 7)], ("dying", -3)),
        (
            [(actions.damage, 27), (actions.wait, 4), (actions.damage, 1), (actions.wait, 1)],
            ("dying", -3),
        ),
        ([(actions.damage, 27), (actions.wait, 64)], ("dying", -13)),
        ([(actions.damage, 27), (actions.wait, 900)], ("dead", -14)),
        ([(actions.damage, 30), (actions.treat,), (actions.wait, 900)], ("unconscious", -4)),
        ([(actions.damage, 30), (actions.treat,), (actions.damage, 1)], ("dying", -5)),
        ([(actions.damage, 30), (actions.heal, 1), (actions.wait, 900)], ("unconscious", -3)),
        ([(actions.damage, 30), (actions.heal, 4)], ("unconscious", 0)),
        ([(actions.damage, 20, [99]), (actions.damage, 10), (actions.heal, 5)], ("fine", 1)),
        ([(actions.damage, 20, [99]), (actions.heal, 5)], ("stunned", 11)),
        ([(actions.damage, 30), (actions.heal, 900)], ("fine", 26)),
        ([(actions.damage, 20, [99]), (actions.end_combat,)], ("fine", 6)),
        ([(actions.damage, 26), (actions.end_combat,)], ("unconscious", 0)),
        ([(actions.damage, 30), (actions.end_combat,)], ("dying", -4)),
        ([(actions.damage, 90), (actions.end_combat,)], ("dead", -64)),
    ],
)
def test_the_course_of_a_fight(steps, expected):
    sheet = after(persona(), *steps)
    assert now(sheet) == expected
    assert text_of(sheet).startswith(f"{expected[0].title()} at {expected[1]} of 26 HPS")


@pytest.mark.parametrize(
    ("taken", "step", "cause"),
    [
        (1, (actions.damage, -3), "To give HPS back, heal"),
        (1, (actions.damage, 0), "from 1 to 9,999"),
        (1, (actions.damage, 10_000), "from 1 to 9,999"),
        (1, (actions.heal, -1), "from 1 to"),
        (1, (actions.wait, -5), "from 1 to"),
        (1, (actions.treat,), "not bleeding"),
        (1, (actions.reverse, 2), "no hit 2. Choose hit 1"),
        (26, (actions.recover,), "this one is unconscious"),
        *((40, (action, 1), "is dead") for action in (actions.damage, actions.heal, actions.wait)),
    ],
)
def test_mistakes_are_refused_before_any_die(taken, step, cause):
    sheet = after(persona(), (actions.damage, taken))
    with pytest.raises(Refusal, match=cause):
        after(sheet, step)


def test_reversing_the_latest_hit_undoes_a_death():
    sheet = after(persona(), (actions.damage, 4), (actions.damage, 120), (actions.reverse,))
    assert now(sheet) == ("fine", 22)
    assert now(after(sheet, (actions.reverse,))) == ("fine", 26)


def test_reversing_an_earlier_hit_judges_later_dice_anew():
    sheet = after(persona(), (actions.damage, 4), (actions.damage, 15, [40]))
    assert now(sheet) == ("stunned", 7)
    assert now(after(sheet, (actions.reverse, 1))) == ("fine", 11)


def test_a_reversal_that_needs_an_unrolled_die_is_refused():
    sheet = after(persona(), (actions.damage, 10), (actions.damage, 20))
    with pytest.raises(Refusal, match="hit 2 would have called for a shock roll"):
        act(actions.reverse, sheet, 1)


def test_a_hit_is_not_reversed_twice_or_across_an_edit():
    hurt = after(persona(), (actions.damage, 3))
    for sheet in (after(hurt, (actions.reverse,)), edited(hurt, "CON", 12)):
        with pytest.raises(Refusal, match="reversed already"):
            act(actions.reverse, sheet, 1)
    assert now(after(edited(hurt, "CHA", 3), (actions.reverse,))) == ("fine", 26)


def random_steps(chance, count):
    deeds = [actions.damage] * 3 + [actions.wait] * 2 + [actions.heal]
    deeds += [actions.treat, actions.recover, actions.recover, actions.end_combat]
    for action in chance.choices(deeds, k=count):
        amount = (
            [chance.randint(1, 18)]
            if action in (actions.damage, actions.heal, actions.wait)
            else []
        )
        yield action, amount, chance.randint(1, 100)


def fight(sheet, steps):
    """The sheet after those steps that are allowed, and which they were."""
    taken = []
    for action, amount, die in steps:
        with suppress(Refusal):
            sheet = action(DiceTray(lambda sides, die=die: die), sheet, *amount).sheet
            taken.append((action, amount, die))
    return sheet, taken


def test_a_reversal_leaves_what_would_have_stood_without_the_hit():
    compared = 0
    for seed in range(200):
        sheet, taken = fight(persona(), random_steps(Random(seed), 14))
        hits = [at for at, step in enumerate(taken) if step[0] is actions.damage]
        for number, at in enumerate(hits, 1):
            with suppress(Refusal):
                reversed_ = act(actions.reverse, sheet, number).sheet
                without, _ = fight(persona(), taken[:at] + taken[at + 1 :])
                assert Wounds.of(reversed_).now == Wounds.of(without).now
                compared += 1
    assert compared > 400


def test_facts_stay_small_over_a_long_campaign():
    sheet = persona()
    for _ in range(300):
        sheet = after(sheet, (actions.damage, 5), (actions.wait, 3), (actions.heal, 5))
    assert len(json.dumps(sheet.facts)) < 1500
    oldest = min(actions.reversible_hits(sheet))
    assert now(after(sheet, (actions.damage, 2), (actions.reverse, oldest + 1))) == ("fine", 24)
    with pytest.raises(Refusal, match="more than 50 actions old"):
        act(actions.reverse, sheet, oldest - 1)
