"""Entering a character from a paste."""

import json

import pytest

from tests.cogs.character.test_files import export
from tests.dice.character.pasted.test_reading import CASES, SIX
from tests.dice.character.pasted.test_stat_blocks import BLOCK
from tests.harness import taps
from tests.harness.cast import (
    enter,
)

KELL = "Kell Arden\t789A6B\tAge 34\nScout (4 terms)\tCr20,000\nPilot-2, Survival-1"


async def stored(member, **which):
    _, data = await export(member, format="json", **which)
    (character,) = json.loads(data)["characters"]
    return character


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:30])
async def test_the_collected_lines_are_stored(table, case):
    reply = await table.ada.slash("character enter", ruleset=case["ruleset"], scores=case["text"])
    character = await stored(table.ada)
    assert (character["scores"], character["name"]) == (case["scores"], case.get("name"))
    assert character.get("traits", {}).items() >= case.get("traits", {}).items()
    assert "Not read" not in reply
    assert ("Exceptional Str" in reply) == ("18/50" in case["text"])
    assert ("modifiers are Cepheus's" in reply) == ("Cepheus" in case.get("says", ""))


async def test_the_form_takes_several_lines_and_reads_as_an_import_does(club, table):
    form = await table.ada.slash("character enter", ruleset="traveller", options="dms=cepheus")
    await club.restart()
    assert "Cepheus DM" in await table.ada.fill(form, text=KELL)
    await table.bram.slash("character import", file=("crew.txt", KELL.encode()))
    traits = {"Age": 34, "Career": "Scout (4 terms)", "Credits": 20000, "Pilot": 2, "Survival": 1}
    assert (await stored(table.ada))["traits"] == (await stored(table.bram))["traits"] == traits


async def test_the_form_remembers_the_player_and_the_name(table):
    form = await table.referee.slash(
        "character enter", ruleset="traveller", player=table.bram, name="Jo"
    )
    assert "“Kell Arden”" in await table.referee.fill(form, text=KELL)
    assert (await stored(table.bram))["name"] == "Jo"


async def test_a_hidden_npc_from_the_form_is_private(table):
    form = await table.referee.slash("character enter", ruleset="traveller", hidden=True)
    assert (await table.referee.fill(form, text=KELL)).private


async def test_a_refused_paste_is_handed_back(table):
    form = await table.ada.slash("character enter", ruleset="traveller")
    reply = await table.ada.fill(form, text=f"{KELL}\n\nMira Voss 5C6894")
    assert "more than one UPP" in reply
    assert "Mira Voss" in reply


async def test_what_cannot_be_a_trait_is_listed_as_text(table):
    scores = f"{SIX}, HP 9/8, AC 3, AC 4, Con +2, @everyone [x](http://a.b)"
    reply = await table.ada.slash("character enter", ruleset="classic", scores=scores)
    assert "“HP 9/8”, “AC 4”, “Con +2”" in reply
    assert (await stored(table.ada))["traits"] == {"AC": 3}


async def test_all_that_was_not_read_is_shown(club, table):
    form = await table.ada.slash("character enter", ruleset="classic")
    start = len(club.env.http_requests)
    lines = [f"{'~a' * 28}#{number}#" for number in range(60)]
    reply = await table.ada.fill(form, text="\n".join([SIX, *lines]))
    sent = str([request.json for request in club.env.http_requests[start:]])
    assert reply.private
    assert all(f"#{number}#" in sent for number in range(60))


async def test_a_stat_block_is_ready_to_play(club, table):
    form = await table.ada.slash("character enter", ruleset="classic")
    await table.ada.fill(form, text=BLOCK)
    traits = (await stored(table.ada))["traits"]
    assert traits["Hit Points"] == {"now": 7, "max": 7}
    assert traits["Spear"] == {"roll": "d20+4; 1d6+2"}
    club.dice.load(13, 5)
    rolled = await table.ada.slash("roll", expression="Spear")
    assert "17 = (13) + 4" in rolled
    assert "7 = (5) + 2" in rolled


def checks_on(sheet):
    (menu,) = [control for control in sheet.controls if "options" in control]
    return {option["description"] for option in menu["options"]}


async def test_a_sheet_without_modifiers_takes_those_that_were_pasted(table):
    sheet = await table.ada.slash("character enter", ruleset="classic", scores=CASES[0]["text"])
    assert "5e's. The sheet now uses them" in sheet
    assert checks_on(sheet) == {f"d20+{{{name}.mod}}" for name in CASES[0]["scores"]}


@pytest.mark.parametrize("options", ["modifiers=bx", "modifiers=none"])
async def test_a_chosen_table_stays_until_the_button_is_pressed(club, table, options):
    sheet = await table.ada.slash(
        "character enter", ruleset="classic", scores=CASES[0]["text"], options=options
    )
    assert "d20<={Str}" in checks_on(sheet)
    await club.restart()
    await table.ada.press(sheet, "Use 5e modifiers")
    assert checks_on(sheet) == {f"d20+{{{name}.mod}}" for name in CASES[0]["scores"]}
    assert "Use 5e modifiers" not in sheet.buttons


async def test_a_spreadsheet_with_columns_of_modifiers_reads_as_its_paste_does(table):
    pasted = f"{CASES[0]['text']} HP 7 (2d6), Spear +4 (1d6+2)"
    await table.ada.slash("character enter", ruleset="classic", scores=pasted, name="Mira")
    rows = (
        b"Name,Str,Mod,Dex,Mod,Con,Mod,Int,Mod,Wis,Mod,Cha,Mod,HP,Spear\n"
        b"Mira,15,2,12,1,14,2,8,-1,10,0,13,1,7 (2d6),+4 (1d6+2)"
    )
    await table.bram.slash("character import", file=("party.csv", rows))
    entered, imported = await stored(table.ada), await stored(table.bram)
    assert (entered["scores"], entered["traits"]) == (imported["scores"], imported["traits"])
    checks = checks_on(await table.bram.slash("character show"))
    assert checks == checks_on(await table.ada.slash("character show"))
    assert {"d20+{Dex.mod}", "d20+4; 1d6+2"} <= checks


async def test_modifiers_of_no_table_lead_to_the_choice(table):
    scores = CASES[0]["text"].replace("(-1)", "(+4)")
    sheet = await table.ada.slash("character enter", ruleset="classic", scores=scores)
    assert "5e" in (await table.ada.press(sheet, "Choose modifiers")).buttons


@pytest.mark.parametrize(
    "scores",
    [
        "Str +4, Dex -1, Con +3, Int 0, Wis +1, Cha -1",
        "Orc STR DEX CON INT WIS CHA +3 +1 +3 -2 +0 +0 HP 15",
        "Drake, HP 90, Str +7, Dex +2, Con +6, Int +3, Wis +2, Cha +4",
        "Str 7, Dex 1, Con 3, Int -2, Wis 0, Cha 0",
        "Str 3, Dex 1, Con 3, Int 2, Wis 1, Cha 1",
    ],
)
async def test_modifiers_are_scores_only_in_a_game_that_says_so(table, scores):
    given = {"ruleset": "classic", "scores": scores}
    assert "looks like modifiers" in await table.ada.slash("character enter", **given)
    sheet = await table.ada.slash("character enter", options="modifiers=none", **given)
    assert "Entered by Ada" in sheet


async def test_palladium_pools_become_trackers(table):
    line = (
        next(case["text"] for case in CASES if case["ruleset"] == "rifts")
        + " Hit Points: 40, S.D.C.: 30"
    )
    await table.ada.slash("character enter", ruleset="rifts", scores=line)
    assert "35" in await table.ada.slash("set", changes="SDC-35")


async def test_bare_scores_after_a_name_still_need_their_order(table):
    reply = await table.ada.slash(
        "character enter", ruleset="classic", scores="Al 15 12 14 8 10 13"
    )
    assert "different orders" in reply


async def test_entering_by_upp_names_and_options(table):
    for scores in ("789a6b", "7, 8, 9, 10, 6, 11", "soc:11 str=7 Dex 8; End 9 Int 10 Edu 6"):
        sheet = await table.ada.slash("character enter", ruleset="traveller", scores=scores)
        assert "UPP 789A6B" in sheet
        assert "Straight" not in sheet
    options = "Abilities = Body, Mind, Soul modifiers:5e"
    sheet = await table.ada.slash(
        "character enter", ruleset="classic", scores="16 9 10", options=options
    )
    assert "Body     16   +3" in sheet
    for options, cause in (("luck=3", "not an option"), ("level=2; level=3", "twice")):
        assert cause in await enter(table.ada, "rifts", options=options)
    assert "not a UPP" in await table.ada.slash("character enter", ruleset="traveller", scores="77")


async def test_only_a_referee_enters_for_another_or_past_a_lock(table):
    assert "Only a referee" in await enter(table.ada, "exp", player=table.bram)
    await taps.set_rules(table.referee, "traveller", lock=True)
    assert "locked" in await enter(table.ada, "traveller")
    assert "Entered by Ref" in await enter(table.referee, "exp", player=table.bram)
    assert "Bram\nKell" in await table.bram.slash("character show")


@pytest.mark.parametrize("ruleset", ["classic", "matrix"])
async def test_bare_scores_for_the_usual_six_need_an_order(table, ruleset):
    async def bare(**options):
        return await enter(table.ada, ruleset, scores="15 14 13 12 10 8", **options)

    refusal = await bare()
    assert refusal.private
    assert "Str 15, Dex 14, Con 13, Int 12, Wis 10, Cha 8" in refusal
    fifth, older = "Str, Dex, Con, Int, Wis, Cha", "Str, Int, Wis, Con, Dex, Cha"
    assert f"Read in the order {fifth}." in await bare(options=f"abilities={fifth}")
    await taps.set_rules(table.referee, ruleset)
    assert "different orders" in await bare()
    await taps.set_rules(table.referee, ruleset, abilities=older)
    assert f"Read in the order {older}." in await bare()
