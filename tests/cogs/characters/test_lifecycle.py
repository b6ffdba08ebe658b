"""A character's life after the roll."""

import pytest

from tests.harness import taps
from tests.harness.cast import (
    add_note,
    edit_score,
    enter,
    give,
    hide,
    make_active,
    manage,
    manage_panel,
    notes,
    rename,
    restore,
    retire,
    second_campaign,
)
from tests.harness.records import query


async def test_the_active_character_is_the_chosen_one_or_else_the_newest_in_play(table):
    async def active():
        return (await table.bram.slash("character show", player=table.ada)).raw.embeds[0].title

    for name in ("Kell", "Mira", "Oswin"):
        await table.ada.slash("traveller roll", name=name)
    assert await active() == "Oswin"
    assert "Ada's active" in await make_active(table.ada, "kell")
    assert await active() == "Kell"
    stale = await manage_panel(table.ada, "Kell")
    retired = await retire(table.ada)
    assert retired.text == "Kell #1 · Retired.\nAda's active character is Oswin."
    assert await active() == "Oswin"
    for label in ("In play too", "Died", "Retire"):
        refusal = await table.ada.press(stale, label)
        assert "Kell is retired, so nothing was changed" in refusal
    restoring = refusal.id_of("Restore")
    assert "Back from retirement" in await table.ada.press(refusal, "Restore")
    assert "not retired" in await table.ada.press_id(refusal, restoring)
    await make_active(table.referee, "Kell")
    assert await active() == "Kell"
    log = await table.bram.slash("character log", name="Kell")
    assert "Ada\nBack from retirement." in log
    assert "Ref\nMade the active character." in log


async def test_the_newest_character_can_be_kept_active(table):
    await enter(table.ada, "traveller")
    panel = await manage_panel(table.ada)
    assert "Play this one" not in panel.buttons
    assert not (await table.ada.press(panel, "Keep active")).private
    assert "Keep active" not in panel.buttons
    await enter(table.ada, "traveller", "Mira")
    assert "Ada\nKell" in await table.ada.slash("character show")


async def test_only_the_owner_or_the_campaigns_referee_changes_it(table):
    sheet = await table.ada.slash("traveller roll", name="Kell")
    _, other_referee = await second_campaign(table)
    for member in (table.bram, other_referee):
        for refusal in (
            await member.press(sheet, "Manage"),
            await member.slash("character delete", name="Kell"),
        ):
            assert refusal.private
            assert "belongs to Ada" in refusal


async def test_the_table_is_told_who_changed_anothers_character(table):
    await table.ada.slash("traveller roll")
    named = await rename(table.referee, "Kell", player=table.ada)
    assert not named.private
    assert named.text == "Kell #1 · Named Kell.\n-# By Ref"
    assert (await rename(table.ada, "Zoë")).text == "Zoë #1 · Renamed from Kell to Zoë."
    unchanged = await rename(table.ada, " Zoë")
    assert unchanged.private
    assert "name already" in unchanged


async def test_an_edit_keeps_the_rolled_score_and_moves_what_follows_from_it(club, table):
    club.dice.load(*[3, 4] * 6)
    await table.ada.slash("traveller roll", name="Kell")
    await edit_score(table.ada, "Soc", 9, "a medal")
    form = await manage(table.referee, None, "Edit a score", player=table.ada)
    assert [one["label"] for one in form.fields[0]["options"]][-2:] == [
        "Edu (now 7)",
        "Soc (now 9)",
    ]
    await club.restart()
    line = await table.referee.fill(form, attribute="Soc", score="11", reason="**knighted**")
    assert not line.private
    sheet = await table.ada.slash("character show")
    for words in ("UPP 77777B", "Knight/Dame", "attempt 1 · edited"):
        assert words in sheet
    assert "Before edits\nSoc 7" in await table.ada.press(sheet, "Dice")
    log = await table.bram.slash("character log", name="Kell")
    assert "Ada\nSoc edited from 7 to 9: a medal" in log
    assert r"from 9 to 11: \*\*knighted" in log.markdown
    await edit_score(table.ada, "Soc", 7, "x")
    assert "· edited" in await table.ada.press(sheet, "Sheet")
    assert club.dice.rolled == 12


@pytest.mark.parametrize(
    ("ruleset", "attribute", "score", "follows"),
    [
        ("rifts", "PS", 20, "Carry 200 lb"),
        ("exp", "CON", 0, "Dead at 30 of 30 HPS"),
        ("matrix", "Str", 18, "Total 78"),
        ("classic", "Cha", 3, "Total 63"),
    ],
)
async def test_every_ruleset_is_entered_and_edited(club, table, ruleset, attribute, score, follows):
    sheet = await enter(table.ada, ruleset)
    assert "Entered by Ada" in sheet
    assert "attempt" not in sheet
    assert follows not in sheet
    line = await edit_score(table.ada, attribute, score, "fate")
    assert line.text.endswith("Now dead.") == follows.startswith("Dead")
    assert follows in await table.ada.press(sheet, "Sheet")
    assert club.dice.rolled == 0


@pytest.mark.parametrize(
    ("attribute", "score", "reason", "cause"),
    [
        ("Str", "lots", "x", "whole number"),
        ("Str", "?", "x", "whole number"),
        ("Str", "8.5", "x", "whole number"),
        ("Str", "+1", "x", "Type 8 for the change, or =1 for the score"),
        ("Str", "−2", "x", "Type 5 for the change, or =-2 for the score"),
        ("Str", 34, "x", "from 0 to 33"),
        ("Str", 7, "x", "7 already"),
        ("Str", 8, "\u200b", "A reason needs"),
    ],
)
async def test_a_bad_edit_changes_nothing(table, attribute, score, reason, cause):
    await enter(table.ada, "traveller")
    refusal = await edit_score(table.ada, attribute, score, reason)
    assert refusal.private
    assert cause in refusal
    assert f"attribute: Str\nWhat you typed:\n```\n{score}\n```\n```\n{reason}" in refusal.markdown
    assert "edited" not in await table.ada.slash("character show")


@pytest.mark.parametrize("typed", [" 11 ", "１１", "=11", "b", "B"])
async def test_a_score_is_read_as_people_type_it(table, typed):
    await enter(table.ada, "traveller")
    assert "from 7 to 11: gym" in await edit_score(table.ada, "Str", typed, "gym")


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


async def test_notes_are_added_rewritten_and_cleared(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    await add_note(table.ada, "Owes Cr500")
    await add_note(table.ada, "# @everyone")
    assert await notes(table.ada) == "Owes Cr500\n# @everyone"
    modal = await manage(table.ada, None, "Notes")
    assert "Owes Cr500" in str(modal.raw.modal)
    await club.restart()
    await table.ada.submit(modal, "Paid \r\n\n\n\nup")
    assert await notes(table.ada) == "Paid\n\nup"
    assert "cleared" in await table.ada.submit(await manage(table.ada, None, "Notes"), "")
    assert await notes(table.ada) == ""
    log = await table.bram.slash("character log", name="Kell")
    assert "Notes cleared" in log
    assert "Owes" not in log


async def test_a_transfer_waits_for_a_referee_through_a_restart(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    await make_active(table.ada, "Kell")
    _, other_referee = await second_campaign(table)
    offer = await give(table.ada, table.bram)
    assert not offer.private
    for member in (table.ada, table.bram, other_referee):
        assert "Only a referee" in await member.press(offer, "Approve")
    assert "Only a referee" in await other_referee.press(offer, "Decline")
    await club.restart()
    await club.wait(days=7)
    approve, decline = offer.id_of("Approve"), offer.id_of("Decline")
    await club.at_once([(table.referee, offer, approve)] * 2)
    assert "Done" in await table.ada.press_id(offer, decline)
    assert offer.buttons == []
    assert "Bram\nKell" in await table.bram.slash("character show")
    assert "no character in play" in await table.ada.slash("character show")
    log = await table.ada.slash("character log", name="Kell")
    assert "Rolled by Ada" in log
    assert log.text.count("Ref\nTransferred. From Ada to Bram.") == 1
    assert query(club.location, "SELECT words FROM events WHERE giver_id <> 0") == [
        ("Transferred.",)
    ]


async def test_an_overtaken_transfer_cannot_be_approved(table):
    async def offer():
        return await give(table.ada, table.bram)

    await table.ada.slash("traveller roll", name="Kell")
    assert "Ada's already" in await give(table.ada, table.ada)
    robot = table.guild.add_member(table.club.env.create_user("Robot", bot=True))
    assert "is a bot" in await give(table.ada, robot)
    assert "Withdrawn" in await table.ada.press(await offer(), "Decline")
    assert "Declined" in await table.bram.press(await offer(), "Decline")
    old = await offer()
    for receiver in (table.join("Cleo"), table.ada):
        assert "Done" in await give(table.referee, receiver, name="Kell")
    assert "later transfer" in await table.referee.press(old, "Approve")
    last = await offer()
    await table.ada.press(await table.ada.slash("character delete"), "Delete it")
    assert "no longer kept" in await table.referee.press(last, "Approve")


async def test_deleting_asks_first_and_frees_neither_attempt_nor_seat(club, table):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    assert "Cancelled" in await table.ada.press(
        await table.ada.slash("character delete"), "Keep it"
    )
    assert "Retired." in await table.ada.press(
        await table.ada.slash("character delete"), "Retire it"
    )
    assert "Retire it" not in (await table.ada.slash("character delete", name="#1")).buttons
    await restore(table.ada, "#1")
    asked = await table.ada.slash("character delete")
    assert asked.private
    assert "Attempt 1 stays on record" in asked
    delete = asked.id_of("Delete it")
    assert "belongs to Ada" in await table.bram.press_id(board, delete)
    await club.restart()
    assert "Deleted." in await table.ada.press(asked, "Delete it")
    assert "no longer kept" in await table.ada.press_id(asked, delete)
    assert "deleted" in board
    assert "There is no" in await table.ada.slash("character show", name="#1")
    await table.ada.press(board, "Roll")
    assert club.dice.rolled == 12
    assert "#2 · Rolled by Ada · attempt 2" in await table.ada.slash("traveller roll")


async def test_a_hidden_npc_shows_to_nobody_else_until_revealed(club, table):
    await enter(table.referee, "traveller", name="Vane")
    hide(club, "Vane")
    _, other_referee = await second_campaign(table)
    for answer in (
        await rename(table.referee, "VANE", name="Vane"),
        await rename(table.referee, "Vane", name="Vane"),
        await edit_score(table.referee, "Str", 2, "poison", name="Vane"),
        await add_note(table.referee, "The traitor", name="Vane"),
        await retire(table.referee, "Vane"),
        await restore(table.referee, "Vane"),
    ):
        assert answer.private
        assert " #1 · " in answer
    for command in ("character show", "character delete", "character reveal"):
        assert (await table.referee.slash(command, name="Vane")).private
        for member in (table.ada, other_referee):
            assert "There is no" in await member.slash(command, name="#1")
            assert await member.suggestions(command, "name", "va") == {}
    assert "Vane" not in await table.referee.slash("party")
    assert [*(await table.referee.suggestions("character reveal", "name")).values()] == ["#1"]
    warning = await table.referee.slash("character reveal", name="Vane")
    assert "Notes\nThe traitor" in warning
    assert not (await table.referee.press(warning, "Reveal it")).private
    sheet = await table.ada.slash("character show", name="Vane")
    assert "NPC" in sheet
    assert "not hidden" in await table.referee.slash("character reveal", name="Vane")
    assert "Only a referee" in await table.ada.press(sheet, "Manage")
    await give(table.referee, table.ada, name="Vane")
    assert "Vane #1 · Ada" in await table.bram.slash("party")


async def test_the_character_of_a_member_who_left_stays_reachable(table):
    await table.ada.slash("traveller roll", name="Kell")
    table.guild.remove_member(table.ada.actor)
    assert "Kell #1 · Ada" in await table.bram.slash("party")
    assert "Ada\nKell" in await table.bram.slash("character show", name="kell")
    assert "from Ada to Bram" in await give(table.referee, table.bram, name="Kell")


async def test_each_campaign_has_its_own_active_character_and_is_named(table):
    assert "Main campaign" not in await enter(table.ada, "traveller")
    channel, _ = await second_campaign(table)
    assert "Reft" in await enter(table.ada, "traveller", name="Mira", where=channel)
    assert "Main campaign" in await table.ada.slash("character show")
    assert "Mira" in await table.ada.slash("character show", where=channel)
    assert "#2, Ada, Reft" in await table.ada.slash("character list")
    party = await table.bram.slash("party", where=channel)
    assert "The party · Reft" in party
    assert "Kell" not in party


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


async def test_an_attribute_may_be_named_in_full(table):
    assert "Read in" not in await enter(table.ada, "traveller")
    await edit_score(table.ada, "Str", 9, "gym")
    assert "18" in await table.ada.slash("roll", expression="1d1+{Strength}+{Social Standing}+1")


async def test_use_names_the_campaign_where_there_are_several(table):
    channel, _ = await second_campaign(table)
    await enter(table.ada, "traveller", where=channel)
    assert "Ada's active character in Reft." in await make_active(table.ada, "Kell")
