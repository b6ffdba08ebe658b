"""What the recipes promise. `test_recipes.py` runs this in a copy of the tree that follows them."""

import json

from tests.cogs.fight.test_fights import hit
from tests.harness import taps
from tests.harness.cast import enter
from tests.harness.release import export


async def arrange(member, draft):
    while "Confirm" not in draft.buttons:
        await member.press(draft, draft.buttons[0])
    return await member.press(draft, "Confirm")


async def test_the_new_ruleset_rolls_with_buttons_and_has_no_odds(club, table):
    club.dice.load(1, 2, 3, 4, 5, 6)
    sheet = await arrange(table.ada, await table.ada.slash("brawl roll", name="Kell"))
    assert "Total 21" in sheet
    assert "rolled this way" not in sheet
    assert "Total 21" in await table.bram.slash("character show", name="Kell")
    assert "Brawl has no odds" in await table.ada.slash("odds", ruleset="brawl")


async def test_it_has_boards_npcs_house_rules_and_help(table):
    assert "Locked" in await taps.set_rules(table.referee, "brawl", lock=True)
    board = await table.referee.slash("brawl group")
    await arrange(table.ada, await table.ada.press(board, "Roll"))
    assert "1 of 1 finished" in board
    assert "Thug 3" in await table.referee.slash("brawl npc", count=3, name="Thug")
    page = await table.ada.slash("help")
    assert "/brawl roll" in await table.ada.choose(page, "More help", "making")
    assert "2d6, arranged." in await table.ada.choose(page, "More help", "brawl")


async def test_a_hit_lands_where_its_play_says(table):
    await enter(table.ada, "brawl", scores="3 7 11")
    view = await hit(table, await table.referee.slash("fight"), "Kell", "8")
    assert "Foot 7 → 0" in view and "Fist 3 → 2" in view


async def test_it_is_exported_and_imported(club, table):
    await enter(table.ada, "brawl", scores="3 7 11")
    files = [(f"kell.{form}", await export(table.ada, format=form)) for form in ("json", "csv")]
    files.append(("typed.csv", b"Name,Wit,Foot,Fist\nKell,11,7,3"))
    elsewhere = club.server("Elsewhere").referee
    for file in files:
        assert "Imported" in await elsewhere.slash("character import", file=file)
    arrived = json.loads(await export(elsewhere, what="server"))["characters"]
    assert [one["scores"] for one in arrived] == [{"Fist": 3, "Foot": 7, "Wit": 11}] * 3


async def test_the_new_command_and_its_button_answer_the_owner(club, table):
    await enter(table.ada, "traveller")
    club.dice.load(6, 1)
    omen = await table.ada.slash("omen")
    assert "Kell: A good omen." in omen
    assert "belongs to Ada" in await table.bram.press(omen, "Again")
    assert "A bad omen." in await table.ada.press(omen, "Again")
    assert "A good omen." in await table.bram.slash("character log", name="Kell")
