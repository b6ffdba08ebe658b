"""Text files in Traveller's universal format."""

import pytest

from dice.errors import Refusal
from tests.bot.exchange.reading.test_table_reader import gist, read, traits
from tests.bot.exchange.samples import brought

CREW = brought("universal-character-format.txt").decode()


@pytest.mark.parametrize(
    "text",
    [CREW, CREW.replace("\t", "   "), CREW.replace("\n\n", "\n"), "The crew\r\n" + CREW],
    ids=range(4),
)
def test_age_career_credits_and_skills_become_traits(text):
    assert gist(text) == [
        ("Kell Arden", "traveller", 7, 8, 9, 10, 6, 11),
        ("Mira Voss", "traveller", 5, 12, 6, 8, 9, 4),
    ]
    assert traits(text) == [
        {"Age": 34, "Career": "Scout (4 terms)", "Credits": 20000, "Pilot": 2, "Survival": 1},
        {"Age": 26, "Career": "Merchant (2 terms)", "Credits": 5000, "Broker": 1},
    ]


def test_other_lines_become_notes_and_an_age_may_be_missing():
    text = CREW + "Cloth armour, a dagger\nK-9 777777-A\nCr 100000\n"
    assert read(text).arrivals[1].notes == "Cloth armour, a dagger"
    assert gist(text)[2][0] == "K-9"
    assert traits(text)[2] == {"Psi": 10, "Credits": 100000}


def test_a_title_is_named_as_not_read_and_a_list_of_numbers_is_no_crew():
    assert read("The crew\n" + CREW).left_out == ["the text above line 2"]
    assert read("\n" + CREW).left_out == []
    with pytest.raises(Refusal, match="No row has a Name heading"):
        read("Nom\tOr\nKell\t123456")


def test_a_mistyped_upp_is_refused_by_its_line():
    with pytest.raises(Refusal, match="Line 5, “Mira Voss”: “5C689” is not a UPP"):
        read(CREW.replace("5C6894", "5C689"))
