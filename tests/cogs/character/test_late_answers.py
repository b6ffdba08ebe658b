"""Forms and confirmations that are answered after the character has changed."""

import pytest

from bot.interactions.routes import custom_id
from tests.harness.cast import add_note, edit_score, enter, give, hide, manage, notes, rename

CHANGES = [
    (edit_score, ("Str", 15, "Gym"), "Str edited from 7 to 15"),
    (add_note, ("Owns a starship",), "Notes changed"),
    (rename, ("Mara",), "Renamed from Kell to Mara"),
]


@pytest.fixture
async def notes_form(table):
    await enter(table.ada, "traveller")
    await add_note(table.ada, "Owes Cr500")
    return await manage(table.ada, None, "Notes")


@pytest.mark.parametrize("typed", ["Paid up", ""])
async def test_a_late_notes_form_leaves_a_line_added_meanwhile(table, notes_form, typed):
    await add_note(table.referee, "Wanted on Regina", name="Kell")
    assert "added while the form was open" in await table.ada.submit(notes_form, typed)
    assert await notes(table.ada) == f"{typed}\nWanted on Regina".strip()


async def test_another_change_does_not_hold_up_the_notes(table, notes_form):
    await rename(table.ada, "Mara")
    await table.ada.submit(notes_form, "Paid up")
    assert await notes(table.ada) == "Paid up"


async def test_of_two_rewrites_the_later_is_handed_back(table, notes_form):
    await table.referee.submit(await manage(table.referee, "Kell", "Notes"), "Jailed")
    refusal = await table.ada.submit(notes_form, "Paid *up*\nin full")
    assert refusal.private
    assert "rewritten" in refusal
    assert "```\nPaid *up*\nin full\n```" in refusal.markdown
    assert await notes(table.ada) == "Jailed"
    assert (await table.ada.press(refusal, "Notes")).shown == {"text": "Jailed"}


async def test_notes_that_no_longer_fit_are_handed_back(table, notes_form):
    await add_note(table.ada, "y" * 600)
    assert "x" * 600 in await table.ada.submit(notes_form, "x" * 600)
    assert "y" * 600 in await notes(table.ada)


async def test_any_refused_form_is_handed_back_however_long(table, notes_form):
    await give(table.referee, table.bram, name="Kell")
    refusal = await table.ada.submit(notes_form, "@" * 1000)
    assert "belongs to Bram" in refusal
    assert await refusal.raw.attachments[0].read() == b"@" * 1000


async def test_a_late_name_does_not_replace_one_given_meanwhile(table):
    sheet = await table.ada.slash("traveller roll")
    form = await table.ada.press(sheet, next(one for one in sheet.buttons if "ame" in one))
    await rename(table.referee, "Mara", name="#1")
    refusal = await table.ada.submit(form, "Kell")
    assert "named Mara" in refusal
    assert "Kell" in refusal
    assert "Mara" in await table.ada.slash("character show")
    again = await table.ada.press(refusal, "Rename")
    assert "from Mara to Kell" in await table.ada.submit(again, "Kell")


async def test_a_late_edit_does_not_replace_a_score_edited_meanwhile(table):
    await enter(table.ada, "traveller")
    form = await manage(table.ada, "Kell", "Edit a score")
    await edit_score(table.referee, "Str", 4, "Poison", name="Kell")
    refusal = await table.ada.fill(form, attribute="Str", score="8", reason="Gym")
    assert refusal.private
    assert "now Str 4, Dex 7" in refusal
    assert "Gym" in refusal
    form = await table.ada.press(refusal, "Edit a score")
    await add_note(table.referee, "Recovering", name="Kell")
    assert "from 4 to 5" in await table.ada.fill(form, attribute="Str", score="5", reason="Gym")


@pytest.mark.parametrize(("change", "typed", "news"), CHANGES)
async def test_a_transfer_is_approved_on_what_was_shown(table, change, typed, news):
    await enter(table.ada, "traveller")
    offer = await give(table.ada, table.bram)
    stale = offer.id_of("Approve")
    await change(table.ada, *typed)
    for _ in range(2):
        await table.referee.press_id(offer, stale)
        assert news in offer
        assert "no character in play" in await table.bram.slash("character show")
    assert "Done" in await table.referee.press(offer, "Approve")
    assert news not in offer


async def test_a_transfer_to_a_member_who_left_waits_for_their_return(table):
    await enter(table.ada, "traveller")
    offer = await give(table.ada, table.bram)
    table.guild.remove_member(table.bram.actor)
    assert "Only a referee" in await table.ada.press(offer, "Approve")
    refusal = await table.referee.press(offer, "Approve")
    assert refusal.private
    assert "Bram has left" in refusal
    again = await give(table.ada, table.bram.actor.user)
    assert "not in this server" in again
    table.join(table.bram)
    table.guild.remove_member(table.ada.actor)
    assert "Done" in await table.referee.press(offer, "Approve")


@pytest.mark.parametrize(("change", "typed", "news"), CHANGES)
async def test_deleting_a_changed_character_asks_again(table, change, typed, news):
    await enter(table.ada, "traveller")
    asked = await table.ada.slash("character delete")
    await change(table.referee, *typed, name="Kell")
    assert news in await table.ada.press(asked, "Delete it")
    assert "Deleted." in await table.ada.press(asked, "Delete it")


async def test_notes_added_after_the_warning_are_not_revealed_unseen(club, table):
    await enter(table.referee, "traveller", name="Vane")
    hide(club, "Vane")
    await add_note(table.referee, "Tall", name="Vane")
    warning = await table.referee.slash("character reveal", name="Vane")
    await add_note(table.referee, "The traitor", name="Vane")
    assert "The traitor" in await table.referee.press(warning, "Reveal it")
    assert warning.private
    assert "There is no" in await table.ada.slash("character show", name="Vane")
    assert not (await table.referee.press(warning, "Reveal it")).private


@pytest.mark.parametrize(
    ("action", "label", "done"),
    [("transfer-approve", "Approve", "Done"), ("delete", "Delete it", "Deleted.")],
)
async def test_a_button_that_names_no_revision_asks_again(table, action, label, done):
    await enter(table.ada, "traveller")
    card = await give(table.ada, table.bram)
    await rename(table.ada, "Mara")
    again = await table.referee.press_id(card, custom_id(action, 1))
    assert "Renamed" in again
    assert done in await table.referee.press(again, label)
