import pytest

from dice.errors import Refusal
from dice.notation import parse
from dice.source import ScriptedDice


@pytest.mark.parametrize(
    ("roll", "face", "step"),
    [("d10", "0", "Type 10 for it"), ("d%", "00", "Type 100 for it"), ("d6", "0", "Correct it")],
)
def test_a_top_face_printed_as_zero(roll, face, step):
    with pytest.raises(Refusal, match=step):
        parse(roll).roll(ScriptedDice.read(face))
