import pytest

from dice.creation.log import Choice, Mark, Throw, dice_in
from dice.describing import variants_as_typed
from dice.errors import Refusal
from dice.replay import advance, play_out
from dice.rulesets import RULESETS
from dice.rulesets.matrix.method import may_reroll, second_column
from dice.source import ScriptedDice
from tests.dice.rulesets.playing import at_random, derived, edited, entered, make, rule_of, text_of

MATRIX = RULESETS["matrix"]


@pytest.mark.parametrize(
    "digits",
    [
        "16",
        "156",
        "1256",
        "12456",
        "123456",
        "1234456",
        "12334456",
        "123344556",
        "1223344556",
        "12233445566",
        "112233445566",
    ],
)
def test_second_column(digits):
    assert second_column(len(digits)) == tuple(map(int, digits))


@pytest.mark.parametrize(
    ("kept", "offered"),
    [([1, 1, 6], True), ([4, 4, 4], True), ([1, 2, 5], False), ([5, 5, 6], False)],
)
def test_when_the_reroll_is_offered(kept, offered):
    assert may_reroll(kept) is offered


def test_the_reroll_looks_only_at_the_kept_dice():
    options = {"abilities": "A,B", "trim": "1", "reroll": "true"}
    assert (
        advance(rule_of("matrix", None, options), ScriptedDice([6, 4, 3, 2])).prompt.key == "reroll"
    )
    assert (
        advance(rule_of("matrix", None, options), ScriptedDice([1, 1, 5, 6])).prompt.key
        == "columns"
    )


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"trim": "2", "reroll": "true", "third": "median"},
        {"abilities": "11", "trim": "1"},
        {"range": "2-12"},
        {"range": "2-12", "third": "two-sets", "abilities": "5"},
    ],
    ids=str,
)
def test_rows_add_up_and_the_third_column_is_rolled_last(options):
    for made in at_random("matrix", None, options):
        *first, second, third = columns = made.sheet.facts["columns"]
        placed = next(at for at, e in enumerate(made.log) if e.request.startswith("columns"))
        early, late = (
            [e.total for e in part if isinstance(e, Throw) and e.mark is Mark.NONE]
            for part in (made.log[:placed], made.log[placed:])
        )
        assert isinstance(made.log[placed], Choice)
        assert sorted(first[0] if first else []) == sorted(early)
        assert tuple(sorted(second)) == second_column(len(second))
        assert third == late
        assert list(made.sheet.scores.values()) == [sum(row) for row in zip(*columns, strict=True)]


def test_the_grid_fills_in_with_the_third_column_blank():
    waiting = advance(rule_of("matrix", None, {"abilities": "A,B,C"}), ScriptedDice([2, 6, 4]))
    assert len(list(dice_in(waiting.log))) == 3
    rows = [line.split() for line in waiting.prompt.keypad(("rank", "r1")).preview.splitlines()]
    assert rows[1:] == [["A", *"····"], ["B", "6", "6", "·", "12"], ["C", *"····"]]


def test_the_advice_is_what_the_policy_says():
    rule = rule_of("matrix", None, {"abilities": "A,B,C", "reroll": "true"})
    sheet = play_out(rule, ScriptedDice([1, 1, 6, 2, 6, 4, 1, 1, 1])).sheet
    assert sheet.facts["columns"] == [[6, 4, 2], [6, 5, 1], [1, 1, 1]]
    rule = rule_of("matrix", None, {"abilities": "A,B", "range": "2-12", "third": "two-sets"})
    assert play_out(rule, ScriptedDice([6, 1, 4, 4])).sheet.scores == {"A": 10, "B": 5}


def test_the_sheet_reads_right_rolled_edited_and_entered():
    options = {"abilities": "A,B", "modifiers": "bx"}
    sheet = make("matrix", [3, 5, 2, 4], ["5 3", "6;1"], options=options).sheet
    assert "A 5 6 2 13 +1\nB 3 1 4 8 -1" in text_of(sheet)
    sheet = edited(sheet, "A", 19)
    assert derived(sheet) == {"modifiers": {"A": None, "B": -1}}
    assert "A is now 19; its row adds up to 13." in text_of(sheet)
    assert "see the book: A" in text_of(sheet)
    assert MATRIX.play.modifier(sheet, "B") == -1
    assert MATRIX.layout(entered("matrix", "9 18", options=options)).grid == (
        ("", "Score", "Mod"),
        ("A", "9", "0"),
        ("B", "18", "+3"),
    )


def test_the_third_column_follows_the_range():
    rules = MATRIX.rules(None, {"range": "2–12"})
    assert rules.options["third"] == "median"
    assert variants_as_typed(MATRIX, rules) == ["range=2-12"]
    assert variants_as_typed(MATRIX, MATRIX.rules(None, {"third": "median"})) == ["third=median"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"range": "2-12", "trim": "1"}, "trim works on column 1"),
        ({"range": "2-12", "reroll": "yes"}, "reroll works on column 1"),
        ({"range": "2-12", "third": "die"}, "median or two-sets"),
        ({"third": "two-sets"}, "belongs to the 2-12 range"),
        ({"range": "2-12", "modifiers": "bx"}, "are for scores of 3-18"),
        ({"range": "2-12", "modifiers": "5e"}, "are for scores of 3-18"),
        ({"modifiers": "epees"}, "are for scores of 2-12"),
        ({"modifiers": "world-of-dungeons"}, "are for scores of 2-12"),
        ({"trim": "4"}, "from 0 to 3"),
        ({"abilities": "Str,str"}, "twice"),
    ],
)
def test_clashes_are_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        MATRIX.rules(None, options)
