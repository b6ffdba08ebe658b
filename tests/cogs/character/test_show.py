"""Playing from the sheet: its pages, its menu of rolls, Change and Manage."""

import pytest

from dice.rulesets import RULESETS
from tests.harness.cast import edit_score, enter, make_active, retire

ROLL = "Roll…"


@pytest.fixture
async def mara(table):
    await enter(table.ada, "traveller", "Mara", "789A6B")
    await table.ada.slash("set", changes="Age 34, Cr70,000, Pilot-2, Gun Combat-1")
    await table.ada.slash("roll", expression="2D+Pilot+Dex 8+", save="Pilot task")
    return await table.ada.slash("character show")


def entries(message):
    (menu,) = [control for control in message.controls if "options" in control]
    return {option["label"]: option["value"] for option in menu["options"]}


async def pick(member, sheet, label):
    return await member.choose(sheet, ROLL, entries(sheet)[label])


async def test_her_usual_task_takes_one_pick_and_the_same_again_one_tap(club, table, mara):
    await club.restart()
    club.dice.load(3, 4, 1, 2)
    rolled = await pick(table.ada, mara, "Pilot task")
    assert not rolled.private and "Mara" in rolled and "success by 2" in rolled
    assert "by 2" in (again := await table.ada.press(rolled, "Roll again")) and "fail" in again


async def test_another_member_reads_privately_and_can_do_nothing(table, mara):
    before = mara.text
    page = await table.bram.press(mara, "Traits")
    assert page.private and "Pilot task: 2D+Pilot+Dex 8+" in page and mara.text == before
    assert page.buttons == ["Sheet", "Traits", "Dice"]
    assert (await table.bram.press(page, "Dice")).id == page.id and "typed in" in page
    for label in ("Change", "Manage"):
        assert "belongs to Ada" in await table.bram.press(mara, label)
    assert "belongs to Ada" in await pick(table.bram, mara, "Dex task")
    await table.ada.press(mara, "Traits")
    assert "Pilot task: 2D" in mara


async def test_change_redraws_the_sheet_and_tells_the_table(table, mara):
    told = await table.ada.submit(await table.ada.press(mara, "Change"), "End-3\nAmmo=1/30")
    assert not told.private and told.buttons == ["Undo"]
    assert "6 of 9" in mara and "▰▱▱▱▱▱▱▱ Ammo 1 of 30" in mara and "Pilot 2" in mara
    refused = await table.ada.submit(await table.ada.press(mara, "Change"), "Fuel-1d6")
    assert refused.private and "Mara" in refused and "What you typed" in refused


async def test_every_trait_and_roll_of_a_crowded_sheet_can_be_reached(table, mara):
    await table.ada.slash(
        "set", changes=", ".join(f"Long skill {chr(97 + n)}x={n}" for n in range(26))
    )
    for number in range(20):
        await table.ada.slash("roll", expression="1d6", save=f"Blow {chr(97 + number)}")
    await table.ada.press(mara, "Sheet")
    assert "Under Traits: " in mara and "skill zx" not in mara
    rest = await pick(table.ada, mara, "4 more…")
    assert rest.private and list(entries(rest)) == [
        "Int task",
        "Edu task",
        "Soc task",
        "Initiative",
    ]
    await table.ada.press(mara, "Traits", "Next")
    assert "skill zx 25" in mara
    lagging = mara.id_of(ROLL), entries(mara)["Pilot task"]
    await table.ada.slash("set", changes="Pilot task=")
    assert "Pilot task" not in entries(mara)
    assert "no longer has that roll" in await table.ada.press_id(mara, *lagging)


@pytest.mark.parametrize(
    ("ruleset", "scores", "options", "count", "first"),
    [
        ("traveller", "789A6B", "", 7, "Str task"),
        ("rifts", "14 14 14 20 20 14 14 14", "", 10, "Strike"),
        ("classic", "16 9", "abilities=Body,Mind; modifiers=5e", 2, "d20+"),
        ("matrix", "16 19", "abilities=Body,Mind; modifiers=bx", 2, "d20 <= {Body}"),
        ("matrix", "9 13", "abilities=Body,Mind; range=2-12; modifiers=epees", 1, "2d6+"),
    ],
)
async def test_each_roll_that_a_ruleset_offers_can_be_made(
    table, ruleset, scores, options, count, first
):
    given = {"ruleset": RULESETS[ruleset].id, "scores": scores, "options": options}
    sheet = await table.ada.slash("character enter", **given)
    rolled = [await pick(table.ada, sheet, label) for label in entries(sheet)]
    assert [one.buttons for one in rolled] == [["Roll again"]] * count
    assert first in rolled[0] and "Unnamed #1" in rolled[0]


async def test_a_new_sheet_says_who_is_active_and_a_refusal_names_them(table):
    ada = table.ada
    assert "Play this one" not in (await ada.slash("exp roll", name="Old")).buttons
    await make_active(ada, "Old")
    await ada.slash("exp damage", amount=500)
    new = await ada.slash("exp roll", name="New")
    assert "active character is still Old" in new
    assert (await ada.slash("exp damage", amount=1)).text.startswith("Old: ")
    assert (await ada.slash("set", changes="HPS-1")).text.startswith("Old: ")
    assert "Ada's active character" in await ada.press(new, "Play this one")
    assert "still Old" not in new and "Play this one" not in new.buttons
    assert "New" in await ada.slash("exp damage", amount=1)
    assert "under 3 × HPS left + " in await ada.press(new, "Figures")


async def test_a_sheet_can_be_private_and_an_edit_is_a_line(table, mara):
    assert (await table.ada.slash("character show", private=True)).private
    edit = await edit_score(table.ada, "Soc", 12, "Barony")
    assert edit.text == "Mara #1 · Soc edited from 11 to 12: Barony"


async def test_a_player_with_nobody_in_play_is_offered_their_retired(table, mara):
    await retire(table.ada)
    refusal = await table.ada.slash("character show")
    assert "no character in play" in refusal
    assert "Manage" in (await table.ada.press(refusal, "Show Mara #1")).buttons


async def test_a_referees_retired_npcs_are_not_offered_as_their_own(table):
    await table.referee.slash("traveller npc", name="Ogre")
    await retire(table.referee, "Ogre")
    for member in (table.referee, table.ada):
        refusal = await member.slash("character show", player=table.referee)
        assert "no character in play" in refusal and not refusal.buttons
