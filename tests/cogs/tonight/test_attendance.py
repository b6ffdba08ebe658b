"""Who is playing tonight, and what keeps to them."""

import pytest

from tests.harness.cast import enter, second_campaign
from tests.harness.release import export


@pytest.fixture
async def party(table):
    table.cleo = table.join("Cleo")
    for player, name in ((table.ada, "Jamison"), (table.bram, "Elle"), (table.cleo, "Kay")):
        await enter(player, "traveller", name)
    return table


async def playing(table, *players, **options):
    panel = await table.referee.slash("tonight", **options)
    await table.referee.choose(panel, "Pick tonight's players", *players)
    return panel


async def test_checks_and_the_party_keep_to_tonights_players_and_say_so(club, party):
    panel = await party.referee.press(await party.ada.slash("party"), "Tonight")
    assert panel.private
    await party.referee.choose(panel, "Pick tonight's players", party.ada, party.cleo)
    assert "Ada and Cleo" in panel
    await club.restart()
    shown = await party.bram.slash("party")
    board = await party.referee.slash("group roll", expression="2d6", for_all=True)
    fight = await party.referee.slash("fight")
    for message in (shown, board, fight):
        assert [name in message for name in ("Jamison", "Elle", "Kay")] == [True, False, True]
    assert "Only tonight's 2 players" in shown
    assert "Only tonight's 2 players" in fight
    assert "For those playing tonight" in board
    assert b"Elle" in await export(party.referee, what="party")


async def test_one_who_is_away_rolls_once_they_are_added(party):
    await playing(party, party.ada)
    board = await party.referee.slash("group roll", expression="2d6")
    assert "for those playing tonight" in await party.bram.press(board, "Roll")
    await playing(party, party.ada, party.bram)
    await party.bram.press(board, "Roll")
    assert "🎲 Elle (Bram)" in board
    everyone = await party.referee.slash("group roll", expression="2d6", open_to="all")
    assert "Kay" in everyone
    assert "tonight" not in everyone


@pytest.mark.parametrize(("options", "hours"), [({}, 8), ({"hours": 3}, 3)])
async def test_the_evening_ends_at_its_time_though_the_players_change(club, party, options, hours):
    await playing(party, party.ada, **options)
    await club.wait(hours=hours - 1, minutes=59)
    await playing(party, party.cleo)
    assert "Elle" not in await party.ada.slash("party")
    await club.wait(minutes=2)
    shown = await party.ada.slash("party")
    assert "Elle" in shown
    assert "tonight" not in shown


async def test_the_referee_lengthens_the_evening_or_ends_it(club, party):
    panel = await playing(party, party.ada)
    await party.referee.choose(panel, "Change when it ends", "12")
    await club.wait(hours=11)
    assert "Elle" not in await party.ada.slash("party")
    panel = await party.referee.press(await party.referee.slash("campaign"), "Tonight")
    await party.referee.press(panel, "End the evening")
    assert "Elle" in await party.ada.slash("party")


async def test_the_voice_channel_says_who_is_playing_in_this_campaign_only(party):
    channel, _ = await second_campaign(party)
    await enter(party.ada, "traveller", "Far", where=channel)
    assert "not in a voice" in await party.referee.slash("tonight", who="voice")
    voice = party.guild.create_voice_channel("Table")
    for member in (party.referee, party.bram):
        await member.actor.join_voice(voice)
    assert "Bram" in await party.referee.slash("tonight", who="voice")
    assert "Jamison" not in await party.ada.slash("party")
    assert "Far" in await party.ada.slash("party", where=channel)
    assert "Everyone" in await party.referee.slash("tonight", who="all")
    assert "Bram" in await party.referee.press(
        await party.referee.slash("tonight"), "My voice channel"
    )


async def test_players_without_characters_leave_a_way_back(party):
    await playing(party, party.join("Dev"))
    shown = await party.ada.slash("party")
    assert "None of them has a character" in shown
    assert "Tonight" in shown.buttons
    refusal = await party.referee.slash("group roll", expression="2d6", for_all=True)
    assert "Nobody playing tonight" in refusal


async def test_picks_in_an_old_panel_join_the_changes_made_since(party):
    old = await playing(party, party.ada, party.bram)
    assert "had changed" not in old
    dov = party.join("Dov")
    await playing(party, party.ada, party.bram, party.cleo)
    await party.referee.choose(old, "Pick tonight's players", party.ada, dov)
    assert "Ada, Cleo and Dov" in old and "had changed" in old
    await playing(party, party.ada, party.cleo)
    await party.referee.choose(old, "Pick tonight's players", party.ada, party.bram, dov)
    assert "Ada and Bram" in old
    await party.referee.choose(old, "Pick tonight's players", party.cleo)
    assert "**Cleo**" in old.markdown and "had changed" not in old


async def test_an_old_panel_does_not_cut_short_an_evening_begun_since(club, party):
    old = await party.referee.slash("tonight", hours=1)
    await playing(party, party.ada, hours=5)
    await party.referee.choose(old, "Pick tonight's players", party.bram)
    await club.wait(hours=2)
    assert "Only tonight's 2 players" in await party.ada.slash("party")


async def test_picks_in_the_panel_of_an_evening_that_is_over_all_count(party):
    old = await playing(party, party.ada)
    await party.referee.slash("tonight", who="all")
    await party.referee.choose(old, "Pick tonight's players", party.ada, party.bram)
    assert "Ada and Bram" in old and "had changed" in old
