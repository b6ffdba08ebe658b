import os
from collections import Counter

import pytest

from bot.fair_dice import fair_die


@pytest.mark.parametrize("sides", [1, 6, 20])
def test_each_face_comes_up_about_as_often(sides):
    faces = Counter(fair_die(sides) for _ in range(2_000 * sides))
    assert sorted(faces) == list(range(1, sides + 1))
    # Nine standard deviations.
    assert all(1_600 < times < 2_400 for times in faces.values())


@pytest.mark.parametrize("third", [2**62, 2**70])
def test_the_low_faces_of_a_huge_die_are_not_favoured(third):
    # A plain remainder would put half, or all, in the lowest third.
    assert 1_700 < sum(fair_die(3 * third) <= third for _ in range(6_000)) < 2_300


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows does not fork.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_forked_process_rolls_dice_of_its_own():
    def rolls():
        return bytes(fair_die(100) for _ in range(3))

    def shared():
        reading, writing = os.pipe()
        if not (child := os.fork()):
            os.write(writing, rolls())
            os._exit(0)
        os.close(writing)
        os.waitpid(child, 0)
        with os.fdopen(reading, "rb") as theirs:
            return theirs.read() == rolls()

    assert sum(shared() for _ in range(4)) <= 1
