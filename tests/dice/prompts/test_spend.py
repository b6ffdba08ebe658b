import pytest

from dice.errors import Refusal
from dice.prompts import Spend
from dice.prompts.base import CONFIRM, Answered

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
