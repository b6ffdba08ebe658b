"""Revealing an NPC: the referee sees what will show, and what came before stays theirs."""

import json

import pytest

from tests.harness.cast import (
    add_note,
    edit_score,
    enter,
    give,
    hide,
    rename,
    restore,
    retire,
    reveal,
    second_campaign,
)
from tests.harness.sights import fits

# A removed trait, an earlier name, the reason for an edit, and the scores as rolled.
PAST = "Doppelganger", "Quisling", "Cursed", "Str 12", "from 12", '"Str":12', "Priorities"


def leaked(text):
    return [secret for secret in PAST if secret in text]


async def exported(member, form="json", **options):
    reply = await member.slash("character export", format=form, **options)
    return reply, await reply.raw.attachments[0].read()


@pytest.fixture
async def vane(club, table):
    """Vane, with a past, revealed. Gives the posted sheet."""
    referee = table.referee
    club.dice.load(6, 6, *[1, 2] * 5)
    await referee.slash("traveller npc", name="Quisling", method="pick-and-choose", favour="Str")
    await rename(referee, "Vane", name="Quisling")
    await referee.slash("set", name="Vane", changes="Truth=Doppelganger, Job=Baker")
    await referee.slash("set", name="Vane", changes="Truth=")
    await edit_score(referee, "Str", 5, "Cursed", name="Vane")
    return await reveal(table, "Vane")


async def test_nothing_is_posted_until_the_referee_has_seen_it(table):
    await enter(table.referee, "traveller", "Vane", hidden=True)
    secret = "Sells the party to the duke as soon as they have found the tomb"
    await table.referee.slash("set", name="Vane", changes=f'Plan="{secret}", Stab=[2d6+3]')
    question = await table.referee.slash("character reveal", name="Vane")
    assert question.private and not table.channel.history()
    assert secret in question and "2d6+3" in question
    await table.referee.press(question, "Keep it hidden")
    assert "Vane" not in await table.ada.slash("character list")


@pytest.mark.parametrize("name", ["Vane", "Van*"])
async def test_every_trait_is_on_some_page_and_a_change_starts_them_again(table, name):
    await enter(table.referee, "traveller", "Vane", hidden=True)
    for at in range(0, 40, 4):
        changes = ", ".join(f'Clue {n}="{"_" * 180} end {n}."' for n in range(at, at + 4))
        await table.referee.slash("set", name="Vane", changes=changes)
    question = await table.referee.slash("character reveal", name=name)
    seen = question.text
    while "Next" in question.buttons:
        assert fits(await table.referee.press(question, "Next"))
        seen += question.text
    assert all(f"end {n}." in seen for n in range(40))
    await table.referee.slash("set", name="Vane", changes="Alias=Fox")
    assert "changed" in await table.referee.press(question, "Previous")
    assert "Alias" in question and "Previous" not in question.buttons


async def test_a_batch_shows_once_what_all_share(table):
    await table.referee.slash("traveller npc", count=3, name="Guard")
    await table.referee.slash("set", name="Guard*", changes="Loyalty=Cult")
    await table.referee.slash("set", name="Guard 2", changes="Truth=Spy")
    await add_note(table.referee, "Owes Ada", name="Guard 3")
    question = await table.referee.slash("character reveal", name="Guard*")
    assert question.text.count("Cult") == 1
    assert "Guard 2 #2\nTruth: Spy\nGuard 3 #3\nNotes: Owes Ada" in question


async def test_a_button_from_before_traits_were_shown_asks_again(table):
    sheet = await enter(table.referee, "traveller", "Vane", hidden=True)
    await table.referee.slash("set", name="Vane", changes="Truth=Spy")
    assert "Spy" in await table.referee.press_id(sheet, "rw1:reveal-at:1:1")
    assert not table.channel.history()


async def test_the_log_from_before_is_for_referees(table, vane):
    await table.referee.slash("set", name="Vane", changes="Gold=3")
    log = await table.ada.slash("character log", name="Vane")
    assert not leaked(log.text)
    assert "Revealed to the players" in log and "Gold 3" in log
    assert not leaked((await table.ada.press_id(log, "rw1:log-page:1:-5")).text)
    whole = await table.referee.slash("character log", name="Vane")
    assert whole.private
    assert {"Doppelganger", "Quisling", "Cursed", "Priorities"} <= set(leaked(whole.text))


async def test_a_long_log_is_paged_from_the_reveal(table):
    await enter(table.referee, "traveller", "Vane", hidden=True)
    for number in range(45):
        await table.referee.slash("set", name="Vane", changes=f"Truth=Doppelganger {number}")
    await table.referee.slash("set", name="Vane", changes="Truth=")
    await reveal(table, "Vane")
    for number in range(45):
        await table.referee.slash("set", name="Vane", changes=f"Gold={number}")
    log = await table.ada.slash("character log", name="Vane")
    assert "Changes 1–40 of 46" in log and not leaked(log.text)
    assert "Gold 43 → 44" in await table.ada.press(log, "Latest")


async def test_no_page_of_the_sheet_tells_of_before_whoever_turns_it(table, vane):
    for member in (table.ada, table.referee):
        page = await member.press(vane, "Dice")
        assert not leaked(page.text) and "As rolled" not in page
        assert "Full log" in page.buttons


async def test_a_player_who_is_given_it_gets_none_of_its_past(table, vane):
    await give(table.referee, table.ada, name="Vane")
    assert not leaked((await table.ada.slash("character log")).text)
    assert not leaked((await table.ada.slash("roll", expression="2d6+{Str}")).text)
    assert not leaked((await table.ada.press_id(vane, "rw1:delete:1")).text)
    for form in ("json", "csv", "markdown"):
        for member, what in ((table.ada, "character"), (table.bram, "party")):
            _, data = await exported(member, form, what=what)
            assert b"Baker" in data and not leaked(data.decode())
    own = await table.ada.press(await table.ada.slash("privacy"), "Export my data")
    files = b"".join([await file.read() for file in own.raw.attachments])
    assert b"Baker" in files and not leaked(files.decode())


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_a_referees_export_gives_nothing_away_when_imported(club, table, vane, form):
    reply, data = await exported(table.referee, form, name="Vane")
    assert ("mind who gets it" in reply) == (b"Doppelganger" in data) == (form == "json")
    other = club.server("Elsewhere")
    await other.referee.slash("character import", file=(f"vane.{form}", data))
    assert not leaked((await other.ada.slash("character log", name="Vane")).text)
    sheet = await other.ada.slash("character show", name="Vane")
    assert not leaked((await other.ada.press(sheet, "Dice")).text)
    whole = await other.referee.slash("character log", name="Vane")
    assert ("Doppelganger" in whole) == (form == "json")


async def test_a_file_that_was_edited_to_show_an_npc_does_not_show_its_log(table):
    await enter(table.referee, "traveller", "Vane", hidden=True)
    await table.referee.slash("set", name="Vane", changes="Truth=Doppelganger, Truth=")
    file = json.loads((await exported(table.referee, name="Vane"))[1])
    file["characters"][0]["hidden"] = False
    await table.referee.slash("character import", file=("vane.json", json.dumps(file).encode()))
    log = await table.ada.slash("character log", name="Vane")
    assert "Log of Vane" in log and not leaked(log.text)


async def test_the_cause_of_a_hidden_death_stays_in_the_log(table):
    sheet = await enter(table.referee, "traveller", "Vane", hidden=True)
    form = await table.referee.press(await table.referee.press(sheet, "Manage"), "Died")
    assert "Cursed" in await table.referee.submit(form, "Cursed")
    posted = await reveal(table, "Vane")
    await give(table.referee, table.ada, name="Vane")
    history = await table.bram.press_id(posted, "rw1:history:0")
    assert "Vane" in history and not leaked(history.text)


async def test_neither_undo_nor_a_question_crosses_a_reveal(table):
    referee = table.referee
    await referee.slash("traveller npc", count=2, name="Orc")
    await referee.slash("set", name="Orc*", changes="Truth=Doppelganger")
    removed = await referee.slash("set", name="Orc*", changes="Truth=")
    question = await referee.slash("set", name="Orc*", changes="Poison=d20+7")
    await reveal(table, "Orc 1")
    assert "or is too old" in await referee.press(removed, "Undo")
    assert (await referee.press(question, question.buttons[0])).private
    assert len(table.channel.history()) == 1
    later = await referee.slash("set", name="Orc 1", changes="Gold=3")
    assert "Undone" in await referee.press(later, "Undo")


@pytest.mark.parametrize(
    ("ruleset", "deed", "options"), [("exp", "damage", {"amount": 7}), ("rifts", "level-up", {})]
)
async def test_nothing_from_before_is_reversed_in_the_open(table, ruleset, deed, options):
    referee = table.referee
    await enter(referee, ruleset, "Vane", hidden=True)
    await referee.slash(f"{ruleset} {deed}", name="Vane", **options)
    await referee.press(await referee.slash("character reveal", name="Vane"), "Reveal it")
    assert (await referee.slash(f"{ruleset} reverse", name="Vane")).private
    await referee.slash(f"{ruleset} {deed}", name="Vane", **options)
    assert "is reversed" in await referee.slash(f"{ruleset} reverse", name="Vane")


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
