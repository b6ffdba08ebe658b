import pytest

from dice.creation.log import Die, Mark
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.notation import outline, parse, parse_formula
from dice.notation.expression import bind
from dice.source import ScriptedDice

MARKS = {"": Mark.NONE, "d": Mark.DROPPED, "r": Mark.REJECTED, "b": Mark.BONUS}


@pytest.mark.parametrize(
    ("typed", "marked", "total"),
    [
        ("4d6k3", "2d 5 2 6", 13),
        ("4d6dh1", "6d 5 2 6", 13),
        ("5d6km1", "3d 3d 3d 3d 3", 3),
        ("2d6!+1d4", "6 6 6b 1b 2b 4", 25),
        ("2d6!kh2", "6 3d 5b", 11),
        ("2d6kh1 then !", "6 3d 5b", 11),
        ("2d6!!kh1", "6 5d 2b", 8),
        ("2d6!!kl1", "6d 5 2d", 5),
        ("1d6!o", "6 6b", 12),
        ("2d6rr1", "1r 1r 1r 4 3", 7),
        ("2d6ro1!", "1r 2 6 1b", 9),
        ("2d6!ro1", "6 2 1r 6", 14),
        ("3d6mi3ma4", "1 4 6", 11),
        ("3d6mi3dl1", "2d 1 6", 9),
        ("4d10cs>=7f1", "1 1 7 5", -1),
        ("2d10!cs>=8", "10 3 8b", 2),
        ("2d66kh1", "3d 5d 4 1", 41),
        ("3dFro=-1", "1r 2 3 3", 2),
        ("-1d6/2", "5", -3),
        ("20-1d6-1d4*2", "5 3", 9),
        ("1d20/(1d4)*2", "11 3", 6),
    ],
)
def test_dice_marks_and_total(typed, marked, total):
    dice = [(int(word.rstrip("drb")), MARKS[word.lstrip("0123456789")]) for word in marked.split()]
    source = ScriptedDice(face for face, _ in dice)
    result = parse(typed).roll(source)
    source.check_all_used()
    assert [(die.face, die.mark) for die in result.dice] == dice
    assert result.totals == (total,)


def test_each_repeat_meets_the_target_or_not():
    assert parse("3#1d6<3").roll(ScriptedDice([2, 3, 4])).success == (True, False, False)


def sheet(name, mod):
    if name.lower() != "dex":
        raise Refusal(f"There is no {name}.")
    return -1 if mod else 5


def test_references_take_their_values_from_the_character():
    expression = parse("2d6+{ dex.MOD } >= {Dex}*2", sheet)
    assert expression.text == "2d6+{dex.mod} >= {Dex}*2"
    assert expression.reading == (
        "2 dice of 6 sides, plus dex modifier (-1); succeeds on a total of Dex (5) times 2 or more"
    )
    result = expression.roll(ScriptedDice([5, 6]))
    assert (result.totals, result.success) == ((10,), (True,))


def test_one_characters_value_is_never_used_for_another():
    totals = [parse("d1+{Dex}", lambda *_, n=n: n).roll(lambda _: 1).totals for n in (3, 9)]
    assert totals == [(4,), (10,)]


@pytest.mark.parametrize(
    ("typed", "scores", "cause"),
    [
        ("2d6+{Dex}", None, "needs a character"),
        ("2d6+{Luck}", sheet, "no Luck"),
        ("2d6/({Dex.mod}+1)", sheet, "divides by zero"),
    ],
)
def test_references_that_cannot_be_used(typed, scores, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed, scores)


def test_an_outline_needs_no_character():
    check = outline("2d6+{Dex.mod}+{Dex.mod}/{P.S.} 8+ pilot")
    assert [(it.name, it.mod) for it in check.references] == [("Dex", True), ("P.S.", False)]
    assert check.label == "pilot"
    assert "plus Dex modifier, plus" in check.reading
    assert bind(check, lambda name, mod: 2).roll(ScriptedDice([3, 3])).totals == (9,)


@pytest.mark.parametrize(
    ("typed", "least", "greatest"),
    [
        ("7", 7, 7),
        ("2D6 + 3", 5, 15),
        ("4d6rr1k3", 6, 18),
        ("1d6x10-1d4", 6, 59),
        ("d66", 11, 66),
        ("4dF", -4, 4),
        ("3d6mi2", 6, 18),
        ("5d10cs>7f1", -5, 5),
        ("3d6!", 3, None),
        ("10-1d6!", None, 9),
        ("4d6!k3", 3, 18),
        ("1d6!o", 1, 12),
    ],
)
def test_a_formulas_range(typed, least, greatest):
    formula = parse_formula(typed)
    assert (formula.least, formula.greatest) == (least, greatest)


@pytest.mark.parametrize("typed", ["2#1d6", "2d6 8+", "2d6 strength", "1d6+{Dex}"])
def test_a_formula_is_only_dice(typed):
    with pytest.raises(Refusal, match="A formula cannot have"):
        parse_formula(typed)


def test_a_formula_is_rolled_and_replayed_at_the_table():
    tray = DiceTray(ScriptedDice([3, 1]))
    throw = tray.roll(parse_formula("2D6 drop lowest + 1"), "Str")
    assert (throw.dice, throw.total) == ((Die(6, 3), Die(6, 1, Mark.DROPPED)), 4)
    assert DiceTray(ScriptedDice([]), tray.log).roll(parse_formula("2d6d1+1"), "Str") == throw
