import io
from fractions import Fraction

import pytest
from matplotlib.colors import to_rgb
from PIL import Image

from bot.odds import chart
from bot.odds.distributions import study
from bot.odds.figures import ALT_LIMIT, figure, percent, report_on
from bot.odds.questions import read_question
from dice.formatting import PHONE_COLUMNS
from dice.rulesets import RULESETS

LONG_NAMES = ",".join("Constitutio" + letter for letter in "abcdefghijkl")
AWKWARD = [
    {"roll": "(5)"},
    {"roll": "4dF-9", "target": "=-9"},
    {"roll": "1d6", "target": "1000000"},
    {"roll": "1d6*1000000000", "versus": "1d20<5"},
    {"roll": "+".join(["1d4"] * 90), "versus": "3d6! >=30"},
    {"ruleset": "matrix", "options": {"abilities": "力,知恵"}, "versus": "exp", "target": "<60"},
    {"ruleset": "matrix", "options": {"abilities": LONG_NAMES, "reroll": "true"}},
    {"ruleset": "traveller", "every": True, "target": "45"},
]


def report(**asked):
    return report_on(study(read_question(**asked)), data=True)


def test_the_figures_of_a_roll():
    found = report(roll="2d4 6+")
    assert found.figures == (
        "Total\n"
        "Mean        5.00\n"
        "SD          1.58\n"
        "Least          2\n"
        "Median         5\n"
        "Greatest       8\n"
        "6 or more  37.5%\n"
        "\n"
        "At least  Chance\n"
        "3          93.8%\n"
        "4          81.3%\n"
        "5          62.5%\n"
        "6          37.5%\n"
        "7          18.8%\n"
        "8           6.3%"
    )
    assert "mean 5.0, most rolls from 3 to 7, 6 or more 37.5%" in found.alt


def test_each_branch_is_shown_and_the_first_is_the_data():
    found = report(ruleset="traveller", method="safe-range")
    assert found.key == ("A: always rerolls", "B: never rerolls")
    assert ("Mean", "44.77", "42.00") in found.tables[0]
    assert [(data["policy"], data["total"]["min"]) for data in found.data] == [
        ("always rerolls", 39)
    ]


def test_a_comparison_names_its_policies_and_keeps_each_target():
    found = report(ruleset="traveller", method="safe-range", versus="straight")
    assert found.key == ("A: Traveller · Safe Range (always rerolls)", "B: Traveller · Straight")
    targets = [data["target"]["chance"] for data in report(roll="d4>3", versus="d10<3").data]
    assert targets == [0.25, 0.2]


def test_repeats_labels_and_cut_offs_are_told():
    notes = " ".join(report(roll="3#1d6! fire").notes)
    assert all(words in notes for words in ("one of the 3", "“fire”", "cut off after 12"))


def test_the_table_of_all_methods_tells_a_cut_off():
    found = report(ruleset="classic", every=True, options={"roll": "3d6!"})
    assert found.notes[-1].startswith("Custom: Exploding d6s are cut off")


def test_a_method_without_dice_is_named_under_the_table():
    found = report(ruleset="classic", every=True)
    assert len(found.data) == 4
    assert "Point buy rolls no dice" in found.notes[0]


def test_methods_that_cannot_take_an_option_are_named_under_the_table():
    found = report(ruleset="classic", every=True, options={"abilities": "4"})
    assert len(found.data) == 3
    assert any("Standard array is left out" in note for note in found.notes)


OVERVIEWS = [{"ruleset": one.id, "every": True} for one in RULESETS.values() if one.methods[0].odds]


@pytest.mark.parametrize("asked", AWKWARD + OVERVIEWS)
def test_reports_fit_a_phone(asked):
    found = report(**asked)
    assert max(map(len, found.figures.splitlines())) <= PHONE_COLUMNS
    assert len(found.alt) <= ALT_LIMIT


def test_rounding_never_claims_a_certainty():
    tiny = Fraction(1, 10**400)
    shown = [percent(Fraction(chance)) for chance in (0, tiny, 0.5, 1 - tiny, 1)]
    assert shown == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
    assert [figure(33.25, 1), figure(Fraction(-1, 1000))] == ["33.3", "0.00"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("asked", AWKWARD)
def test_charts_are_opaque_and_show_each_series(asked):
    studied = study(read_question(**asked))
    picture = Image.open(io.BytesIO(chart.draw(studied))).convert("RGBA")
    colours = {colour for _, colour in picture.getcolors(2**24)}
    assert {alpha for *_, alpha in colours} == {255}

    def shows(colour):
        return (*(round(part * 255) for part in to_rgb(colour)), 255) in colours

    assert shows(chart.BLUE)
    assert shows(chart.ORANGE) == (len(studied.series) == 2)
