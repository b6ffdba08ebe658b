"""Spreadsheets as people bring them, as conversations."""

import json

import pytest

from tests.bot.exchange.samples import brought
from tests.cogs.character.test_files import bring, export
from tests.harness import taps
from tests.harness.cast import edit_score, enter, give, manage


async def attach(member, name, **options):
    return await member.slash("character import", file=(name, brought(name)), **options)


async def stored(table):
    _, data = await export(table.referee, what="server")
    return json.loads(data)["characters"]


async def owners(table):
    return [(one["name"], one["owner"]["name"]) for one in await stored(table)]


async def test_a_party_sheet_imports_and_its_names_are_matched_then_or_later(club, table):
    asked = await attach(table.referee, "party-with-players.csv")
    assert asked.private
    assert "Ada plays Kell\nBram plays Mira" in asked
    kell, _ = await stored(table)
    assert kell["scores"]["Str"] == 15
    assert kell["traits"] == {"Class": "Fighter", "HP": {"now": 7, "max": 9}, "Gold": 110}
    assert "Ada now has Kell" in await table.referee.choose(asked, "Who is Ada?", table.ada)
    assert await owners(table) == [("Kell", "Ada"), ("Mira", "Ref")]

    await club.restart()
    assert "Attach the" in await table.bram.slash("character import")
    later = await table.referee.slash("character import")
    assert "Kell" not in later
    assert "No player's name is left" in await table.referee.choose(
        later, "Who is Bram?", table.bram
    )
    assert "From Ref to Bram" in await table.bram.slash("character log")
    assert "Imported 2" in await attach(table.referee, "party-with-players.csv")


async def test_a_character_whose_player_is_unmatched_is_not_the_referees_to_play(table):
    sheet = "Name,Player,UPP,In play too\nKell,Zed,777777,\nDog,Zed,777777,yes"
    asked = await bring(table.referee, sheet)
    assert "Kell" not in await table.ada.slash("party")
    assert "Dog" not in await table.ada.slash("party")
    refusal = await table.referee.slash("roll", expression="2d6+{Dex}")
    assert refusal.private
    await table.referee.choose(asked, "Who is Zed?", table.bram)
    assert "Kell" in await table.ada.slash("party")


async def test_the_referee_can_choose_to_play_one_whose_player_is_unmatched(table):
    await bring(table.referee, "Name,Player,UPP\nKell,Zed,777777")
    assert "Ref's active character" in await manage(table.referee, "Kell", "Play this one")
    assert "Kell" in await table.referee.slash("character show")


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_an_unmatched_name_travels_in_an_export(club, table, form):
    await bring(table.referee, "Name,Player,UPP\nKell,Zed,777777")
    file = await export(table.referee, what="server", format=form)
    assert "Zed plays Kell" in await club.server("B").referee.slash("character import", file=file)


async def test_names_come_in_pages_and_a_transfer_settles_one(table):
    rows = "".join(f"C{n},{name},777777\n" for n, name in enumerate(["Zed", "ZED", *"ABCD"]))
    asked = await bring(table.referee, "Name,Player,UPP\n" + rows)
    assert "Zed plays C0 and 1 more" in asked
    await give(table.referee, table.bram, name="C1")
    assert "Ada now has C0." in await table.referee.choose(asked, "Who is Zed?", table.ada)
    await table.referee.choose(asked, "Who is D?", table.referee)
    assert [name for _, name in await owners(table)] == ["Ada", "Bram", *["Ref"] * 4]
    again = await bring(table.referee, "Name,Player,UPP\nX,E,777777\nY,F,777777")
    assert "F plays Y" in await table.referee.press(again, "Next")


async def test_a_member_given_by_id_has_discords_name(table):
    await bring(
        table.referee,
        f"Name,UPP,Player,Player ID\nKell,777777,Fool,<@{table.ada.id}>\n"
        f"Mira,777777,<@{table.bram.id}>,\nOswin,777777,,<@123456789012345678>",
    )
    assert await owners(table) == [("Kell", "Ada"), ("Mira", "Bram"), ("Oswin", "member …5678")]


async def test_bad_rows_are_named_together_and_the_rest_imports_once(club, table):
    asked = await attach(
        table.referee, "rows-without-scores.csv", ruleset="matrix", player=table.ada
    )
    assert "Row 3, “Wisp”; Row 5, “Shade”: It has no scores" in asked
    assert "No characters" in await table.ada.slash("character list")
    await club.restart()
    answers = await club.at_once([(table.referee, asked, asked.id_of("Import the other 2"))] * 2)
    assert sorted("Imported 2" in answer for answer in answers) == [False, True]
    assert any("Skipped\nRow 3, “Wisp”; Row 5" in answer for answer in answers)
    assert "imported already" in await table.referee.press(asked, "Import the other 2")
    assert await owners(table) == [("Guard", "Ada"), ("Scout", "Ada")]
    assert {one["ruleset"] for one in await stored(table)} == {"matrix"}


async def test_the_rest_heeds_a_new_lock_and_a_mended_file(table):
    asked = await attach(table.ada, "rows-without-scores.csv")
    await bring(table.ada, "Name,UPP\nGuard,777777")
    assert "a later import" in await table.ada.press(asked, "Import the other 2")
    asked = await attach(table.ada, "rows-without-scores.csv")
    await taps.set_rules(table.referee, "traveller", lock=True)
    assert "locked" in await table.ada.press(asked, "Import the other 2")


async def test_hundreds_of_bad_rows_are_named_up_to_the_limit(table):
    alike = await bring(table.ada, "Name,UPP\n" + "Wisp,\n" * 450)
    assert "400 and 401: It has no scores" in alike
    assert "and 50 more" in alike
    assert not alike.buttons
    unlike = await bring(table.ada, "Name,UPP\n" + "".join(f"*,_{n}*\n" for n in range(450)))
    assert "450 characters cannot be read" in unlike


@pytest.mark.parametrize(("page", "name"), [(1252, "Åsa Niño"), (1250, "Łukasz")])
async def test_nothing_is_stored_until_a_spelling_is_picked(club, table, page, name):
    asked = await attach(table.ada, f"windows-{page}.csv")
    assert asked.private
    assert "No characters" in await table.ada.slash("character list")
    await club.restart()
    assert "Imported 1" in await table.ada.press(asked, f"“{name}”")
    assert "imported already" in await table.ada.press(asked, asked.buttons[2])
    assert await owners(table) == [(name, "Ada")]


async def test_a_spelling_from_the_menu_holds_while_bad_rows_are_skipped(table):
    file = "crew.csv", "Name,UPP\nΝίκος,777777\nΖωή,".encode("cp1253")
    asked = await table.referee.slash("character import", file=file, player=table.bram)
    await table.referee.press(asked, asked.buttons[0])
    bad = await table.referee.choose(asked, "Others…", "cp1253")
    assert "Row 3, “Ζωή”" in bad
    await table.referee.press(bad, "Import the other 1")
    assert await owners(table) == [("Νίκος", "Bram")]


@pytest.mark.parametrize(("label", "count"), [("Import without it", 3), ("Import it too", 4)])
async def test_a_hidden_row_is_asked_about(table, label, count):
    asked = await attach(table.referee, "marked.xlsx")
    assert "1 hidden row\nRow 4, “Ghost”" in asked
    assert f"Imported {count}" in await table.referee.press(asked, label)
    assert len(await stored(table)) == count


async def test_a_merged_cell_hides_every_npc_that_it_covers(table):
    await attach(table.referee, "merged-npc.xlsx")
    assert [(one["name"], one["npc"], one["hidden"]) for one in await stored(table)] == [
        ("Boss", True, True),
        ("Spy", True, True),
    ]


async def test_a_workbook_imports_and_another_programs_json_is_refused(table):
    assert "Łukasz" in await attach(table.ada, "crew.xlsx")
    refusal = await attach(table.ada, "foundry-actor.json")
    assert "spreadsheet" in refusal
    assert "character enter" in refusal


async def test_our_csv_carries_wounds_and_scores_before_edits(club, table):
    await enter(table.ada, "traveller", "Kell")
    await edit_score(table.ada, "Soc", 2, "exiled")
    await table.ada.slash("set", changes="End-3")
    for name, amount in (("Dying", 32), ("Dead", 99)):
        await enter(table.ada, "exp", name)
        await table.ada.slash("exp damage", amount=amount, name=name)
    before = await stored(table)
    assert before[0]["lost"] == {"End": 3}
    assert [one["derived"]["state"] for one in before[1:]] == ["dying", "dead"]
    there = club.server("Elsewhere")
    file = await export(table.referee, what="server", format="csv")
    await there.referee.slash("character import", file=file)
    for key in ("scores", "first_scores", "lost", "derived"):
        assert [one[key] for one in await stored(there)] == [one[key] for one in before]


async def test_exceptional_strength_and_a_fraction_are_read_from_cells(table):
    await bring(table.ada, "Name,Str,Dex,Con,Int,Wis,Cha,CR\nBrom,18/00 (+3),9,9,9,9,9,1/4")
    (brom,) = await stored(table)
    assert (brom["scores"]["Str"], brom["traits"]) == (18, {"Exceptional Str": 100, "CR": "1/4"})


async def test_modifiers_alone_are_no_scores_where_scores_have_modifiers(table):
    rules = {"ruleset": "classic", "options": "modifiers=5e"}
    sheet = "Name,Str,Dex,Con,Int,Wis,Cha\nBrom,+4,+2,-1,0,+0,+1"
    assert "looks like modifiers" in await bring(table.ada, sheet, **rules)
    line = "Str +4, Dex +2, Con -1, Int 0, Wis +0, Cha +1"
    assert "looks like modifiers" in await table.ada.slash("character enter", scores=line, **rules)
    assert "looks like modifiers" in await bring(table.ada, sheet)
    assert "Imported" in await bring(table.ada, sheet, ruleset="classic", options="modifiers=none")


async def test_hit_points_an_attack_and_5e_modifiers_are_ready_for_play(club, table):
    assert "1.200 under “Gold” was read as 1,200" in await attach(table.bram, "hit-points.csv")
    (mira,) = await stored(table)
    assert mira["traits"] == {"HP": {"now": 12, "max": 20}, "Range": "30/120", "Gold": 1200}
    sheet = (
        "Name,Str,Dex,Con,Int,Wis,Cha,Longsword\n"
        "Brom,16 (+3),12 (+1),14 (+2),8 (-1),10 (+0),13 (+1),+5 (1d8+3)"
    )
    assert "The file shows 5e modifiers" in await bring(table.ada, sheet)
    club.dice.load(11, 4)
    rolled = await table.ada.slash("roll", expression="Longsword")
    assert "16" in rolled
    assert "1d8+3" in rolled
    assert (await stored(table))[1]["derived"]["modifiers"]["Str"] == 3
