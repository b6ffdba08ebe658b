import random

import pytest

from dice.formatting import Markup
from dice.notation import parse, render
from dice.source import ScriptedDice

TAGS = Markup(lambda text: text.replace("*", "\\*"), "<b>{}</b>".format, "<s>{}</s>".format)


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("2D", "2 dice of 6 sides"),
        ("(20)", "20, with no dice"),
        ("d66", "1 pair of d6 read as tens and ones"),
        ("1d6+2*3", "1 die of 6 sides, plus (2 times 3)"),
        ("(1d6+2)*3", "1 die of 6 sides, plus 2, all times 3"),
        ("4dF/2", "4 Fudge dice, divided by 2 rounded down"),
        ("4d6ro1k3", "4 dice of 6 sides (reroll 1 once, then keep the highest 3)"),
        ("1d6!>=4", "1 die of 6 sides (explode on 4 or more)"),
        ("1d6! >4", "1 die of 6 sides (explode on 6); succeeds on a total of more than 4"),
        ("3 2d6", "3 separate rolls, each 2 dice of 6 sides"),
    ],
)
def test_readings(typed, reading):
    assert parse(typed).reading == reading


@pytest.mark.parametrize(
    ("typed", "dice", "line"),
    [
        ("d20+5 adv dc 15", [4, 17], "<b>22</b> success by 7 · (<s>4</s> 17) + 5"),
        ("1d6rr1-9 0+", [1, 1, 5], "<b>−4</b> failure by 4 · (<s>1</s> <s>1</s> 5) − 9"),
        ("2d6!", [6, 2, 3], "<b>11</b> = (6 2 +3)"),
        ("2d6!!kl1", [6, 2, 3], "<b>2</b> = (<s>6+3</s> 2)"),
        ("2d6mi2", [1, 5], "<b>7</b> = (1→2 5)"),
        ("3d10cs>6f1", [7, 1, 5], "<b>0</b> = (7✓ 1✗ 5)"),
        ("3dF", [1, 2, 3], "<b>0</b> = (− 0 +)"),
        ("(d66+1)*2", [3, 5], "<b>72</b> = ((35) + 1) × 2"),
    ],
)
def test_every_die_is_shown(typed, dice, line):
    assert render(parse(typed).roll(ScriptedDice(dice)), TAGS, 2000).split("\n")[1] == line


def test_all_that_a_user_wrote_goes_through_the_markup():
    expression = parse("2#d6*{a_b}", lambda name, mod: 2).labelled("*hit*")
    escaping = Markup(lambda text: text.replace("*", "\\*").replace("_", "\\_"), str, str)
    assert render(expression.roll(ScriptedDice([1, 2])), escaping).split("\n") == [
        "\\*hit\\*: 2#1d6\\*{a\\_b}",
        "2 = (1) × 2",
        "4 = (2) × 2",
        "a\\_b 2",
    ]


@pytest.mark.parametrize("limit", [600, 1000, 2000, 4000])
@pytest.mark.parametrize(
    "typed", ["1000d6", "20#1000d6!!kh500 9+", "20#" + "+".join(["4d6k3"] * 60)], ids=range(3)
)
def test_a_long_result_keeps_its_totals(typed, limit):
    rng = random.Random(1)
    result = parse(typed).labelled("🔥*" * 400).roll(lambda sides: rng.randint(1, sides))
    text = render(result, TAGS, limit)
    assert len(text.encode("utf-16-le")) // 2 <= limit
    assert [part.split("</b>")[0] for part in text.split("<b>")[1:]] == [*map(str, result.totals)]
    assert text.count("<s>") == text.count("</s>")


def test_a_shortened_pool_says_how_many_dice_are_left_out():
    text = render(parse("1000d6").roll(lambda sides: 4), TAGS, 500)
    assert text.split("\n")[1] == f"<b>4000</b> = ({'4 ' * 100}… 900 more)"


def test_totals_outlast_any_limit():
    assert render(parse("2#1d6").roll(ScriptedDice([3, 5])), limit=1) == "3, 5"
