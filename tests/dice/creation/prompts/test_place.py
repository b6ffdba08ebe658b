from random import Random

import pytest

from dice.creation.prompts import Alternative, Column, Place
from dice.creation.prompts.base import CONFIRM, RESET, UNDO, Answered
from dice.errors import Refusal

SLOTS = tuple("ABCDEF")


def place(*pools, **more):
    columns = tuple(Column(f"Column {at}", tuple(pool)) for at, pool in enumerate(pools, 1))
    return Place(key="k", question="?", slots=SLOTS, columns=columns, **more)


def press(prompt, *moves):
    made = ()
    for move in moves:
        made = prompt.press(made, move)
    return made


@pytest.mark.parametrize("per_slot", [1, 2])
def test_five_taps_and_a_confirm_save_what_was_tapped_and_shown(per_slot):
    for seed in range(300):
        chance = Random(seed)
        prompt = place([chance.randint(1, 6) for _ in range(6 * per_slot)], per_slot=per_slot)
        moves, tapped = (), []
        while (pad := prompt.keypad(moves)).answer is None:
            key = chance.choice([key for key in pad.keys if key.enabled])
            moves = prompt.press(moves, key.move)
            tapped.append(sum(map(int, key.label.split("+"))))
        assert len(moves) <= 5
        assert prompt.press(moves, CONFIRM) == Answered(pad.answer)
        assert prompt.accepts(pad.answer)
        (saved,) = prompt.values(pad.answer)
        assert list(saved[: len(tapped)]) == tapped
        assert [int(line.split()[1]) for line in pad.preview.splitlines()] == list(saved)


def test_ranking_once_fills_both_columns_and_a_swap_adjusts_one():
    prompt = place([4, 4, 3, 2, 2, 1], range(1, 7))
    moves = press(prompt, "rank", "r2", "r3", "r0", "r5", "r4")
    assert prompt.values(prompt.keypad(moves).answer) == ((3, 1, 4, 4, 2, 2), (4, 1, 6, 5, 2, 3))
    swapped = prompt.keypad(prompt.press(moves, "s0.1.4")).answer
    assert prompt.values(swapped) == ((3, 2, 4, 4, 1, 2), (4, 1, 6, 5, 2, 3))


def test_undo_and_reset():
    prompt = place(range(1, 7))
    assert press(prompt, "0", "1", UNDO) == ("0",)
    assert press(prompt, "0", "1", RESET) == press(prompt, UNDO) == ()


@pytest.mark.parametrize(
    "moves", [("0", "0"), (CONFIRM,), ("9",), ("rank",), ("out",), (*"01234", "s0.1.2")]
)
def test_a_key_that_is_not_offered_is_refused(moves):
    with pytest.raises(Refusal, match="no longer open"):
        press(place(range(1, 7)), *moves)


def test_the_way_out_is_open_by_key_and_by_word():
    prompt = place(range(1, 7), way_out=Alternative("back", "Go back"))
    assert press(prompt, "0", "out") == Answered(())
    assert prompt.read(lambda how: " Back") == ()
    assert not place(range(1, 7)).accepts(())


def test_typed_pairs_may_be_spaced():
    prompt = place([*range(1, 7)] * 2, per_slot=2)
    answer = prompt.read(lambda how: "6 + 6; 5+4, 1 +1 5+2 3+3 4+2")
    assert prompt.values(answer) == ((12, 9, 2, 7, 6, 6),)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 2 3 4 5", "Give 6 values"),
        ("1 1 3 4 5 6", "used too often"),
        ("9 2 3 4 5 6", "not in the pool"),
        ("x 2 3 4 5 6", "whole number"),
    ],
)
def test_typed_mistakes_name_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        place(range(1, 7)).read(lambda how: typed)
