"""Conditions, as /set takes them."""

import re

import pytest

from tests.harness.cast import enter
from tests.walk.endings import exported


async def held(member):
    found = re.search("Conditions: (.*)", (await member.slash("character show")).text)
    return found[1] if found else ""


@pytest.fixture
async def ada(table):
    await enter(table.ada, "classic")
    await table.ada.slash("set", changes="HP=9/9, Rage=2/2, +hidden")
    return table.ada


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ("+prone", "hidden, prone"),
        ("＋ Prone.", "hidden, Prone"),
        ("−HIDDEN", ""),
        ("+prone +on fire -hidden", "prone, on fire"),
        ("+prone and +blinded", "hidden, prone, blinded"),
        ("+deaf and blind 2 rounds", "hidden, deaf (2 rounds), blind (2 rounds)"),
        ("+prone, blinded, HP-1", "hidden, prone, blinded"),
        ("+poisoned 3 rounds", "hidden, poisoned (3 rounds)"),
        ("+poisoned for one round", "hidden, poisoned (1 round)"),
        ("+poisoned (3 rds)", "hidden, poisoned (3 rounds)"),
        ("+poisoned 3r", "hidden, poisoned (3 rounds)"),
        ("+poisoned3rounds", "hidden, poisoned (3 rounds)"),
        ("+dazed 1d4+1 rounds", "hidden, dazed (3 rounds)"),
        ("+hidden 2 rounds", "hidden (2 rounds)"),
        ("+exhaustion 1, +exhaustion 2", "hidden, exhaustion 2"),
        ("+exhaustion 1, -exhaustion", "hidden"),
        ("+rage 10 rounds", "hidden, rage (10 rounds)"),
        ("+blessed 1 minute", "hidden, blessed 1 minute"),
        ("Conditions+prone 2 rounds", "hidden, prone (2 rounds)"),
        ("Conditions=", ""),
        ("+3 HP", "hidden"),
    ],
)
async def test_conditions_are_read_as_people_type_them(club, ada, typed, after):
    club.dice.load(2)
    assert not (await ada.slash("set", changes=typed)).private
    assert await held(ada) == after


@pytest.mark.parametrize(
    ("typed", "button", "after"),
    [
        ("+poisoned 3", "For 3 rounds", "hidden, poisoned (3 rounds)"),
        ("+frightened 2", "As it is written", "hidden, frightened 2"),
        ("+slowed 2 turns", "For 2 rounds", "hidden, slowed (2 rounds)"),
        ("+poisoned 3 rouds", "For 3 rounds", "hidden, poisoned (3 rounds)"),
        ("+poisoned (3 ronds)", "For 3 rounds", "hidden, poisoned (3 rounds)"),
        ("+exhaustion 3, -exhaustion 1", "Lower to exhaustion 2", "hidden, exhaustion 2"),
        ("-hiden", "End hidden", ""),
    ],
)
async def test_one_in_doubt_is_asked_about(ada, typed, button, after):
    asked = await ada.slash("set", changes=typed)
    assert asked.private and await held(ada) == "hidden"
    await ada.press(asked, button)
    assert await held(ada) == after


@pytest.mark.parametrize(
    "typed",
    [
        "+HP",
        "+Str 2",
        "+Rage",
        "-prone",
        "+a 0 rounds",
        "+rounds 3",
        "+prone HP-3",
        "+prone -3hp",
        "-hidden HP+3",
        "+" + "a" * 200,
    ],
)
async def test_what_is_no_condition_changes_nothing(ada, typed):
    assert (await ada.slash("set", changes=typed)).private
    assert await held(ada) == "hidden"


async def test_conditions_are_named_changed_for_the_party_undone_and_exported(table, ada):
    referee = table.referee
    await enter(table.bram, "classic", "Vex")
    await referee.slash("set", changes="+blessed 10 rounds, -hidden", save="Bless")
    made = await referee.slash("set", changes="Bless", name="party")
    assert await held(ada) == await held(table.bram) == "blessed (10 rounds)"
    ((_, file),) = await exported(table, "json", "party", table.channel)
    assert b"blessed (10 rounds)" in file
    await referee.press(made, "Undo")
    await referee.slash("set", changes="-hidden", name="party")
    assert await held(ada) == await held(table.bram) == ""
