"""A campaign's named changes, and the NPCs that are made from them."""

import pytest

from dice.rulesets import RULESETS, games
from tests.harness import taps
from tests.harness.cast import add_game, enter, give, open_to_players, reveal

GOBLIN = "HP 1d8-1, AC 6, Axe 1d6"


async def save(table, name, line):
    return await table.referee.slash("set", changes=line, save=name)


async def test_saving_changes_nobody_and_applying_is_no_edit(club, table):
    await enter(table.referee, "classic", "Own")
    await table.ada.slash("classic roll", name="Kell", method="3d6-in-order")
    saved = await save(table, "Fighter", "HP.max=1d8, Str.max+1, Gold=3d6*10, Slots=max")
    assert saved.private and club.dice.rolled == 18
    assert "HP" not in await table.referee.slash("character show")
    club.dice.load(5, 1, 2, 3)
    applied = await table.referee.slash("set", changes="fighter", name="Kell")
    for words in ("Fighter:", "HP 5 of 5", "Gold 60", "Passed over: no Slots"):
        assert words in applied
    assert "edited" not in applied.text + (await table.ada.slash("character show")).text


async def test_only_an_open_change_is_a_players_to_use_or_to_be_told_of(table):
    await enter(table.ada, "matrix")

    async def tried():
        return [(await table.ada.slash("set", changes=it)).text for it in ("Bounty", "Bounti")]

    before = await tried()
    saved = await save(table, "Bounty", "Gold=500")
    assert await tried() == before
    await open_to_players(table.referee, saved)
    made, slip = await tried()
    assert "Gold 500" in made and "Did you mean Bounty?" in slip
    assert not await table.ada.suggestions("game npc", "template")


async def test_what_could_mean_two_things_is_asked_when_it_is_saved(table):
    await enter(table.ada, "traveller")
    asked = await save(table, "Scout", "Laser=3d6, Edu+1, Pilot-1")
    for label in ("Save 3d6 as Laser", "Raise Edu for good", "Set Pilot to 1"):
        assert "Nothing here yet" in await table.referee.slash("table")
        asked = await table.referee.press(asked, label)
    assert "Saved" in asked
    applied = await table.referee.slash("set", changes="Scout", name="Kell")
    assert "Laser [3d6]" in applied and "Pilot 1 (new)" in applied and "Edu " in applied


async def test_a_level_that_was_saved_before_the_game_was_known_takes_nothing(table):
    await save(table, "Scout", "Pilot-1")
    await enter(table.ada, "traveller")
    assert "Pilot 1 (new)" in await table.referee.slash("set", changes="Scout", name="Kell")
    assert "a level to set" in await table.referee.slash("set", changes="Scout", name="Kell")


async def test_a_change_of_the_games_name_may_build_on_the_games(table):
    await add_game(table.referee, 'name = "G"\nchanges.Rest = "Oil=4"')
    await table.ada.slash("game roll", game="G", name="Kell")
    await save(table, "Rest", "Rest, Bread=1")
    applied = await table.referee.slash("set", changes="Rest", name="Kell")
    assert "Oil 4" in applied and "Bread 1" in applied
    assert "Bread" not in await table.ada.slash("set", changes="Rest")


async def test_changes_that_name_one_another_end(table):
    await enter(table.ada, "matrix")
    for name, line in (("Ping", "X=1"), ("Pong", "Ping"), ("Ping", "Pong")):
        await save(table, name, line)
    assert (await table.referee.slash("set", changes="Ping", name="Kell")).private
    await save(table, "Ten", ", ".join(["X=1"] * 10))
    assert "over 100 changes" in await save(table, "Many", ", ".join(["Ten"] * 11))


async def test_a_name_with_a_number_is_not_a_change_to_that_number(table):
    await enter(table.ada, "matrix")
    await open_to_players(table.referee, await save(table, "Level 2", "Level=2, XP=0"))
    assert "XP 0" in await table.ada.slash("set", changes="Level 2")
    assert "Level 2 → 0" in await table.ada.slash("set", changes="Level-2")


async def test_a_change_is_edited_in_a_form_and_one_saved_over_is_handed_back(club, table):
    shown = await save(table, "Kit", "Gold=5")
    form = await table.referee.press(shown, "Edit")
    assert form.shown == {"text": "Gold=5"}
    await table.referee.submit(form, "Gold=6\nRope=1")
    assert "Gold=6\nRope=1" in shown
    again = await save(table, "kit", "Gold=7")
    assert club.env.backend.cdn.get(again.raw.attachments[0].url) == b"Gold=6, Rope=1"


async def test_save_beside_a_name_is_refused(table):
    refused = await table.referee.slash("set", changes="Gold=5", save="Kit", name="Kell")
    assert "Saving changes nobody" in refused


@pytest.mark.parametrize("game", [None, *RULESETS, *(one.id for one in games())])
async def test_six_goblins_are_in_a_fight_in_two_commands_in_any_campaign(club, table, game):
    referee = table.referee
    if game:
        await taps.set_rules(referee, game)
    assert "template:Goblin" in await save(table, "Goblin", GOBLIN)
    club.dice.load(1, 2, 3, 4, 5, 8)
    made = await referee.slash("game npc", template="goblin", count=6)
    assert made.private and "Goblin" not in await table.ada.slash("character list")
    fight = await referee.slash("fight", add="Goblin")
    for number, points in enumerate((1, 1, 2, 3, 4, 7), 1):
        assert f"Goblin {number} · HP {points}/{points}" in fight
    await referee.submit(await referee.choose(fight, "Hit or heal", "6"), "3")
    assert "Goblin 6 · HP 4/7" in fight
    club.dice.load(4)
    assert "4 = (4)" in await referee.slash("roll", expression="Axe", character="Goblin 2")
    sheet = await referee.slash("character show", name="Goblin 6")
    await referee.press(sheet, "Dice")
    assert "1d8-1: 7 (8)" in sheet
    assert "Edit a score" not in (await referee.press(sheet, "Manage")).buttons


@pytest.mark.parametrize("game", ["old-school-essentials", "dnd-5e", "dcc", "mork-borg"])
async def test_a_monster_rolls_its_games_initiative_with_no_modifier(club, table, game):
    await taps.set_rules(table.referee, game)
    await save(table, "Goblin", GOBLIN)
    await table.referee.slash("game npc", template="Goblin")
    club.dice.load(5)
    check = await table.referee.slash("group roll", expression="Initiative", npcs="Goblin")
    assert "Goblin · 5" in check


async def test_a_monsters_scores_are_its_games(club, table):
    await save(table, "Goblin", "AC 15, HP 7, STR 8, DEX 14")
    made = await table.referee.slash("game npc", game="5e", template="Goblin")
    assert "Str" in made and "Con" not in made
    club.dice.load(10)
    assert "12 = (10) + 2" in await table.referee.slash(
        "roll", expression="Dex", character="Goblin"
    )


async def test_a_template_that_needs_scores_is_laid_over_rolled_ones(club, table):
    made = await table.referee.slash("game npc", game="5e", template="Wizard")
    assert "Int " in made and "HP" in made and "edited" not in made
    await save(table, "Goblin", GOBLIN)
    made = await table.referee.slash("game npc", game="5e", template="Goblin", method="Point buy")
    assert "Con " in made and "Class" not in made
    await save(table, "Marine", "Blade=1, Str=12")
    made = await table.referee.slash("game npc", game="traveller", template="Marine")
    assert "UPP C" in made and "Blade 1" in made


async def test_a_hundred_are_made_from_a_games_own_monster(table):
    await add_game(table.referee)
    assert "Ghoul" in await table.referee.suggestions("game npc", "template", "gh", game="LW")
    made = await table.referee.slash("game npc", game="LW", template="Ghoul", count=100)
    assert "100 NPCs" in made and "Ghoul 20 #20 · HP" in made


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"template": "Goblni"}, "Did you mean Goblin?"),
        ({"template": "Kit"}, "Kit gives no hit points"),
        ({"template": "Kit", "game": "OSE"}, "Kit gives no hit points"),
        ({"template": "Goblin", "by_hand": True}, "no choice to make by hand"),
    ],
)
async def test_what_cannot_make_an_npc_is_refused_before_any_die(club, table, options, cause):
    await save(table, "Goblin", GOBLIN)
    await save(table, "Kit", "Gear+Rope")
    assert cause in await table.referee.slash("game npc", **options)
    assert not club.dice.rolled


async def test_a_revealed_monster_tells_no_template_and_sets_no_game(table):
    await save(table, "Hag", GOBLIN)
    await table.referee.slash("game npc", template="Hag", name="Granny")
    await reveal(table, "Granny")
    shown = [await table.ada.slash(f"character {it}", name="Granny") for it in ("show", "log")]
    assert "HP" in shown[0] and not any("Hag" in one for one in shown)
    await give(table.referee, table.ada, "Granny")
    assert "no game yet" in await table.ada.slash("game roll")


@pytest.mark.parametrize(
    ("ruleset", "line", "shown"),
    [("rifts", "SDC.max+10, MDC-5, PE.max+1", "no MDC"), ("exp", "HPS.max+3, CON.max+1", "HPS")],
)
async def test_a_rulesets_own_trackers_grow_with_no_edit_mark(club, table, ruleset, line, shown):
    await taps.set_rules(table.referee, ruleset)
    club.dice.load(*[3] * 24)
    await table.referee.slash(f"{ruleset} npc", name="Kell")
    assert "Saved" in await save(table, "Boxing", line)
    applied = await table.referee.slash("set", changes="Boxing", name="Kell")
    assert shown in applied and "→" in applied and "edited" not in applied
    sheet = await table.referee.slash("character show", name="Kell")
    await table.referee.press(sheet, "Dice")
    assert "edit" not in sheet


async def test_a_monsters_scores_may_be_dice_and_must_fit_its_game(club, table):
    await taps.set_rules(table.referee, "call-of-cthulhu")
    saved = await save(table, "Deep one", "STR (3D6+6)x5, CON 3D6x5, HP 13")
    assert "Not read" not in saved
    club.dice.load(1, 1, 1, 2, 2, 2)
    sheet = (await table.referee.slash("game npc", template="Deep one")).text.upper().split()
    assert [sheet[sheet.index(name) + 1] for name in ("STR", "CON")] == ["45", "30"]
    await save(table, "Old one", "SIZ 1050, HP 160")
    assert "999" in await table.referee.slash("game npc", template="Old one")
    assert "Old one" not in await table.referee.slash("character list")


@pytest.mark.parametrize(
    ("game", "line", "roll", "says"),
    [
        ("5e", "AC 18 HP 9 Saving Throws Dex +4 Skills Perception +8", "Perception", "(10) + 8"),
        ("DCC", "AC 12; hp 3; SV Fort +1, Ref +3, Will -1", "Ref save", "(10) + 3"),
        ("OSE", "AC 5 [14], HP 9, SV D11 W12 P13 B14 S15, ML 9", "Death save", "failure by 1"),
    ],
)
async def test_a_monster_rolls_what_its_stat_line_prints(club, table, game, line, roll, says):
    await save(table, "Ogre", line)
    await table.referee.slash("game npc", game=game, template="Ogre")
    club.dice.load(10)
    assert says in await table.referee.slash("roll", expression=roll, character="Ogre")
    assert "AC 10" not in await table.referee.slash("character reveal", name="Ogre")


async def test_hit_points_from_a_named_change_have_a_maximum(table):
    await enter(table.ada, "matrix")
    await save(table, "Squire", "HP=10")
    assert "HP 10 of 10" in await table.referee.slash("set", changes="Squire", name="Kell")


@pytest.mark.parametrize("game", ["5e", "DCC"])
async def test_a_monster_with_every_score_has_no_percentile_and_lacks_no_step(table, game):
    await save(table, "Orc", "HP=15, Str=16, Dex=12, Con=16, Int=7, Wis=11, Cha=10, Luck=9")
    made = await table.referee.slash("game npc", game=game, template="Orc")
    assert "HP 15 of 15" in made and "compares" not in made and "Occupation" not in made
