"""Making characters of a game by its name, alone, at a board and as NPCs."""

import pytest

from tests.harness import taps
from tests.harness.cast import add_game


async def wizard(member):
    """A wizard with Str 15, Dex 14, Con 13, Int 12, Wis 10 and Cha 8. Also returns the taps."""
    draft = await member.slash("game roll", game="5e", method="standard-array", name="Mira")
    count = 0
    while "Confirm" not in draft.buttons:
        await member.press(draft, draft.buttons[0])
        count += 1
    await member.press(draft, "Confirm")
    menu = draft.controls[0]
    await member.choose(
        draft, "Class", next(o["value"] for o in menu["options"] if o["label"] == "Wizard")
    )
    await member.press(draft, "Arcana", "History", "Confirm")
    return draft, count + 6


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("OSE", "Old-School Essentials"),
        ("b/x", "Old-School Essentials"),
        ("coc", "Call of Cthulhu"),
        ("cthulu", "Call of Cthulhu"),
        ("mork", "Mörk Borg"),
        ("dnd", "D&D 5e"),
        ("5e point", "5e point buy"),
        ("mong", "Mongoose Traveller"),
        ("trav", "Traveller"),
        ("rafu", "Rafu's matrix"),
        ("exp", "EXP"),
    ],
)
async def test_the_best_match_is_suggested_first_and_can_be_sent(table, typed, first):
    offered = await table.referee.suggestions("game group", "game", typed)
    assert next(iter(offered)) == first
    assert "Group roll" in await table.referee.slash("game group", game=offered[first])


async def test_with_nothing_typed_the_campaigns_game_is_first_and_then_the_rule_texts(table):
    await taps.set_rules(table.referee, "cairn")
    offered = list(await table.ada.suggestions("game roll", "game"))
    assert offered[:5] == ["Cairn", "Traveller", "Rafu's matrix", "Rifts", "EXP"]
    assert "Worlds Without Number" in offered


async def test_an_unknown_name_offers_the_nearest_and_how_to_bring_ones_own(club, table):
    refusal = await table.ada.slash("game roll", game="Shadowdrak")
    assert "Did you mean Shadowdark?" in refusal and "/game add" in refusal
    assert "no game yet" in await table.ada.slash("game roll")
    assert "Did you mean Point buy?" in await table.ada.slash(
        "game roll", game="5e", method="pont buy"
    )
    assert club.dice.rolled == 0


async def test_a_method_is_suggested_with_its_rule_and_its_line_can_be_sent_back(table):
    ((line, key),) = (
        await table.ada.suggestions("game roll", "method", "stand", game="5e")
    ).items()
    assert key == "standard-array" and "15, 14, 13, 12, 10 and 8" in line
    assert "Standard array" in await table.bram.slash("game roll", game="5e", method=line)


async def test_a_fighter_is_the_boards_roll_and_one_tap(club, table):
    board = await table.referee.slash("game group", game="B/X")
    club.dice.load(*[5] * 3, *[2] * 6, *[6] * 3, *[5] * 3, *[3] * 3)
    draft = await table.ada.press(board, "Roll")
    assert "Elf" not in draft.buttons and "Elf needs Int 9+" in draft
    await club.restart()
    club.dice.load(7, 4, 4, 3)
    await table.ada.press(draft, "Fighter")
    for words in ("HP 8 of 8", "AC 6", "THAC0 19", "Death save 12", "Gold 110", "Class Fighter"):
        assert words in draft
    assert "1 of 1 finished" in board


async def test_an_investigator_takes_no_tap_and_a_scum_three(club, table):
    club.dice.load(*[4] * 24)
    sheet = await table.ada.press(await table.referee.slash("game group", game="CoC"), "Roll")
    for words in ("HP 13 of 13", "SAN 60 of 99", "MP 12 of 12", "Luck 60", "Damage bonus 1d4"):
        assert words in sheet
    draft = await table.bram.press(
        await table.referee.slash("game group", game="Mork Borg"), "Roll"
    )
    club.dice.load(6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 4, 4, 3, 3, 5)
    await table.bram.press(draft, "Agility", "Toughness", "Confirm")
    assert "Agility +3 Presence -3 Strength -3 Toughness 0" in " ".join(draft.text.split())
    assert "HP 5 of 5" in draft


async def test_a_wizard_has_saves_and_skills_within_twenty_taps(table):
    sheet, count = await wizard(table.ada)
    assert count <= 20
    assert "Int 12 +1 +3" in " ".join(sheet.text.split())
    for words in ("HP 7 of 7", "AC 12", "Arcana 3", "Spell DC 11"):
        assert words in sheet


async def test_a_choice_can_be_left_to_the_dice_and_those_are_on_record(club, table):
    club.dice.load(*[6] * 18)
    draft = await table.ada.slash("game roll", game="Shadowdark")
    club.dice.load(3, 4)
    await table.ada.press(draft, "Roll for it")
    assert "Class Thief" in draft and "Class, 1d4: 3" in draft and "HP 8 of 8" in draft


async def test_npcs_and_absent_players_take_the_steps_too(table):
    batch = await table.referee.slash("game npc", game="OSE", count=12, name="Guard")
    assert batch.private and batch.text.count("HP ") == 12
    choosing = await table.referee.slash("game group", game="5e", open_to="chosen")
    board = await table.referee.choose(choosing, "Pick the players", table.ada)
    panel = await table.referee.press(board, "Referee")
    await table.referee.press(panel, "Roll for the rest", "Roll 1 character")
    assert "Hit Dice 1 of 1" in await table.ada.slash("character show")


async def test_a_method_is_varied_through_options(club, table):
    draft = await table.ada.slash("game roll", game="Cairn", options="roll=4d6k3")
    assert "Each score is 4d6 (keep the highest 3), in order. Two scores may be swapped" in draft
    sheet = await table.bram.slash(
        "game roll", game="Cairn", options="swap=no; arrange=no; steps=no"
    )
    assert "Manage" in sheet.buttons and "HP" not in sheet
    rolled = club.dice.rolled
    refusal = await table.referee.slash(
        "game roll", game="5e", method="point-buy", options="roll=3d6"
    )
    assert "buys its scores" in refusal and club.dice.rolled == rolled


async def test_the_campaigns_game_is_the_default_and_a_lock_holds_to_it(table):
    news = await taps.set_rules(table.referee, "shadowdark", lock=True, mulligan="none")
    assert "`/game roll` uses these" in news
    for other in ({"game": "Cairn"}, {"options": "roll=18"}, {"options": "mulligan=3"}):
        assert "locked to Shadowdark" in await table.ada.slash("game roll", **other)
    assert "locked to Shadowdark" in await table.ada.slash("classic roll")
    draft = await table.ada.slash("game roll")
    assert "it is rolled again" in draft and "Fighter" in draft.buttons


async def test_house_options_go_only_with_the_house_method(table):
    await taps.set_rules(table.referee, "dnd-5e", roll="3d6")
    assert "Each score is 3d6" in await table.ada.slash("game roll")
    assert "15, 14, 13" in await table.bram.slash("game roll", method="standard-array")


async def test_attempts_are_counted_and_granted_for_each_game(table):
    await taps.set_limit(table.referee, 1)
    await table.ada.slash("game roll", game="CoC")
    assert "1 attempt at Call of Cthulhu" in await table.ada.slash("game roll", game="CoC")
    assert "Call of Cthulhu: 1 made" in await taps.grant(
        table.referee, table.ada, "call-of-cthulhu"
    )
    assert "attempt 2" in await table.ada.slash("game roll", game="CoC")


async def test_a_shared_set_is_the_scores_and_later_dice_are_each_players_own(club, table):
    club.dice.load(*[4] * 21)
    board = await table.referee.slash("game group", game="CoC", share="one-set")
    for player, face, luck in ((table.ada, 1, 15), (table.bram, 6, 90)):
        club.dice.load(face, face, face)
        sheet = await player.press(board, "Take the set")
        assert f"Luck {luck}" in sheet and "HP 13 of 13" in sheet


async def test_a_score_that_a_step_moves_has_grown_and_is_no_edit(club, table):
    await add_game(table.referee)
    board = await table.referee.slash("game group", game="LW")
    club.dice.load(4, 4, 6, 6, 1, 2)
    sheet = await table.ada.press(await table.ada.press(board, "Roll"), "Warden")
    assert "Warden: Brawn 8 → 9" in sheet and "A total of 23" in sheet
    assert "edit" not in sheet.text.lower() and "Brawn 9" in board and "✎" not in board


async def test_a_missing_table_is_skipped_and_the_sheet_says_how_to_add_it(table):
    assert "Occupation: none yet. A referee adds the table with /table" in await table.ada.slash(
        "game roll", game="DCC"
    )
    await table.ada.slash("set", changes="Occupation=Farmer")
    assert "no table" not in await table.ada.slash("character show")


async def test_the_rulesets_and_their_editions_are_games_too(club, table):
    club.dice.load(*[6] * 12)
    draft = await table.ada.slash("game roll", game="Mongoose Traveller")
    assert "Full Rearrangement · Cepheus DMs" in draft
    await table.referee.slash("rifts race", name="Ogre", attributes="PS:5d6")
    assert "Ogre" in await table.referee.slash("game npc", game="Rifts", options="race=ogre")


async def test_a_recipe_typed_into_classic_is_sent_to_the_game(club, table):
    assert "/game roll" in await table.ada.slash("classic roll", options="recipe=Cairn")
    assert club.dice.rolled == 0


async def test_help_names_the_games_until_one_is_played(table):
    assert "Rifts, EXP, D&D, OSE" in await table.referee.slash("help")
    await taps.set_rules(table.referee, "cairn")
    assert "OSE" not in await table.referee.slash("help")


async def test_a_class_that_needs_two_scores_says_so_in_words(club, table):
    club.dice.load(*[2] * 18)
    assert "Halfling needs Con and Dex 9+" in await table.ada.slash("game roll", game="B/X")


@pytest.mark.parametrize("game", ["5e", "OSE", "Shadowdark"])
async def test_a_character_that_was_entered_with_no_level_goes_up_from_the_first(table, game):
    await table.ada.slash("character enter", ruleset=game, scores="15 14 14 10 12 8")
    await table.ada.slash("set", changes="Class=Fighter, HP=8/8")
    for _ in range(4):
        assert "no Level" not in await table.ada.slash("set", changes="Level up")
    assert "Level 5" in (await table.ada.slash("character show")).text.replace("\xa0", " ")
