"""What is typed in play, and taking it back."""

from dataclasses import replace

import pytest

from dice.errors import Refusal
from dice.rulesets.rifts import actions
from dice.rulesets.rifts.validation import GAINS_STORED
from tests.dice.rulesets.playing import act, derived, entered, stored
from tests.dice.rulesets.test_rifts import evolved


def test_picks_are_numbered_and_brackets_hold_their_commas():
    typed = "Bio-Regenerate (self, only), Healing Touch and Deaden Pain; Ward [a; (b, c)]"
    assert act(actions.powers, evolved("normal", gift=10), typed).words == (
        "Recorded 3 of 3 powers: 1. Bio-Regenerate (self, only); "
        "2. Healing Touch and Deaden Pain; 3. Ward [a; (b, c)]."
    )


@pytest.mark.parametrize(
    ("amount", "pool", "gives"),
    [
        ("10", None, "10 SDC"),
        ("10 S.D.C.", None, "10 SDC"),
        ("+10 to S.D.C.", "sdc", "10 SDC"),
        ("10hp", None, "10 HP"),
        ("10 Hit Points", "hp", "10 HP"),
    ],
)
def test_the_pool_may_follow_the_amount(amount, pool, gives):
    assert f"gives {gives}" in act(actions.bonus, evolved("normal"), "training", pool, amount).words


@pytest.mark.parametrize(
    ("amount", "pool", "cause"),
    [
        ("10 S.D.C.", "hp", "says SDC and pool says HP"),
        ("10 M.D.C.", None, "given in SDC or HP"),
        ("10 SDC per level", None, "one number or roll"),
        ("10 SDC and 5 HP", None, "one number or roll"),
        ("10 P.P.E.", None, "one number or roll"),
        ("SDC", None, "one number or roll"),
    ],
)
def test_other_words_after_the_amount_are_refused(amount, pool, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        act(actions.bonus, evolved("normal"), "training", pool, amount)
    assert "label" not in str(refused.value)


@pytest.mark.parametrize(("tier", "dice"), [("high", 1), ("moderate", 1), ("minor", 3)])
def test_gains_are_reversed_latest_first(tier, dice):
    sheets = [evolved(tier, options={"level": "2"})]
    for action, arguments, faces in (
        (actions.bonus, ("training", "sdc", "1d4x1000"), [3]),
        (actions.level_up, (), [4] * dice),
        (actions.bonus, ("juicer", "hp", "1d4-1"), [1]),
        (actions.level_up, (), [2] * dice),
        (actions.bonus, ("mom", "sdc", "25"), []),
    ):
        sheets.append(act(action, sheets[-1], *arguments, faces=faces).sheet)
    sheet = sheets.pop()
    for earlier in reversed(sheets):
        sheet = act(actions.reverse, sheet).sheet
        assert derived(sheet) == derived(earlier)
    with pytest.raises(Refusal, match="no bonus or level-up left"):
        act(actions.reverse, sheet)


def test_an_entered_characters_level_is_reversed():
    change = act(actions.reverse, act(actions.level_up, entered("rifts", "10 " * 8)).sheet)
    assert "back to level 1. Trust/Intimidate 40%" in change.words
    assert derived(change.sheet)["hp"] is None


def test_only_the_latest_gains_are_kept():
    sheet = evolved("normal")
    for _ in range(GAINS_STORED + 3):
        sheet = act(actions.bonus, sheet, "training", "hp", "1").sheet
    for _ in range(GAINS_STORED):
        sheet = act(actions.reverse, sheet).sheet
    assert sheet.facts["bonuses"] == {"hp": 3}
    with pytest.raises(Refusal, match=f"latest {GAINS_STORED}"):
        act(actions.reverse, sheet)


@pytest.mark.parametrize(
    "gains",
    [
        None,
        [5],
        [{"to": "level", "amount": 1}],
        [{"to": "level", "amount": 0}],
        [{"to": "hp", "amount": 3}] * 2,
        [{"to": "hp", "amount": -1}],
        [{"to": "mdc", "amount": 0}],
        [{"to": "hp", "amount": 0}] * (GAINS_STORED + 1),
    ],
)
def test_gains_that_the_sheet_does_not_hold_are_refused(gains):
    sheet = act(actions.bonus, evolved("normal"), "training", "hp", "5").sheet
    with pytest.raises(Refusal, match="latest bonuses and levels"):
        stored(replace(sheet, facts={**sheet.facts, "gains": gains}))
