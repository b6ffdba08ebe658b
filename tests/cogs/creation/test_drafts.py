"""Rolling with buttons."""

import pytest

from dice.rulesets import RULESETS
from tests.harness.sights import alter, upp_of

# Throws of 7, 7, 3, 12, 7 and 9.
POOL = (3, 4, 3, 4, 1, 2, 6, 6, 3, 4, 4, 5)
LOW_SET = (2, 3, 3, 3, 4, 4, 1, 2, 2, 3, 5, 5)


async def arranging(table, **options):
    table.club.dice.load(*POOL)
    return await table.ada.slash("traveller roll", method="full-rearrangement", **options)


async def test_a_bare_roll_makes_a_character_in_the_open(club, table):
    club.dice.load(1, 1, 6, 6, 3, 4, 4, 5, 5, 5, 5, 6)
    sheet = await table.ada.slash("traveller roll")
    assert not sheet.private
    for words in ("UPP 2C79AB", "Knight/Dame", "Traveller · Straight", "12 (6 6)", "attempt 1"):
        assert words in sheet
    assert ["Dex", "12", "+2"] in map(str.split, sheet.text.splitlines())


async def test_arranging_shows_a_live_upp_and_saves_what_was_shown(table):
    draft = await arranging(table, name="Jamison")
    await table.ada.press(draft, "12", "3")
    assert "UPP C3····" in draft
    assert "12" not in draft.buttons
    await table.ada.press(draft, "Undo")
    assert "UPP C·····" in draft
    await table.ada.press(draft, "Reset", "7", "12", "7", "9", "3")
    assert "UPP 7C7937" in draft
    assert (await table.ada.press(draft, "Confirm")).id == draft.id
    assert "UPP 7C7937" in await table.bram.slash("character show", name="jamison")


async def test_pairing_twelve_dice_takes_five_taps_and_a_confirm(club, table):
    club.dice.load(1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1)
    draft = await table.ada.slash("traveller roll", method="pick-and-choose")
    assert len(draft.controls) == 21 + 3
    await table.ada.press(draft, "6+6")
    assert "6+5" not in draft.buttons
    await table.ada.press(draft, "5+4", "1+1", "5+2", "3+3", "Confirm")
    assert "UPP C92766" in draft


async def test_rejected_and_dropped_dice_stay_in_view(club, table):
    club.dice.load(*LOW_SET, *[4] * 12)
    draft = await table.ada.slash("traveller roll", method="safe-range")
    assert "The total is 37" in draft
    await table.ada.press(draft, "Reroll all six")
    assert "~~5 (2 3)~~" in draft
    assert "UPP 888888" in draft
    club.dice.load(1, 2, 3)
    assert "5 (~~1~~ 2 3)" in await table.ada.slash("traveller roll", method="best-two-of-three")


async def test_keeping_a_low_set_records_the_mustering_roll(club, table):
    club.dice.load(*LOW_SET)
    draft = await table.ada.slash("traveller roll", method="safe-range", mustering_bonus=True)
    await table.ada.press(draft, "Keep 56835A")
    assert "One extra roll" in draft
    assert "limited to three" in draft


async def test_an_option_of_another_method_is_refused_before_any_die(club, table):
    refusal = await table.ada.slash("traveller roll", out_of_range="cap")
    assert refusal.private
    assert "belongs to the method fudged" in refusal
    assert club.dice.rolled == 0


async def test_only_the_owner_can_press(table):
    draft = await arranging(table)
    before = draft.text
    for label in ("12", "Abandon"):
        refusal = await table.referee.press(draft, label)
        assert refusal.private
        assert "These buttons are for Ada" in refusal
    assert draft.text == before


async def test_a_double_or_stale_click_never_rolls_again(club, table):
    club.dice.load(*LOW_SET * 3)
    draft = await table.ada.slash("traveller roll", method="safe-range")
    reroll = draft.id_of("Reroll all six")
    await club.at_once([(table.ada, draft, reroll)] * 2)
    await table.ada.press_id(draft, reroll)
    assert club.dice.rolled == 24
    assert "Set 2" in draft
    assert "Set 3" not in draft


async def test_a_confirm_from_before_an_undo_saves_nothing(table):
    draft = await arranging(table)
    await table.ada.press(draft, "12", "9", "3")
    confirm = draft.id_of("Confirm")
    await table.ada.press(draft, "Reset", "3", "9", "12")
    await table.ada.press_id(draft, confirm)
    assert "Confirm" in draft.buttons
    await table.club.at_once([(table.ada, draft, draft.id_of("Confirm"))] * 2)
    assert (await table.ada.slash("character list")).text.count("39C777") == 1


async def test_buttons_and_modals_outlast_restarts_and_a_week(club, table):
    draft = await arranging(table)
    await table.ada.press(draft, "12")
    await club.restart()
    await club.wait(days=7)
    await table.ada.press(draft, "9", "3", "Confirm")
    modal = await table.ada.press(draft, "Give a name")
    await club.restart()
    await table.ada.submit(modal, "  Elle   Fearson ")
    assert "Elle Fearson\nUPP C93777" in draft
    assert "12 (6 6)" in draft
    assert "Give a name" not in draft.buttons


async def test_the_command_brings_back_the_open_draft(club, table):
    first = await arranging(table)
    await table.ada.press(first, "12")
    again = await table.ada.slash("traveller roll", method="straight", name="Late")
    assert club.dice.rolled == 12
    assert "same dice" in again
    assert "UPP C·····" in again
    await table.ada.press(again, "9", "3", "Confirm")
    await table.ada.press(first, "7")
    assert "Late\nUPP C93777" in first


async def test_abandoning_takes_a_second_tap_and_counts_as_an_attempt(table):
    draft = await arranging(table)
    await table.ada.press(draft, "Abandon", "Keep going", "12", "Abandon", "Abandon it")
    assert "Abandoned" in draft
    assert "12 (6 6)" in draft
    assert draft.buttons == []
    assert "attempt 2" in await table.ada.slash("traveller roll")
    assert "attempt 1" in await table.bram.slash("traveller roll")


@pytest.mark.parametrize(
    "change", ["pending = 'arrange: 1 2 3'", "log = replace(log, '2d6', '3d6')", "method = 'gone'"]
)
async def test_a_draft_that_no_longer_replays_is_restarted_without_blame(club, table, change):
    draft = await arranging(table)
    alter(club, f"UPDATE drafts SET {change}")
    await table.ada.press(draft, "12")
    assert "has changed" in draft
    assert "12 (6 6)" in draft
    assert club.dice.rolled == 12
    await club.at_once([(table.ada, draft, draft.id_of("Start again"))] * 2)
    assert club.dice.rolled == 24
    assert "attempt 1" in draft


async def finish(club, member, draft, *, restart=False):
    """Press the first key of each prompt until there is a sheet."""
    for _ in range(60):
        if "Full log" in draft.buttons:
            return
        if restart:
            before = draft.text
            await club.restart()
            await member.press(draft, "Abandon", "Keep going")
            assert draft.text == before
        unlit = [c["label"] for c in draft.controls if c.get("style") == 2 and not c["disabled"]]
        picking = "more." in draft
        first = next(label for label in draft.buttons if label != "Abandon")
        label = "Confirm" if "Confirm" in draft.buttons else first
        await member.press(draft, unlit[0] if picking else label)
    raise AssertionError(f"Never finished: {draft}")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
async def test_every_method_resumes_from_storage_at_every_step(club, table, ruleset):
    for method in ruleset.methods:
        options = {"method": method.id} if len(ruleset.methods) > 1 else {}
        draft = await table.ada.slash(f"{ruleset.id} roll", name=method.id, **options)
        await finish(club, table.ada, draft, restart=True)
        shown = await table.bram.slash("character show", name=method.id)
        dice = await table.bram.press(shown, "Dice")
        assert dice.raw.embeds[0].description in draft.raw.embeds[0].description


@pytest.mark.parametrize(("last", "upp"), [("Go back to C54786", "C54786"), ("Confirm", "876542")])
async def test_a_limited_best_six_draft_of_the_first_release_can_finish_or_go_back(
    club, table, last, upp
):
    club.dice.load(6, 6, 1, 1, 2, 3, 2, 2, 3, 4, 4, 4, 3, 3)
    draft = await table.ada.slash("traveller roll", method="limited-best-six-of-seven")
    await table.ada.press(draft, "Rearrange")
    # The question as 0.1.0 stored it.
    alter(club, "UPDATE drafts SET pending = 'arrange: 2 5 4 7 8 6 to Str Dex End Int Edu Soc'")
    await table.ada.press(draft, "8", "7", "6", "5", "4", last)
    assert upp_of(draft) == upp
    assert club.dice.rolled == 14
