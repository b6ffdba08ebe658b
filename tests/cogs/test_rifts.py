"""Rifts characters, from the buttons to play."""

from tests.harness import taps

TENS = (1, 3, 3, 4) * 8


async def test_a_moderately_evolved_mage_is_made_and_played(club, table):
    club.dice.load(*TENS, 4, 4, 1, 3, 2, 26, 1, 2, 3, 4, 1)
    draft = await table.ada.slash("rifts roll", name="Vex")
    await table.ada.press(draft, "PE", "IQ", "PS")
    await club.restart()
    await table.ada.press(draft, "Spd", "Confirm")
    await table.ada.press(draft, next(label for label in draft.buttons if "agic" in label))
    assert "MDC 8" in draft
    assert "PPE 23" in draft
    club.dice.load(3, 3)
    levelled = await table.ada.slash("rifts level-up")
    assert not levelled.private
    assert "Level 2. MDC 8 + 3 = 11" in levelled
    assert "MDC 11 + 3 = 14" in await table.ada.slash("rifts bonus", amount="5")
    assert "MDC 14 + 30" in await table.referee.slash(
        "rifts bonus", amount="1D4 x 100", kind="juicer", name="Vex"
    )
    assert "1 to 3 spells" in await table.ada.slash("rifts powers", powers="a, b, c, d")
    await table.ada.slash("rifts powers", powers="Globe of *Light*; @here")
    sheet = await table.bram.slash("character show", name="Vex")
    assert "MDC 44" in sheet
    assert r"Globe of \*Light\*" in (await table.bram.press(sheet, "Figures")).markdown
    assert "Juicer conversion gives 300" in await table.bram.slash("character log", name="Vex")
    assert "belongs to Ada" in await table.bram.slash("rifts level-up", name="Vex")


async def test_a_referee_saves_a_race_and_players_pick_it(club, table):
    dwarf = {"name": "Dwarf", "attributes": "P.S. 4D6 + 6; pb:2d6"}
    assert "Only a referee" in await table.ada.slash("rifts race", **dwarf)
    assert "PS 4d6+6, PB 2d6" in await table.referee.slash("rifts race", **dwarf)
    assert "Dwarf" in await table.ada.slash("rifts race")
    assert await table.ada.suggestions("rifts roll", "race", "dw") == {"Dwarf": "Dwarf"}
    assert "Choose from Dwarf" in await table.ada.slash("rifts roll", race="Elf")
    assert "has its own" in await table.ada.slash("rifts roll", race="Dwarf", attributes="PS:9d6")
    assert club.dice.rolled == 0
    board = await table.referee.slash("rifts group", race="dwarf", class_="scholar")
    await table.referee.slash("rifts race", name="DWARF", remove=True)
    sheet = await table.ada.press(board, "Roll")
    assert "Dwarf · Level 1" in sheet
    assert "PS, best 4 of 5d6 + 6" in sheet
    assert "No races" in await club.server("Elsewhere").ada.slash("rifts race")


async def test_a_d8_attribute_is_refused_before_any_die(club, table):
    assert "d8s" in await table.ada.slash("rifts roll", attributes="PS:3d8")
    assert "d8s" in await table.referee.slash("rifts race", name="Ogre", attributes="PS:3d8")
    assert club.dice.rolled == 0


async def test_a_referee_reverses_slips_in_the_open(club, table):
    club.dice.load(*TENS, 50, 100, 1, 1, 1, 1, 1, 6)
    await table.ada.slash("rifts roll", name="Vex", class_="scholar", level=1)
    await table.ada.slash("rifts level-up")
    assert "HP bonus: 15\n" in await table.ada.slash("rifts bonus", amount="15 H.P.")
    assert "Only a referee" in await table.ada.slash("rifts reverse")
    undone = await table.referee.slash("rifts reverse", name="Vex")
    assert not undone.private
    assert "The bonus of 15 HP is reversed. HP 32 − 15 = 17." in undone
    assert "back to level 1. HP 17 − 6 = 11." in await table.referee.slash(
        "rifts reverse", name="Vex"
    )
    assert "Level 2 is reversed" in await table.bram.slash("character log", name="Vex")


async def test_saving_over_a_race_tells_the_old_dice(table):
    assert "Saved" in await table.referee.slash("rifts race", name="Elf", attributes="PB:5d6")
    again = await table.referee.slash("rifts race", name="ELF", attributes="PB:4d6")
    assert "Replaced ELF: PB 4d6. It was: PB 5d6." in again


async def test_human_is_a_race_until_another_is_saved_by_that_name(table):
    await taps.set_rules(table.referee, "rifts", attributes="PS:9d6", class_="scholar")
    plain = await table.ada.slash("rifts roll", race="human")
    assert "PS, best 3 of 4d6:" in plain and "Evolution, 1d100" in plain
    assert "No race called" in await table.referee.slash("rifts race", name="human", remove=True)
    assert "Saved" in await table.referee.slash("rifts race", name="Human", attributes="PS:4d6")
    assert "PS, best 4 of 5d6:" in await table.bram.slash("rifts roll", race="human")
