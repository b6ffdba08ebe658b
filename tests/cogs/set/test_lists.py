"""A text trait as a list."""

import pytest

from tests.harness.cast import enter

GEAR = "Rope, Torch x6, Pouch (flint, steel), 1,000 nails"


async def gear_after(table, typed, ruleset="matrix"):
    await enter(table.ada, ruleset)
    await table.ada.slash("set", changes=f'Gear="{GEAR}", HP=4/8, Sword=[1d8], Bonus=2')
    answer = await table.ada.slash("set", changes=typed)
    sheet = await table.ada.slash("character show")
    await table.ada.press(sheet, "Traits")
    return answer, sheet.text


@pytest.mark.parametrize("ruleset", ["matrix", "traveller"])
@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Gear+Lantern", f"Gear: {GEAR}, Lantern\n"),
        ("gear + Sword +1", f"Gear: {GEAR}, Sword +1\n"),
        ("Gear+Rope, 2 sacks, 10-foot pole, HP+1", f"Gear: {GEAR}, Rope, 2 sacks, 10-foot pole\n"),
        ('Gear+"Oil, Potion 2"', f"Gear: {GEAR}, Oil, Potion 2\n"),
        ("Gear-rope", "Gear: Torch x6, Pouch (flint, steel), 1,000 nails\n"),
        ("Gear-Pouch (flint, steel), 1,000 nails", "Gear: Rope, Torch x6\n"),
        ("Loot+Sword", "Loot: Sword\n"),
        ("Loot+50' rope, Banana split", "Loot: 50' rope, Banana split\n"),
        ("Loot+Key, Loot-Key, Loot=2", "Loot 2\n"),
        ("Gear+Oil, HP max", "HP 8 of 8"),
        ('Gear+Oil, "Axe +1, old", Potion x2', "Oil, Axe +1, old, Potion x2\n"),
        ("Loot+10 torches, Loot-Torch, Loot-3 torches", "Loot: 6 torches\n"),
        ("Loot+2 keys, Map, Loot-2 key", "Loot: Map\n"),
        ("Gear-slots: 10", "Gear-slots 10"),
        ("Gear-weight 3", "Gear-weight 3"),
        ("Friends+Old Tom", "Friends: Old Tom\n"),
        ("HP+Bonus", "HP 6 of 8"),
    ],
)
async def test_items_are_added_and_taken(table, ruleset, typed, shown):
    assert shown in (await gear_after(table, typed, ruleset))[1]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Gear-Torch", "holds no “Torch”"),
        ("Gear-Ladder", "It has Rope, Torch x6"),
        ("Geer+Oil", "Did you mean Gear?"),
        ("Gear+5", "no number can be added"),
        ("Gear+1d6 nails", "no number can be added"),
        ("Gear+" + "x" * 160, "like Gear 2+"),
        ("Ammo+20 rounds", "has no “Ammo”"),
        ("Dmg+Sword", "has no “Dmg” yet"),
        ("Focus+max(1, 2)", "has no “Focus” yet"),
        ("Stealth+Bonus", "has no “Stealth” yet"),
        ("Gold+50 from the orc", "has no “Gold”"),
    ],
)
async def test_what_is_unclear_or_too_long_changes_nothing(table, typed, says):
    answer, sheet = await gear_after(table, typed)
    assert answer.private and says in answer and f"Gear: {GEAR}\n" in sheet


async def test_an_item_that_is_only_alike_is_offered(table):
    asked, _ = await gear_after(table, "Gear-Torch")
    taken = await table.ada.press(asked, 'Take "Torch x6" from Gear')
    assert "Gear loses “Torch x6”" in taken
    assert "Torch x6" in await table.ada.press(taken, "Undo")


async def test_a_games_sum_for_what_the_character_lacks_starts_no_list(table):
    await enter(table.ada, "5e", scores="10 10 10 10 10 10")
    rested = await table.ada.slash("set", changes="HP=3/10, Level=1, Long rest")
    assert "Passed over: no Temp HP, Hit Dice" in rested
