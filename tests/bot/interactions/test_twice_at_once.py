"""Menus and buttons that post something, used again before the first use is answered."""

import pytest

from tests.harness import taps
from tests.harness.cast import enter, turn_notices_on
from tests.harness.rush import pick_at_once


@pytest.fixture
async def party(table):
    await enter(table.ada, "traveller", "Kell")
    await enter(table.bram, "traveller", "Vex")
    await turn_notices_on(table.referee)
    return table


def public(table, label):
    """The messages in the channel that have this button."""
    history = table.channel.history(viewer=table.bram.actor)
    every = (table.club.message(table.channel.id, one.id) for one in history)
    return [one for one in every if label in one.buttons and not one.private]


def check_one_ping_leads_to(table, message):
    [notice] = public(table, "Stop pinging me")
    assert notice.markdown.endswith(f"/{message.id}")
    assert len(table.club.pings.take()) == 1


@pytest.mark.parametrize(
    ("command", "options"), [("traveller group", {}), ("group roll", {"expression": "2d6"})]
)
async def test_two_picks_post_one_board_with_both_players(club, party, command, options):
    menu = await party.referee.slash(command, open_to="chosen", **options)
    await pick_at_once(club, party.referee, menu, "Pick the players", party.ada, party.bram)
    [board] = public(party, "Referee")
    assert "Ada" in board and "Bram" in board
    check_one_ping_leads_to(party, board)


async def test_two_picks_for_a_check_that_the_referee_rolls_are_both_rolled(club, party):
    menu = await party.referee.slash("group roll", expression="2d6", open_to="chosen", for_all=True)
    await pick_at_once(club, party.referee, menu, "Pick the players", party.ada, party.bram)
    [board] = public(party, "Referee")
    assert "🎲 Kell" in board and "🎲 Vex" in board


async def test_post_again_tapped_twice_posts_once(club, party):
    await party.referee.slash("traveller group")
    panel = await taps.panel(party.referee, "Boards")
    answers = await club.at_once([(party.referee, panel, panel.id_of("Post again"))] * 2)
    assert sorted("a moment ago" in one for one in answers) == [False, True]
    assert len(public(party, "Referee")) == 1


async def test_two_picks_of_a_new_owner_ask_the_referee_once(club, party):
    await taps.add_referee(party.referee, party.referee)
    panel = await party.ada.press(await party.ada.slash("character show"), "Manage")
    await party.ada.press(panel, "Transfer")
    await pick_at_once(club, party.ada, panel, "The new owner", party.bram, party.join("Cleo"))
    [offer] = public(party, "Approve")
    check_one_ping_leads_to(party, offer)


@pytest.mark.parametrize(("command", "label"), [("roll", "Roll again"), ("group roll", "Referee")])
async def test_an_offer_that_is_tapped_twice_is_taken_once(club, party, command, label):
    refusal = await party.referee.slash(command, expression="2d6 3")
    await club.at_once([(party.referee, refusal, refusal.controls[0]["custom_id"])] * 2)
    assert len(public(party, label)) == 1
    club.pings.take()


async def test_an_offer_that_leads_to_a_question_is_taken_once(club, party):
    refusal = await party.ada.slash("roll", expression="d37 secret", save="Poison")
    offers = [one["custom_id"] for one in refusal.controls]
    assert "Just roll" in (await party.ada.press(refusal, "Private")).buttons
    for offer in offers:
        assert "this tap did nothing" in await party.ada.press_id(refusal, offer)


@pytest.mark.parametrize(("command", "label"), [("roll", "Roll again"), ("group roll", "Referee")])
async def test_a_tap_just_after_an_offer_was_answered_is_not_taken(club, party, command, label):
    refusal = await party.referee.slash(command, expression="2d6 3")
    offers = [one["custom_id"] for one in refusal.controls]
    await party.referee.press_id(refusal, offers[0])
    for offer in offers:
        assert "this tap did nothing" in await party.referee.press_id(refusal, offer)
    assert len(public(party, label)) == 1
    club.pings.take()
