"""Applying a roll's damage in a fight."""

import pytest

from tests.cogs.fight.fighting import apply, gather, hit, monsters, options, pick, start
from tests.harness import taps
from tests.harness.cast import add_table, enter, open_to_players
from tests.harness.sights import latest


@pytest.fixture
async def view(table):
    return await gather(table)


@pytest.fixture
async def order(table, view):
    return await start(table, view, way="Players first")


async def roll(member, expression, *faces, **given):
    member.server.club.dice.load(*faces)
    return await member.slash("roll", expression=expression, **given)


async def left(table, name):
    offered = options(await table.referee.slash("fight"), "Hit or heal")
    return next(label for label in offered if label.startswith(name)).split(" · ", 1)[1]


async def test_an_attack_and_its_damage_take_one_pick_and_three_taps(club, table, order):
    sheet = await table.ada.press(order, "Sheet")
    club.dice.load(12, 2)
    attack = await pick(table.ada, sheet, "Roll…", "Sword")
    assert attack.buttons == ["Roll again", "Apply", "End turn"]
    await club.restart()
    told = await apply(table.ada, attack, "Goblin 2")
    assert told.text == "5 damage, from Kell\nGoblin 2 · hurt" and not told.private
    assert "Goblin 2 · hurt" in order and await left(table, "Goblin 2") == "HP 2/7"
    assert "Waiting for Bram." in await table.ada.press(attack, "End turn")


@pytest.mark.parametrize(("share", "after"), [("Full", 0), ("Half", 3), ("Heal", 7)])
async def test_several_targets_take_all_half_or_healing(table, view, order, share, after):
    await table.referee.slash("set", changes="HP-2", name="Goblin*")
    await apply(table.ada, await roll(table.ada, "2d6", 2, 3), "Goblin 1", "Goblin 2", share=share)
    for name in ("Goblin 1", "Goblin 2"):
        assert (await left(table, name)).startswith(f"HP {after}/7")


async def test_a_roll_reaches_a_target_once_until_that_is_undone(club, table, order):
    thrown = await roll(table.ada, "1d4", 3)
    first, second = [await table.ada.press(thrown, "Apply") for _ in range(2)]
    for asked in (first, second):
        await pick(table.ada, asked, "Pick the targets", "Goblin 1")
    full = first.id_of("Full 3")
    await club.at_once([(table.ada, first, full)] * 2 + [(table.ada, second, full)])
    assert await left(table, "Goblin 1") == "HP 4/7"
    again = await table.ada.press(thrown, "Apply")
    assert list(options(again, "Pick the targets")) == ["Goblin 2", "Kell"]
    told = latest(table.bram)
    assert "Only a referee" in await table.ada.press(told, "Undo")
    assert (await table.referee.press(told, "Undo")).private and not told.buttons
    await apply(table.ada, thrown, "Goblin 1", share="Half")
    assert await left(table, "Goblin 1") == "HP 6/7"


async def test_who_may_apply_a_roll_to_whom(table, order):
    healing = await roll(table.ada, "1d8 healing", 4)
    for member, names in (
        (table.ada, ["Goblin 1", "Goblin 2", "Kell"]),
        (table.bram, ["Vex"]),
        (table.referee, ["Goblin 1", "Goblin 2", "Kell", "Vex"]),
    ):
        assert list(options(await member.press(healing, "Apply"), "Pick the targets")) == names
    for thrown in (healing, await roll(cy := table.join("Cy"), "9d6")):
        assert "a player in the fight" in await cy.press(thrown, "Apply")
    asked = await table.bram.press(healing, "Apply")
    await table.bram.press_id(asked, asked.id_of("Pick the targets"), "3")
    assert not asked.buttons
    await table.bram.slash("set", changes="HP-6")
    told = await apply(table.bram, healing, "Vex", share="Heal")
    assert "4 healing:\nHP 6 → 10 of 12" in told
    assert "HP 10 → 6" in await table.bram.press(told, "Undo")


async def test_a_hidden_npcs_attack_is_applied_from_its_private_roll(table, order):
    for visibility in ("public", "open"):
        await roll(table.referee, "Scimitar", 9, 1, character="Goblin 1", visibility=visibility)
        (attack,) = [
            m for m in table.channel.history(viewer=table.referee.actor)[-2:] if m.flags.ephemeral
        ]
        told = await apply(table.referee, table.club.message(table.channel.id, attack.id), "Kell")
        assert "3 damage, from Goblin 1" in told and not told.private and "Scimitar" not in told
        await table.bram.slash("party")
    assert await left(table, "Kell") == "HP 6/12"


async def test_a_player_is_told_the_same_whatever_a_hidden_sheet_holds(club, table):
    view = await gather(table, "traveller", None, "Hits 12, Armour 40", kit="Gold=1")
    await table.referee.slash("set", changes="Hits=", name="Goblin 2")
    await start(table, view, way="Players first")
    thrown = await roll(table.ada, "2d6", 3, 4)
    told = [await apply(table.ada, thrown, f"Goblin {number}") for number in (1, 2)]
    assert [(one.text[-6:], one.buttons) for one in told] == [("unhurt", ["Undo"])] * 2
    shown = str(
        [
            (m.content, [e.description for e in m.embeds])
            for m in table.channel.history(viewer=table.ada.actor)
        ]
    )
    assert "Armour" not in shown and "Hits" not in shown
    assert "Armour stops 7 of 7" in await table.referee.slash("character log", name="Goblin 1")


@pytest.mark.parametrize(
    ("expression", "faces", "buttons"),
    [
        ("1d8+2 fire", [3], ["Apply"]),
        ("2#Sword", [9, 9, 1, 2], ["Apply 4", "Apply 5"]),
        ("d20+5 15+; 1d8", [9, 4], []),
        ("d20+5 15+; 1d8", [10, 4], ["Apply"]),
        ("1d8+3 slashing; 2d6 fire", [1, 1, 1], ["Apply 4", "Apply 2"]),
        ("2d6 fireball dex save", [1, 1], ["Apply"]),
        ("2d6 reaction roll", [1, 1], []),
        ("d20 15+; d20 15+; 1d8; 1d6", [15, 2, 4, 3], ["Apply 4", "Apply 3"]),
        ("d1000+200; 2d8", [900, 1, 1], ["Apply"]),
        ("d20+3 concentration after damage", [4], []),
        ("d20 damage", [20], ["Apply"]),
        ("Sword", [20, 4, 6], ["Apply 7", "Critical 13"]),
        ("Sword adv", [3, 20, 4, 6], ["Apply 7", "Critical 13"]),
        ("d20<=12; 1d8", [20, 4], []),
        ("Stealth", [20], []),
        ("Initiative", [4], []),
        ("2d6 8+", [6, 6], []),
        ("d100", [5], []),
        ("Loot", [1], []),
    ],
)
async def test_which_totals_are_damage(club, table, order, expression, faces, buttons):
    await open_to_players(table.referee, await add_table(table.referee, "Loot", "Gold\nGems"))
    thrown = await roll(table.ada, expression, *faces)
    assert [one for one in thrown.buttons if one not in ("Roll again", "End turn")] == buttons
    assert not club.dice.waiting


async def test_only_a_roll_that_was_seen_in_this_fight_is_applied(table, view):
    assert (await roll(table.ada, "Sword", 20, 4)).buttons == ["Roll again"]
    await start(table, view)
    for visibility in ("private", "blind"):
        await roll(table.ada, "1d8", visibility=visibility)
        assert "rw1:hit" not in str(
            [m.components for m in table.channel.history(viewer=table.ada.actor)]
        )
    thrown = await roll(table.ada, "1d8")
    await table.referee.press(view, "Add or remove", "End the fight", "End it")
    await start(table, await table.referee.slash("fight"))
    assert "fight is over" in await table.ada.press(thrown, "Apply")


async def test_a_critical_hit_is_in_place_of_the_plain_one(table):
    view = await gather(table, "rifts", None, "SDC 50, HP 20", kit="Club=[d20+2; 1d6+1]")
    await start(table, view, way="Players first")
    attack = await roll(table.ada, "Club", 20, 4)
    await apply(table.ada, attack, "Goblin 1", button="Critical 10")
    assert await left(table, "Goblin 1") == "SDC 40/50, HP 20/20"
    assert "Goblin 1" not in options(await table.ada.press(attack, "Apply 5"), "Pick the targets")


@pytest.mark.parametrize(
    ("game", "scores", "line", "damage", "after"),
    [
        ("rifts", None, "SDC 350, HP 20", "1d6 M.D.", "SDC 50/350, HP 20/20"),
        ("rifts", None, "MDC 30", "1d6 M.D.", "MDC 27/30"),
        ("rifts", None, "MDC 30", "1d6 S.D.C.", "MDC 30/30"),
        ("traveller", None, "Hits 12, Armour 2", "1d6", "Hits 11/12"),
        ("cairn", "9 9 9", "1 HP, 1 Armor, 8 STR, 9 DEX, 9 WIL", "1d6", "HP 0/1, Str 7/8"),
        ("rifts", None, "SDC 350, HP 20", "1d6 MD (laser rifle)", "SDC 50/350, HP 20/20"),
        ("rifts", None, "SDC 350, HP 20", "1d6 mega-damage", "SDC 50/350, HP 20/20"),
        ("rifts", None, "SDC 350, HP 20", "1d6 mega punch", "SDC 347/350, HP 20/20"),
        ("rifts", None, "MDC 30", "1d6 SDC punch", "MDC 30/30"),
        ("dnd-5e", "9 9 9 9 9 9", "HP 7, AC 15, Armour 2", "1d6 AC", "HP 4/7"),
    ],
)
async def test_a_roll_lands_by_its_game_and_label(table, game, scores, line, damage, after):
    view = await gather(table, game, scores, line, kit="SAN=50/50")
    await start(table, view, way="Players first")
    await apply(table.ada, await roll(table.ada, f"1d6 [{damage[4:] or 'axe'}]", 3), "Goblin 1")
    assert (await left(table, "Goblin 1")).endswith(after)


@pytest.mark.parametrize(
    ("armour", "typed", "told"),
    [
        ("3", "9", "End 7 → 1 of 7\nArmour stops 3 of 9"),
        ("5", "2", "End stays 7 of 7\nArmour stops 2 of 2"),
        ('"Cloth (5)"', "6", "End 7 → 6 of 7\nArmour stops 5 of 6"),
        ("Cloth TL10", "6", "End 7 → 1 of 7\nArmour “Cloth TL10” is no number"),
        ("3", "4 Dex", "Dex 7 → 3 of 7"),
    ],
)
async def test_armour_comes_off_a_hit_which_says_so(table, armour, typed, told):
    await enter(table.ada, "traveller")
    await table.ada.slash("set", changes=f"Armor={armour}")
    assert told in await hit(table, await table.referee.slash("fight"), "Kell", typed)


@pytest.mark.parametrize(
    ("label", "button", "told"),
    [
        ("sanity loss", "Full 3 SAN", "SAN 50 → 47"),
        ("Dex", "Half 1 Dex", "Dex 16 → 15"),
        ("second wind", "Heal 3", "HP 5 → 8"),
        ("second wind", "Heal 3 Second Wind", "Second Wind 0 → 1"),
        ("temp hp", "Give 3 Temp HP", "Temp HP 2 → 3"),
    ],
)
async def test_a_label_that_names_a_tracker_has_buttons_for_both(table, order, label, button, told):
    await table.ada.slash("set", changes="HP=5, SAN=50/50, Second Wind=0/1, Temp HP=2")
    asked = await table.ada.press(await roll(table.ada, f"1d6 [{label}]", 3), "Apply")
    await pick(table.ada, asked, "Pick the targets", "Kell")
    assert told in await table.ada.press(asked, button)


async def test_in_traveller_the_first_of_a_saved_attack_is_no_damage(table):
    view = await gather(table, "traveller", None, "Hits 12", kit="Rifle=[2D+1; 3D]")
    await start(table, view, way="NPCs first")
    assert (await roll(table.ada, "Rifle")).buttons == ["Roll again", "Apply"]


async def test_a_typed_hit_takes_conditions_after_it(table, view):
    told = await hit(table, view, "Kell", "3, +prone, +dazed 2 rounds")
    assert "HP 12 → 9 of 12\nCondition: prone\nCondition: dazed (2 rounds)" in told
    asked = await hit(table, view, "Kell", "2 fire, -prone")
    assert "HP 9 → 7 of 12\nCondition ended: prone" in await table.referee.press(asked, "Deal 2")


async def test_targets_are_picked_from_several_menus(table, view):
    await monsters(table, "HP 9", 60, "Rat")
    await start(table, await table.referee.slash("fight", add="Rat*"), way="Players first")
    asked = await table.ada.press(await roll(table.ada, "1d6", 4), "Apply")
    menus = [one for one in asked.controls if "options" in one]
    for menu in menus:
        await table.ada.press_id(asked, menu["custom_id"], *(o["value"] for o in menu["options"]))
    assert "50 at a time" in await table.ada.press(asked, "Full 4")
    await table.ada.press_id(asked, menus[0]["custom_id"], menus[0]["options"][0]["value"])
    await table.ada.press(asked, "Full 4")
    assert latest(table.bram).text.count("· hurt") == 1 + 25 + 12


@pytest.mark.parametrize("ruleset", ["traveller", "matrix", "rifts", "exp", "classic"])
@pytest.mark.parametrize("who", ["Goblin 1", "Party sheet"])
async def test_a_sheet_with_no_scores_rolls_damage_under_any_ruleset(table, ruleset, who):
    referee = table.referee
    await enter(table.ada, ruleset, "Kell")
    await taps.set_rules(referee, ruleset)
    await referee.slash("set", changes="HP 7", save="Goblin")
    await referee.slash("game npc", template="Goblin", count=2)
    await start(table, await referee.slash("fight", add="Goblin*"), way="Players first")
    thrown = await roll(referee, "1d6", 3, character=who)
    await apply(referee, thrown, "Goblin 2")
    assert (await left(table, "Goblin 2")).startswith("HP 4/7")
