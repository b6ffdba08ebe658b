import pytest

from dice.character.abilities import TABLES, read_abilities
from dice.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Body,Mind,Soul", "Body,Mind,Soul"),
        (" Body ; Mind,  Soul, ", "Body,Mind,Soul"),
        ("Body Mind\N{NO-BREAK SPACE}Soul", "Body,Mind,Soul"),
        ("Body Mind and Soul", "Body,Mind,Soul"),
        ("Body, Mind, and Soul", "Body,Mind,Soul"),
        ("Body, Mind AND Soul", "Body,Mind,Soul"),
        ("Body&Mind ＆ Soul", "Body,Mind,Soul"),
        ("Hand and Cut-and-Run", "Hand,Cut-and-Run"),
        ("P.S., Str.", "PS,Str"),
        ("Constitution,Hard-Luck,Santé,力,बुद्धि", "Constitution,Hard-Luck,Santé,力,बुद्धि"),
        ("3", "Stat1,Stat2,Stat3"),
    ],
)
def test_lists_are_read_as_people_type_them(typed, clean):
    assert read_abilities(typed) == read_abilities(clean) == clean


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not 0"),
        ("Body", "not 1"),
        ("a b c d e f g h i j k l m", "2 to 12 abilities, not 13"),
        ("13", "not 13"),
        ("Str,STR", "twice"),
        ("Santé,sante", "twice"),
        ("Hard-Luck,Hard.luck", "twice"),
        ("Street Smarts,Body", "one ability or several"),
        ("Body, Street Smarts and Soul", "“Street Smarts” one ability or several"),
        ("Body and", "not 1"),
        ("Body,Constitutions", "12 letters at most"),
        ("Body,力力力力力力力", "too long"),
        *(
            (f"Body,{name}", "cannot name")
            for name in ("@everyone", "**x**", "a`", "=A1", "7", "...")
        ),
    ],
)
def test_bad_lists_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_abilities(typed)


@pytest.mark.parametrize(
    ("table", "from_one"),
    [
        ("bx", [-3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, None]),
        ("5e", [-5, -4, -4, -3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5]),
        ("world-of-dungeons", [0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, None]),
        ("epees", [None, -2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, None]),
    ],
)
def test_modifier_tables(table, from_one):
    assert [TABLES[table].at(score + 1) for score in range(len(from_one))] == from_one
