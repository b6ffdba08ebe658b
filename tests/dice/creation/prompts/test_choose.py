import pytest

from dice.creation.prompts import Alternative, Choose, Pick
from dice.creation.prompts.base import CONFIRM, Answered
from dice.errors import Refusal

OPTIONS = tuple(Alternative(name, name) for name in ("PS", "PP", "PE"))
CHOOSE = Choose(key="k", question="?", options=OPTIONS, advised="PP")
PICK = Pick(key="k", question="?", options=OPTIONS, count=2, advised=("PE", "PS"))


def test_one_option_by_key_word_or_advice():
    assert CHOOSE.press((), "2") == Answered((2,))
    assert CHOOSE.read(lambda how: "p.e.") == (2,)
    assert CHOOSE.advice() == (1,)
    assert not any(map(CHOOSE.accepts, [(), (3,), (-1,), (0, 1)]))


def test_many_options_are_paged_and_turning_pages_never_blocks_the_answer():
    many = Choose(key="k", question="?", options=tuple(Alternative(str(n), "") for n in range(25)))
    turned = many.press((), "more")
    pages = [[key.answer[0] for key in many.keypad(moves).keys] for moves in ((), turned)]
    assert pages == [list(range(15)), list(range(15, 25))]
    assert many.press(turned, "24") == Answered((24,))
    assert many.press(turned * 200, "0") == Answered((0,))


def test_picks_toggle_and_are_confirmed_in_the_order_offered():
    assert PICK.press(("2", "1", "1", "0"), CONFIRM) == Answered((0, 2))
    assert PICK.read(lambda how: "pe; P.S.") == PICK.advice() == (0, 2)


@pytest.mark.parametrize(("moves", "move"), [(("0",), CONFIRM), (("0", "1"), "2")])
def test_too_few_or_too_many_picks_cannot_be_keyed(moves, move):
    with pytest.raises(Refusal, match="no longer open"):
        PICK.press(moves, move)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("PS", "2 different"), ("PS,ps", "2 different"), ("PS PP PE", "2 different"), ("PS,X", "“X”")],
)
def test_typed_mistakes_name_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        PICK.read(lambda how: typed)
