from dataclasses import replace

import pytest

from dice.creation.prompts import Spend
from dice.creation.prompts.base import CONFIRM, Answered
from dice.errors import Refusal

SPEND = Spend(
    key="k", question="?", slots=("A", "B"), costs={8: 0, 9: 1, 10: 3}, budget=4, advised=(10, 9)
)


def test_only_what_can_be_paid_for_is_offered():
    assert [key.move for key in SPEND.keypad(("10",)).keys if key.enabled] == ["9", "8"]
    assert not SPEND.accepts((10, 10))


def test_points_left_over_are_pointed_out_but_allowed():
    assert "3 points unspent" in SPEND.keypad(("9", "8")).hint
    assert SPEND.press(("9", "8"), CONFIRM) == Answered((9, 8))


@pytest.mark.parametrize(
    ("typed", "cause"), [("10 10", "cost 6 points"), ("7 8", "8 to 10"), ("9", "Give 2 scores")]
)
def test_typed_mistakes_name_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        SPEND.read(lambda how: typed)


def offered(prompt, *moves):
    return [key.label for key in prompt.keypad(moves).keys if key.enabled]


def test_enough_is_held_back_for_the_later_slots_and_refunds_count_in_advance():
    assert offered(replace(SPEND, costs={3: 3, 4: 4, 5: 5}, budget=7)) == ["4", "3"]
    refunding = replace(SPEND, costs={7: -2, 8: 0, 9: 3}, budget=1)
    assert offered(refunding) == ["9 (3)", "8 (0)", "7 (-2)"]
    assert offered(refunding, "9") == ["7 (-2)"]


def test_a_wide_range_takes_the_tens_first():
    wide = replace(SPEND, costs={score: score for score in range(15, 91)}, budget=58)
    assert offered(wide) == ["40–49", "30–39", "20–29", "15–19"]
    assert offered(wide, "t4") == ["43", "42", "41", "40"]
    assert wide.press(("t4", "41", "t1", "17"), CONFIRM) == Answered((41, 17))


def test_raising_charges_the_difference_and_skips_what_cannot_rise():
    raising = replace(SPEND, slots=("A", "B", "C", "D"), starts=(12, 9, 3, 8), budget=2)
    assert offered(raising) == ["10 (2)", "9 (0)"]
    assert raising.press(("10",), CONFIRM) == Answered((12, 10, 3, 8))
