"""A character's life after the roll."""

import pytest

from tests.harness.cast import enter, hide, notes, second_campaign
from tests.harness.records import query


async def test_the_active_character_is_the_chosen_one_or_else_the_newest_in_play(table):
    async def active():
        return (await table.bram.slash("character show", player=table.ada)).raw.embeds[0].title

    for name in ("Kell", "Mira", "Oswin"):
        await table.ada.slash("traveller roll", name=name)
    assert await active() == "Oswin"
    assert "Ada's active" in await table.ada.slash("character use", name="kell")
    assert await active() == "Kell"
    assert "Kell #1 · Retired." in await table.ada.slash("character retire")
    assert await active() == "Oswin"
    assert "is retired" in await table.ada.slash("character use", name="Kell")
    assert "retired already" in await table.ada.slash("character retire", name="Kell")
    assert "not retired" in await table.ada.slash("character restore", name="Mira")
    await table.ada.slash("character restore", name="Kell")
    await table.referee.slash("character use", name="Kell")
    assert await active() == "Kell"
    log = await table.bram.slash("character log", name="Kell")
    assert "Ada\nBack from retirement." in log
    assert "Ref\nMade the active character." in log


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("use", {}),
        ("rename", {"to": "Mine"}),
        ("note", {"text": "mine"}),
        ("note", {}),
        ("edit", {"attribute": "Str", "score": 2, "reason": "spite"}),
        ("retire", {}),
        ("restore", {}),
        ("delete", {}),
    ],
)
async def test_only_the_owner_or_the_campaigns_referee_changes_it(table, command, options):
    await table.ada.slash("traveller roll", name="Kell")
    _, other_referee = await second_campaign(table)
    for member in (table.bram, other_referee):
        refusal = await member.slash(f"character {command}", name="Kell", **options)
        assert refusal.private
        assert "belongs to Ada" in refusal


async def test_a_player_is_offered_their_own_and_need_not_tell_it_from_anothers(table):
    await table.ada.slash("traveller roll", name="Kell")
    await table.bram.slash("traveller roll", name="Kell")
    assert [*(await table.bram.suggestions("character rename", "name", "k")).values()] == ["#2"]
    assert len(await table.referee.suggestions("character rename", "name", "k")) == 2
    assert "Several" in await table.referee.slash("character rename", name="Kell", to="Zoë")
    assert "#2 · Renamed from Kell to Zoë" in await table.bram.slash(
        "character rename", name="Kell", to="Zoë"
    )
    assert "#2 ·" in await table.ada.slash("character show", name="zoe")


async def test_an_edit_keeps_the_rolled_score_and_moves_what_follows_from_it(club, table):
    club.dice.load(*[3, 4] * 6)
    await table.ada.slash("traveller roll", name="Kell")
    assert await table.ada.suggestions("character edit", "attribute", "s") == {
        "Str (now 7)": "Str",
        "Soc (now 7)": "Soc",
    }
    assert await table.bram.suggestions("character edit", "attribute") == {}
    assert (
        len(await table.referee.suggestions("character edit", "attribute", player=table.ada)) == 6
    )
    await table.ada.slash("character edit", attribute="soc", score=9, reason="a medal")
    line = await table.referee.slash(
        "character edit", player=table.ada, attribute="Soc (now 9)", score=11, reason="**knighted**"
    )
    assert not line.private
    sheet = await table.ada.slash("character show")
    for words in ("UPP 77777B", "Knight/Dame", "attempt 1 · edited"):
        assert words in sheet
    assert "Before edits\nSoc 7" in await table.ada.press(sheet, "Dice")
    log = await table.bram.slash("character log", name="Kell")
    assert "Ada\nSoc edited from 7 to 9: a medal" in log
    assert r"from 9 to 11: \*\*knighted" in log.markdown
    await table.ada.slash("character edit", attribute="Soc", score=7, reason="x")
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
    line = await table.ada.slash("character edit", attribute=attribute, score=score, reason="fate")
    assert line.text.endswith("Now dead.") == follows.startswith("Dead")
    assert follows in await table.ada.press(sheet, "Sheet")
    assert club.dice.rolled == 0


@pytest.mark.parametrize(
    ("attribute", "score", "reason", "cause"),
    [
        ("Luck", 5, "x", "no attribute “Luck”"),
        ("Str", 34, "x", "from 0 to 33"),
        ("Str", 7, "x", "7 already"),
        ("Str", 8, "\u200b", "A reason needs"),
        ("Str", 8, "x" * 201, "at most 200"),
    ],
)
async def test_a_bad_edit_changes_nothing(table, attribute, score, reason, cause):
    await enter(table.ada, "traveller")
    assert cause in await table.ada.slash(
        "character edit", attribute=attribute, score=score, reason=reason
    )
    assert "edited" not in await table.ada.slash("character show")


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
    await table.referee.slash("campaign rules traveller", lock=True)
    assert "locked" in await enter(table.ada, "traveller")
    assert "Entered by Ref" in await enter(table.referee, "exp", player=table.bram)
    assert "Bram\nKell" in await table.bram.slash("character show")


async def test_notes_are_added_rewritten_and_cleared(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    await table.ada.slash("character note", text="Owes Cr500")
    await table.ada.slash("character note", text="# @everyone")
    assert await notes(table.ada) == "Owes Cr500\n# @everyone"
    assert "at most 1,000" in await table.ada.slash("character note", text="x" * 990)
    modal = await table.ada.slash("character note")
    assert "Owes Cr500" in str(modal.raw.modal)
    await club.restart()
    await table.ada.submit(modal, "Paid \r\n\n\n\nup")
    assert await notes(table.ada) == "Paid\n\nup"
    assert "cleared" in await table.ada.submit(await table.ada.slash("character note"), "")
    assert await notes(table.ada) == ""
    log = await table.bram.slash("character log", name="Kell")
    assert "Notes cleared" in log
    assert "Owes" not in log


async def test_a_transfer_waits_for_a_referee_through_a_restart(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    await table.ada.slash("character use", name="Kell")
    _, other_referee = await second_campaign(table)
    offer = await table.ada.slash("character transfer", to=table.bram)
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
        return await table.ada.slash("character transfer", to=table.bram)

    await table.ada.slash("traveller roll", name="Kell")
    assert "Ada's already" in await table.ada.slash("character transfer", to=table.ada)
    assert "Withdrawn" in await table.ada.press(await offer(), "Decline")
    assert "Declined" in await table.bram.press(await offer(), "Decline")
    old = await offer()
    for receiver in (table.join("Cleo"), table.ada):
        assert "Done" in await table.referee.slash("character transfer", name="Kell", to=receiver)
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
    for command, options in [
        ("show", {}),
        ("rename", {"to": "Vane"}),
        ("edit", {"attribute": "Str", "score": 2, "reason": "poison"}),
        ("note", {"text": "The traitor"}),
        ("retire", {}),
        ("restore", {}),
        ("use", {}),
        ("transfer", {"to": table.ada}),
        ("delete", {}),
        ("reveal", {}),
    ]:
        assert (await table.referee.slash(f"character {command}", name="Vane", **options)).private
        for member in (table.ada, other_referee):
            assert "There is no" in await member.slash(f"character {command}", name="#1", **options)
            assert await member.suggestions(f"character {command}", "name", "va") == {}
    assert "Vane" not in await table.referee.slash("party")
    assert [*(await table.referee.suggestions("character reveal", "name")).values()] == ["#1"]
    warning = await table.referee.slash("character reveal", name="Vane")
    assert "Notes\nThe traitor" in warning
    assert not (await table.referee.press(warning, "Reveal it")).private
    assert "NPC" in await table.ada.slash("character show", name="Vane")
    assert "not hidden" in await table.referee.slash("character reveal", name="Vane")
    assert "Only a referee" in await table.ada.slash("character retire", name="Vane")
    await table.referee.slash("character transfer", name="Vane", to=table.ada)
    assert "Vane #1 · Ada" in await table.bram.slash("party")


async def test_the_character_of_a_member_who_left_stays_reachable(table):
    await table.ada.slash("traveller roll", name="Kell")
    table.guild.remove_member(table.ada.actor)
    assert "Kell #1 · Ada" in await table.bram.slash("party")
    assert "Ada\nKell" in await table.bram.slash("character show", name="kell")
    assert "from Ada to Bram" in await table.referee.slash(
        "character transfer", name="Kell", to=table.bram
    )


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
    await table.referee.slash(f"campaign rules {ruleset}")
    assert "different orders" in await bare()
    await table.referee.slash(f"campaign rules {ruleset}", abilities=older)
    assert f"Read in the order {older}." in await bare()


async def test_an_attribute_may_be_named_in_full(table):
    assert "Read in" not in await enter(table.ada, "traveller")
    offered = await table.ada.suggestions("character edit", "attribute", "Stren")
    assert offered == {"Str (now 7)": "Str"}
    edited = await table.ada.slash("character edit", attribute="Strength", score=9, reason="gym")
    assert "Str edited from 7 to 9" in edited
    assert "18" in await table.ada.slash("roll", expression="1d1+{Strength}+{Social Standing}+1")


async def test_use_names_the_campaign_where_there_are_several(table):
    channel, _ = await second_campaign(table)
    await enter(table.ada, "traveller", where=channel)
    assert "Ada's active character in Reft." in await table.ada.slash("character use", name="Kell")
