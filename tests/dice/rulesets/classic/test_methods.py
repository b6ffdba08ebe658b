from collections import Counter

import pytest

from dice.creation.log import Mark, Throw
from dice.creation.transcript import transcript
from dice.describing import variants_as_typed
from dice.errors import Refusal
from dice.replay import advance, play_out
from dice.rulesets import RULESETS
from dice.rulesets.classic.plan import COSTS
from dice.source import ScriptedDice
from tests.dice.rulesets.playing import at_random, derived, make, rule_of

CLASSIC = RULESETS["classic"]


def throws(log, mark=Mark.NONE):
    return [entry for entry in log if isinstance(entry, Throw) and entry.mark is mark]


def scores_of(made):
    return list(made.sheet.scores.values())


@pytest.mark.parametrize("method", ["4d6-drop-lowest", "custom"])
def test_four_dice_less_the_lowest_are_arranged(method):
    for made in at_random("classic", method):
        faces = [sorted(die.face for die in throw.dice) for throw in throws(made.log)]
        assert Counter(scores_of(made)) == Counter(sum(four[1:]) for four in faces)
        assert {len(four) for four in faces} == {4}


def test_three_dice_in_order_with_modifiers_on_request():
    options = {"abilities": "A B", "modifiers": "5E"}
    sheet = make("classic", [1, 2, 3, 6, 6, 5], method="3d6-in-order", options=options).sheet
    assert (sheet.scores, derived(sheet)) == ({"A": 6, "B": 17}, {"modifiers": {"A": -2, "B": 3}})
    assert derived(make("classic", [1] * 18, method="3d6-in-order").sheet) == {"modifiers": None}


def test_the_standard_array_is_used_whole():
    for made in at_random("classic", "standard-array"):
        assert sorted(scores_of(made)) == [8, 10, 12, 13, 14, 15]


def test_point_buy_stays_within_27_points():
    assert [COSTS[score] for score in range(8, 16)] == [0, 1, 2, 3, 4, 5, 7, 9]
    for made in at_random("classic", "point-buy"):
        assert sum(COSTS[score] for score in scores_of(made)) <= 27
    assert scores_of(make("classic", [], ["15 15 15 8 8 8"], "point-buy")) == [15, 15, 15, 8, 8, 8]
    with pytest.raises(Refusal, match="cost 28 points"):
        make("classic", [], ["15 15 15 9 8 8"], "point-buy")


def test_custom_rejects_exactly_the_sets_that_break_a_rule():
    def sound(scores):
        high, low = sum(s > 14 for s in scores), sum(s < 11 for s in scores)
        return 70 <= sum(scores) <= 80 and high >= 2 and max(scores) > 15 and low >= 1

    options = {"min-total": "70", "max-total": "80", "over": "2:14 1:15", "under": "1:11"}
    for made in at_random("classic", "custom", options):
        lost = [throw.total for throw in throws(made.log, Mark.REJECTED)]
        assert sound(scores_of(made))
        assert not any(sound(lost[at : at + 6]) for at in range(0, len(lost), 6))


def test_custom_shows_rejected_sets_and_offers_the_rest():
    options = {"roll": "1D6", "abilities": "2", "sets": "2", "over": "1:3", "arrange": "no"}
    made = make("classic", [3, 1, 2, 4, 6, 5], ["1"], "custom", options)
    assert made.sheet.scores == {"Stat1": 2, "Stat2": 4}
    assert transcript(made.log) == [
        "Set 1, 1d6: [3] [1]",
        "No score is over 3: rejected.",
        "Set 1, try 2, 1d6: 2 4",
        "Set 2, 1d6: [6] [5]",
        "Chose: Set 1",
    ]
    advised = play_out(rule_of("classic", "custom", options), ScriptedDice([2, 4, 5, 6]))
    assert scores_of(advised) == [5, 6]


def test_a_score_that_no_sheet_holds_is_rolled_again():
    options = {"roll": "1d100!", "abilities": "2", "arrange": "no"}
    assert scores_of(make("classic", [*[100] * 10, 1, 2, 3, 4], [], "custom", options)) == [3, 4]


def test_rules_are_read_as_people_type_them():
    rules = CLASSIC.rules("Custom", {"Roll": "4D6 k3", "over": "2 : 14; 1:16 2:12", "under": " "})
    assert variants_as_typed(CLASSIC, rules) == ["over=1:16,2:14"]


@pytest.mark.parametrize(
    "options",
    [
        {"min-total": "85"},  # 1 set in 18
        {"over": "1:17"},  # 1 in 11
        {"roll": "3d6", "over": "1:17"},  # 1 in 36
        {"roll": "3d6", "min-total": "63", "max-total": "63"},  # 1 in 18
        {"roll": "4d6ro1k3", "under": "1:8"},  # 1 in 12
        {"roll": "2d6+1d4", "over": "1:15"},  # 1 in 24
        {"min-total": "70", "sets": "25"},  # 7 in 10
        {"roll": "2d6", "modifiers": "epees"},
        {"roll": "20d6k3"},
        {"roll": "10"},
    ],
    ids=str,
)
def test_hard_but_workable_rules_are_accepted(options):
    for made in at_random("classic", "custom", options, runs=3):
        assert len(made.log) < 2000


@pytest.mark.parametrize(
    ("method", "options", "cause"),
    [
        ("custom", {"min-total": "109"}, "Hardly any set"),
        ("custom", {"min-total": "95"}, "meet those rules"),
        ("custom", {"max-total": "17"}, "Hardly any set"),
        ("custom", {"over": "1:18"}, "Hardly any set"),
        ("custom", {"under": "1:3"}, "Hardly any set"),
        ("custom", {"roll": "4d6rr1k3", "under": "1:6"}, "Hardly any set"),
        ("custom", {"over": "4:12", "under": "3:12"}, "Hardly any set"),
        ("custom", {"over": "6:14", "max-total": "80"}, "Hardly any set"),
        ("custom", {"roll": "1d6x2", "min-total": "41", "max-total": "41"}, "Hardly any set"),
        ("custom", {"min-total": "85", "sets": "20"}, "ask for fewer sets"),
        ("custom", {"min-total": "80", "max-total": "70"}, "above max-total"),
        ("custom", {"over": "7:10"}, "only 6 abilities"),
        ("custom", {"over": "14:2"}, "not a count of 1 to 12 and a score"),
        ("custom", {"under": "9"}, "2 scores under 10"),
        ("custom", {"roll": "21d6"}, "too many dice"),
        ("custom", {"roll": "1000d6k1"}, "too many dice"),
        ("custom", {"roll": "20d6", "abilities": "12", "sets": "25"}, "too many dice to show"),
        ("custom", {"roll": "1d6x1000"}, "outside -99 to 999"),
        ("custom", {"roll": "1d6" + "+1" * 30}, "40 characters"),
        ("custom", {"roll": "2d6", "modifiers": "bx"}, "for scores of 3-18"),
        ("custom", {"sets": "26"}, "from 1 to 25"),
        (None, {"modifiers": "epees"}, "for scores of 2-12"),
        (None, {"roll": "3d6"}, "belongs to the method custom"),
        ("standard-array", {"abilities": "5"}, "six abilities, not 5"),
        ("point-buy", {"abilities": "7"}, "six abilities, not 7"),
    ],
    ids=str,
)
def test_rules_that_cannot_work_are_refused_when_set(method, options, cause):
    with pytest.raises(Refusal, match=cause):
        CLASSIC.rules(method, options)


@pytest.mark.parametrize(
    ("side", "typed", "clean"),
    [
        ("over", "2 over 14", "2:14"),
        ("over", "At least 2 scores above 14 and 1>16", "1:16,2:14"),
        ("under", "1 under 9, 2 < 11", "1:9,2:11"),
    ],
)
def test_quotas_may_be_given_in_words(side, typed, clean):
    assert CLASSIC.rules("custom", {side: typed}).options[side] == clean


@pytest.mark.parametrize("typed", ["2 under 14", "2 14", "2>=14", "two over 14", "14 over 2"])
def test_a_bad_quota_is_quoted_whole(typed):
    with pytest.raises(Refusal, match=f"“{typed}” is not a count"):
        CLASSIC.rules("custom", {"over": f"1:16, {typed}"})


@pytest.mark.parametrize(
    ("faces", "lines"),
    [
        ([9, 10, 3, 18, 18, 100], ["1:  9 10   3 =  22", "2: 18 18 100 = 136"]),
        (
            [*range(1, 12), *[10] * 11],
            [
                "1:  1  2  3  4  5  6",
                "    7  8  9 10 11    =  66",
                "2: 10 10 10 10 10 10",
                "   10 10 10 10 10    = 110",
            ],
        ),
    ],
)
def test_sets_stand_in_columns_that_fit_a_phone(faces, lines):
    options = {"roll": "1d100", "abilities": str(len(faces) // 2), "sets": "2"}
    waiting = advance(rule_of("classic", "custom", options), ScriptedDice(faces))
    assert waiting.prompt.preview.splitlines() == lines
