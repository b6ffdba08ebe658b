"""Playing by a game: checks by name, figures, named changes and tables."""

import json

import pytest

from tests.cogs.game.test_making import wizard
from tests.harness import taps
from tests.harness.cast import LANTERN_WATCH, add_game, enter


async def roll(member, text, *faces, **options):
    member.server.club.dice.load(*faces)
    return await member.slash("roll", expression=text, **options)


async def change(member, text, *faces):
    member.server.club.dice.load(*faces)
    return await member.slash("set", changes=text)


@pytest.fixture
async def mira(table):
    await wizard(table.ada)
    return table.ada


@pytest.fixture
async def harvey(club, table):
    club.dice.load(*[4] * 24)
    await table.ada.slash("game roll", game="CoC", name="Harvey")
    await change(table.ada, "Spot Hidden=60")
    return table.ada


@pytest.fixture
async def wren(club, table):
    """A warden with Brawn 9, Wits 12, Nerve 3, HP 4, Ward 3 and Oil 4."""
    await add_game(table.referee)
    await taps.set_rules(table.referee, "own-lantern-watch")
    club.dice.load(4, 4, 6, 6, 1, 2, 3, 2, 5, 1)
    await table.ada.press(await table.ada.slash("game roll", name="Wren"), "Warden")
    return table.ada


async def test_a_name_rolls_the_games_check(mira):
    for text, faces, shown in (
        ("Dex save", [10], "12 = (10) + 2"),
        ("intelligence saving throw", [10], "13 = (10) + 3"),
        ("save vs Wis", [10], "12 = (10) + 2"),
        ("Stealth adv", [4, 17], "19 = (~~4~~ 17) + 2"),
        ("sleight of hand with disadvantage", [4, 17], "6 = (4 ~~17~~) + 2"),
        ("Str", [10], "12 = (10) + 2"),
        ("Strength check", [10], "12 = (10) + 2"),
        ("Arcana+1d4", [10, 2], "15 = (10) + 3 + (2)"),
        ("History dc 15", [10], "13 failure by 2"),
        ("2#Cha", [10, 11], "9 = (10) + (−1)\n10 = (11)"),
        ("Dex+1d8", [5], "7 = 2 + (5)"),
    ):
        assert shown in await roll(mira, text, *faces), text


async def test_a_check_that_could_be_two_asks(club, mira):
    rolled = club.dice.rolled
    asked = await roll(mira, "Dex Stealth")
    assert asked.private and "Is the check on Dex or on Stealth?" in asked
    assert "Dex save" in (await roll(mira, "Dex sav")).buttons
    assert "Did you mean Stealth?" in await roll(mira, "Stelth")
    assert club.dice.rolled == rolled
    assert "Stealth check" in await mira.press(asked, "Stealth alone")


@pytest.mark.parametrize(
    ("text", "face", "shown"),
    [
        ("Spot Hidden", 11, "11 Extreme"),
        ("spot hidden", 13, "13 Hard"),
        ("d100<=Spot Hidden", 11, "11 Extreme"),
        ("Spot Hidden+10", 70, "70 Regular"),
        ("Spot Hidden/2", 31, "31 Failure"),
        ("Listen", 96, "96 Fumble"),
        ("Sanity", 1, "1 Critical"),
        ("Spot Hidden <= 20", 11, "11 success by 9"),
    ],
)
async def test_a_result_has_its_band(harvey, text, face, shown):
    assert shown in await roll(harvey, text, face)


async def test_the_band_is_in_the_history_a_repeat_and_a_group_check(club, table, harvey):
    first = await roll(harvey, "Spot Hidden", 11)
    club.dice.load(30)
    assert "30 Hard" in await harvey.press(first, "Roll again")
    assert "11 Extreme" in await harvey.slash("rolls")
    board = await table.referee.slash("group roll", expression="spot hidden")
    club.dice.load(12)
    await harvey.press(board, "Roll")
    assert "Extreme" in board and "1 of 1 passed" in board and ".check" not in board


async def test_a_modifier_under_a_d20_asks_where_it_goes(club, table):
    club.dice.load(*[3] * 9)
    await table.ada.press(await table.ada.slash("game roll", game="Cairn"), "No swap")
    for label, shown in (("The score", "10 success by 1"), ("The die", "12 failure by 3")):
        asked = await roll(table.ada, "Str+2")
        club.dice.load(10)
        assert shown in await table.ada.press(asked, label)


async def test_a_traveller_rolls_a_task_with_or_without_the_skill(club, table):
    ada = table.ada
    await enter(ada, "traveller", scores="7A7777")
    for text in ("Pilot+Dex", "Dex+Pilot", "pilot + dex 8+"):
        answer = await roll(ada, text, 3, 4)
        assert "\n6 " in answer and "no pilot −3" in answer.text.lower()
    await change(ada, "Pilot-2")
    assert "11 = (3 4) + 2 + 2" in await roll(ada, "Pilot+Dex", 3, 4)
    asked = await roll(ada, "Pilto+Dex")
    assert asked.buttons == ["Pilot", "Roll unskilled"]
    assert "Did you mean Dex?" in await roll(ada, "Pilot+Dexx")


async def test_a_check_is_in_the_sheets_menu_and_among_the_suggestions(club, harvey):
    sheet = await harvey.slash("character show")
    club.dice.load(12)
    assert "12 Extreme" in await harvey.choose(sheet, "Roll…", "rules:Pow check")
    assert "Spot Hidden" in await harvey.suggestions("roll", "expression", "spot")


async def test_a_trait_replaces_a_figure_until_it_is_removed(mira):
    assert "AC 12 → 16" in await change(mira, "Armor Class=16")
    assert "AC 16" in await mira.slash("character show")
    assert "AC 16 → 12, by the rules" in await change(mira, "AC=")
    undo = await change(mira, "AC+1")
    assert "AC 12 → 13" in undo
    await mira.press(undo, "Undo")
    await change(mira, "Dex-4")
    assert "AC 10" in await mira.slash("character show")


async def test_a_figure_of_ones_own_follows_its_names_and_can_count_dice(table):
    ada = table.ada
    await enter(ada, "classic", options="modifiers=5e")
    await change(ada, "Level=2, Prowl=[25+5*{Level}], Sneak=[Level/2]")
    await change(ada, "Level+2")
    assert "Prowl 45" in await ada.slash("character show")
    assert "Prowl 45 · 25+5*{Level}" in await ada.press(await ada.slash("character show"), "Traits")
    assert "6 = (~~2~~ 6)" in await roll(ada, "{Sneak}d6kh1", 2, 6)
    assert "would follow from itself" in await change(ada, "Level=[{Prowl}/5]")
    await change(ada, "Level=0")
    assert "is 0, so it counts no dice" in await roll(ada, "{Sneak}d6")


async def test_a_long_rest_is_one_command_with_one_undo(mira):
    await change(mira, "HP-5, Slots 1-2")
    rest = await change(mira, "long rest")
    assert "HP 2 → 7 of 7" in rest and "Slots 1 0 → 2 of 2" in rest
    assert "Passed over: no " in rest and "Slots 9" in rest
    await mira.press(rest, "Undo")
    assert "HP 2 of 7" in await mira.slash("character show")
    assert "Did you mean Long rest?" in await change(mira, "Long rset")


async def test_a_named_change_grows_a_score_and_logs_its_source(wren):
    grown = await change(wren, "Warden")
    assert "Brawn 9 → 10" in grown and "edited" not in grown
    assert "Warden: Ward stays 3 of 3; Brawn 9 → 10" in await wren.slash("character log")
    await wren.press(await change(wren, "Wits=11"), "Change it for good")
    page = await wren.press(await wren.slash("character show"), "Dice")
    assert "Before edits\nWits 12\n" in page
    assert "✎" not in await roll(wren, "Brawn")


async def test_a_hit_empties_each_in_turn_down_to_the_floor(table, wren):
    async def hit(amount):
        fight = await table.referee.slash("fight")
        menu = fight.controls[0]
        form = await table.referee.choose(fight, menu["placeholder"], menu["options"][0]["value"])
        await table.referee.submit(form, amount)
        return await wren.slash("character show")

    sheet = await hit("4")
    assert "Ward 0 of 3" in sheet and "HP 3 of 4" in sheet and "Down" not in sheet
    sheet = await hit("9")
    assert "HP 0 of 4" in sheet and "Down" in sheet


async def test_only_the_last_thing_that_a_hit_empties_puts_a_character_down(club, table):
    club.dice.load(*[3] * 9, 4)
    await table.ada.press(await table.ada.slash("game roll", game="Cairn"), "No swap")
    lost = await change(table.ada, "HP-6")
    assert "HP 4 → 0 of 4, 2 short" in lost and "Down" not in lost
    assert "Down" in await change(table.ada, "HP=max, Str-9")


async def test_a_score_below_zero_can_still_be_wounded(club, table):
    club.dice.load(*[3] * 12)
    await table.ada.slash("game roll", game="Mörk Borg", method="straight")
    assert "Agility 0 → −2 of 0" in await change(table.ada, "Agility-2")
    assert "8 failure by 4" in await roll(table.ada, "Agility", 10)


async def test_a_table_is_rolled_by_name_and_its_changes_apply_once(club, table, wren):
    drawn = await roll(wren, "2#Keepsake", 4, 6, 3, 2)
    assert "> 3 flasks of oil" in drawn and "> The ferry is late" in drawn
    assert "3 flasks of oil" in await wren.slash("rolls")
    assert (await table.bram.press(drawn, "Apply")).private
    await club.restart()
    assert "Keepsake 2#1d6:\nOil 4 of 4 → 6 of 6" in await wren.press(drawn, "Apply")
    assert (await wren.press(drawn, "Apply")).private
    assert "The ferry is late" in await roll(wren, "Rumour+5", 1)


async def test_a_blind_roll_on_a_table_shows_its_row_only_to_referees(table, wren):
    await roll(wren, "Keepsake", 4, 3, visibility="blind")
    assert all("flasks" not in one.content for one in table.channel.history(viewer=wren.actor))
    assert "flasks" not in await wren.slash("rolls")
    assert "3 flasks of oil" in await table.referee.slash("rolls")


async def test_someone_with_no_character_rolls_the_games_tables_but_no_check(table, wren):
    drawn = await roll(table.referee, "Keepsake", 4, 1)
    assert "1 flasks of oil" in drawn and "Apply" not in drawn.buttons
    assert "Rumour" in await table.referee.suggestions("roll", "expression", "rum")
    assert (await roll(table.referee, "Wits")).private


async def entered(table, game, scores):
    await enter(table.ada, game, scores=scores)
    return table.ada


ROGUE = "Str 10, Dex 16, Con 12, Int 10, Wis 12, Cha 8, Class: Rogue, Level 5, HP 38"
INVESTIGATOR = (
    "Str 50 Con 50 Dex 50 App 50 Pow 50 Siz 50 Int 70 Edu 50\nSpot Hidden 60%, Fighting (Brawl) 45%"
)
SCOUT = "797777 Electronics (comms)-1, Jack-of-all-Trades-2"
PEASANT = "Strength 9, Agility 13, Stamina 16, Personality 9, Intelligence 9, Luck 9"


@pytest.mark.parametrize(
    ("game", "scores", "text", "faces", "shown"),
    [
        ("5e", ROGUE, "Dex save", [10], "16 = "),
        ("5e", ROGUE, "Wis save+1d4 dc 13", [10, 2], "13 success"),
        ("5e", ROGUE, "Stealth adv+1d6", [4, 10, 2], "15 = "),
        ("5e", ROGUE, "Dexterity (Stealth)", [10], "13 = "),
        ("5e", ROGUE, "Dex+1d6", [2], "5 = "),
        ("5e", ROGUE, "Dex+1d4 dc 10", [], "with dice added?"),
        ("5e", ROGUE, "Proficiency+1d8", [], "with dice added?"),
        ("5e", ROGUE, "init", [10], "13 = "),
        ("5e", ROGUE, "Spell attack", [], "as its Class gives none"),
        ("CoC", INVESTIGATOR, "Brawl", [40], "40 Regular"),
        ("CoC", INVESTIGATOR, "Fighting (Brawl)", [40], "40 Regular"),
        ("CoC", INVESTIGATOR, "Spot Hidden hard", [50], "50 failure by 20"),
        ("CoC", INVESTIGATOR, "Spot Hidden+10 Extreme", [14], "14 success"),
        ("CoC", INVESTIGATOR, "Spot Hidden [hard rain]", [50], "50 Regular"),
        ("CoC", INVESTIGATOR, "Idea", [30], "30 Hard"),
        ("Mongoose Traveller", SCOUT, "Initiative", [2, 1], "4 = "),
        ("Mongoose Traveller", SCOUT, "Electronics (sensors)+Edu", [2, 1], "3 = "),
        ("Mongoose Traveller", SCOUT, "Medic+Edu", [2, 1], "2 = "),
        ("DCC", PEASANT, "Reflex save DC 10", [9], "10 success"),
        ("DCC", PEASANT, "save vs fort", [9], "11 = "),
        ("Mörk Borg", "+1 0 0 0", "Agility DR14", [12], "13 failure by 1"),
        ("Mörk Borg", "+1 0 0 0", "Defense", [11], "12 success"),
        ("OSE", "9 9 9 9 9 9, Class: Fighter", "save vs poison", [12], "12 success"),
        ("Cairn", "Strength 9, Dexterity 9, Willpower 12", "will save", [12], "12 success"),
    ],
)
async def test_rolls_as_each_table_types_them(club, table, game, scores, text, faces, shown):
    ada = await entered(table, game, scores)
    club.dice.load(*faces)
    assert shown in await ada.slash("roll", expression=text)
    assert club.dice.rolled == len(faces)


async def test_a_group_check_can_need_a_band_or_add_a_die(club, table):
    await entered(table, "CoC", INVESTIGATOR)
    club.dice.load(50)
    board = await table.referee.slash("group roll", expression="Spot Hidden hard", for_all=True)
    assert "against 30" in board and "0 of 1 passed" in board
    club.dice.load(50)
    board = await table.referee.slash("group roll", expression="Spot Hidden [hard]", for_all=True)
    assert "against 60" in board and "1 of 1 passed" in board
    await entered(table, "5e", ROGUE)
    club.dice.load(10, 2)
    board = await table.referee.slash("group roll", expression="Wis save+1d4 dc 13", for_all=True)
    assert "1 of 1 passed" in board


async def test_a_class_takes_no_hit_points_away_and_saves_follow_it(table):
    ada = await entered(table, "5e", ROGUE)
    await ada.slash("set", changes="HP-8, Wizard")
    sheet = " ".join((await ada.slash("character show")).text.split())
    for words in ("HP 30 of 38", "Hit Dice 5 of 5", "Dex 16 +3 +3", "Wis 12 +1 +4"):
        assert words in sheet


async def test_a_named_change_passes_over_a_number_that_has_no_maximum(table):
    ada = await entered(table, "5e", ROGUE)
    assert "maximum of Slots 1" in await ada.slash("set", changes="HP-5, Slots 1=2, Long rest")


POOL = """name = "Pool"
[check]
roll = "max(1, {X})d6kh1"
unskilled = 0
[check.bands]
Mixed = "4-5"
Full = "6"
Bad = "3-"
"""


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("Hunt", [5, 1], "5 Mixed"),
        ("Hunt+1", [1, 2, 6], "6 Full"),
        ("Hunt+1d", [1, 2, 3], "3 Bad"),
        ("Sway", [4], "4 Mixed"),
        ("{Hunt}d6>=6", [], "count successes"),
        ("({Hunt}+1)d6cs>=6", [6, 6, 1], "2 = "),
    ],
)
async def test_a_rating_counts_dice_and_a_band_is_a_range(club, table, text, faces, shown):
    await add_game(table.referee, POOL)
    await table.ada.slash("game roll", game="Pool")
    await table.ada.slash("set", changes="Hunt=2")
    club.dice.load(*faces)
    assert shown in await table.ada.slash("roll", expression=text)
    assert club.dice.rolled == len(faces)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('[check]\nroll = "{X}d6>=6"', "count successes"),
        ('[check]\nroll = "d20<=X"\n[check.bands]\nHard = "<={X}/2"', "in braces"),
        ('[tables.Sword]\nrows = "1 4\\n2 6\\n3 6\\n4 6\\n5 6\\n6 8\\n7+ 10"', "what to roll"),
        ('[tables.Loot]\nrows = "Coins -> Silver+100\\nDust"', "after =>"),
        ('[[steps]]\nset = "Nerve+1"', "Nerve.max+1"),
        ('[steps]\nset = "A=1"\n[steps]\nset = "B=1"', "double brackets"),
        ('[methods.Buy]\nmethod = "point-buy"\ncosts = { 8 = 0 }', "8:0,1,2"),
        ('[figures]\nGuard = 1\n[aliases]\nDefence = "Gaurd"', "Did you mean Guard?"),
    ],
)
async def test_what_would_go_wrong_in_play_is_told_when_it_is_added(table, lines, told):
    text = f'name = "Slips"\nabilities = ["Nerve", "Wits"]\n{lines}'
    assert told in await add_game(table.referee, text)


async def test_an_ability_that_a_later_version_brings_is_not_rolled_unskilled(table, wren):
    await add_game(table.referee, LANTERN_WATCH.replace("Nerve", "Grace"))
    assert "has no “Grace”" in await wren.slash("roll", expression="Grace")


async def test_a_trait_keeps_a_name_that_also_spells_out_an_ability(table):
    traits = {"Personality": "Grim"}
    scores = dict.fromkeys(("Str", "Agi", "Sta", "Per", "Int", "Luck"), 9)
    one = {"name": "Hob", "ruleset": "dcc", "scores": scores, "traits": traits}
    file = json.dumps({"format": "rollwright", "version": 1, "characters": [one]})
    await table.ada.slash("character import", file=("hob.json", file.encode()))
    assert "“Grim” → “Glad”" in await table.ada.slash("set", changes="Personality=Glad")
    assert "Agi check" in await roll(table.ada, "Agility")
