"""NPCs."""

import re

import pytest

from dice.rulesets import RULESETS
from tests.harness import taps
from tests.harness.cast import rename, second_campaign
from tests.harness.sights import alter, fits

LONGEST = {"matrix": {"abilities": ", ".join(f"Abcdefghijk{letter}" for letter in "abcdefghijkl")}}


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_hundred_are_made_in_private_by_the_stated_policy(table, ruleset):
    name = "*" * 46
    batch = await table.referee.slash(
        f"{ruleset} npc", count=100, name=name, **LONGEST.get(ruleset, {})
    )
    assert batch.private
    assert ("Priorities are shuffled" in batch) == bool(RULESETS[ruleset].methods[0].policy)
    seen = batch.text
    while "Next" in batch.buttons:
        assert fits(batch)
        seen += (await table.referee.press(batch, "Next")).text
    assert all(seen.count(f"{name} {number} #{number} ·") == 1 for number in range(1, 101))
    sheet = await table.referee.choose(batch, "Open a sheet", "100")
    assert sheet.private
    assert "hidden NPC" in sheet


async def test_npcs_are_hidden_and_are_nobodys_attempt_or_character(club, table):
    club.dice.load(1, 1, 6, 6, 3, 4, 4, 5, 5, 5, 5, 6, 2, 5, 4, 3, 2)
    sheet = await table.referee.slash("traveller npc", name="Baron", method="full-rearrangement")
    assert sheet.private
    for words in ("Baron\nUPP 2C79AB", "shuffled by d6=2, d5=5", "12 (6 6)"):
        assert words in sheet
    assert "There is no character" in await table.ada.slash("character show", name="Baron")
    assert await table.ada.suggestions("character show", "name", "Bar") == {}
    assert "no party" in await table.referee.slash("group roll", expression="2d6", for_all=True)
    assert "attempt 1" in await table.referee.slash("traveller roll")


async def test_one_is_made_by_hand_with_the_buttons(club, table):
    await taps.set_limit(table.referee, 0)
    club.dice.load(3, 4, 3, 4, 1, 2, 6, 6, 3, 4, 4, 5)
    draft = await table.referee.slash("traveller npc", by_hand=True, method="full-rearrangement")
    assert draft.private
    await club.restart()
    assert "same dice" in await table.referee.slash("traveller npc", by_hand=True)
    await table.referee.press(draft, "12", "9", "3", "Confirm")
    assert "UPP C93777" in draft
    assert "hidden NPC" in draft


async def test_mistakes_are_refused_before_any_die(club, table):
    for options in ({}, {"by_hand": True}):
        assert "Only a referee" in await table.ada.slash("traveller npc", **options)
    assert "one at a time" in await table.referee.slash("traveller npc", by_hand=True, count=2)
    assert "47 characters" in await table.referee.slash("traveller npc", count=10, name="x" * 48)
    assert club.dice.rolled == 0


async def test_a_page_of_deleted_npcs_still_turns(club, table):
    batch = await table.referee.slash("traveller npc", count=21)
    alter(club, "DELETE FROM characters WHERE id = 21")
    assert "deleted" in await table.referee.press(batch, "Next")
    assert "Unnamed #20" in await table.referee.press(batch, "Previous")


async def test_numbers_carry_on_from_the_highest_in_the_campaign(table):
    async def make(name, count=3, **options):
        return await table.referee.slash("traveller npc", count=count, name=name, **options)

    await make("Guard")
    await rename(table.referee, "Old Guard 9", name="Guard 2")
    assert re.findall(r"guard \d #\d", (await make("guard")).text) == [
        f"guard {number} #{number}" for number in (4, 5, 6)
    ]
    assert "Guard 7\n" in await make("Guard", 1)
    assert "Baron\n" in await make("Baron", 1)
    assert "Baron 2\n" in await make("Baron", 1)
    channel, _ = await second_campaign(table)
    assert "Guard 1 #10" in await make("Guard", where=channel)
