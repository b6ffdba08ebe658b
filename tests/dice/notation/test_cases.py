import json
from pathlib import Path

import pytest

from dice.errors import Refusal
from dice.notation import parse
from dice.source import ScriptedDice

CASES = json.loads((Path(__file__).parents[2] / "cases" / "notation.json").read_text("utf-8"))


@pytest.mark.parametrize("case", [c for c in CASES if "totals" in c], ids=lambda c: c["roll"])
def test_rolls(case):
    source = ScriptedDice(case["dice"])
    result = parse(case["roll"]).roll(source)
    source.check_all_used()
    assert list(result.totals) == case["totals"]
    assert result.success == (tuple(case["success"]) if "success" in case else None)
    assert [die.face for die in result.dice] == case["dice"]


@pytest.mark.parametrize("case", [c for c in CASES if "refused" in c], ids=lambda c: c["roll"])
def test_refusals_point_at_a_place(case):
    with pytest.raises(Refusal) as refused:
        parse(case["roll"])
    shown, caret = refused.value.excerpt.split("\n")
    assert shown == case["roll"]
    assert caret.strip() == "^"
