"""Campaigns, their channels and their referees."""

import pytest

from bot.game.campaigns.lifecycle import CAMPAIGN_LIMIT
from bot.game.campaigns.referees import NAMED_LIMIT
from tests.harness import taps


@pytest.fixture
async def marches(club, table):
    """The channel of a second campaign, which Bram referees."""
    channel = table.guild.create_text_channel("marches")
    await club.env.settle()
    await taps.new_campaign(table.referee, "Spinward Marches", channel)
    await taps.add_referee(table.referee, table.bram, where=channel)
    return channel


async def test_a_server_needs_no_set_up(table):
    shown = await table.ada.slash("campaign")
    assert shown.private
    for words in ("Main campaign", "Manage Server", "players choose", "No limit"):
        assert words in shown
    assert "Main campaign" in await taps.panel(table.ada, "Campaigns")


async def test_a_campaign_has_its_own_rules_and_count_and_threads_follow(club, table, marches):
    club.env.backend.create_thread(marches.id, "aside", table.ada.id)
    await club.env.settle()
    await taps.set_rules(table.bram, "traveller", method="fudged", where=marches)
    await club.restart()
    first = await table.ada.slash("traveller roll", where=marches)
    second = await table.ada.slash("traveller roll", where=marches.threads[0])
    at_home = await table.ada.slash("traveller roll")
    assert "Fudged" in first and "attempt 1" in first
    assert "Fudged" in second and "attempt 2" in second
    assert "Straight" in at_home and "attempt 1" in at_home
    shown = await table.ada.slash("campaign", campaign="spinward  MARCHES")
    for words in (marches.mention, "Referees: Bram", "Fudged", "Traveller: 2 made"):
        assert words in shown


async def test_a_referee_has_a_panel_for_their_own_campaign_alone(table, marches):
    role = table.guild.create_role("GM")
    gil = table.join("Gil", role)
    await taps.set_role(table.referee, role)
    for where, own, other in ((marches, table.bram, gil), (table.channel, gil, table.bram)):
        assert "Rules" in (await taps.panel(own, where=where)).buttons
        for visitor in (table.ada, other):
            assert (await taps.panel(visitor, where=where)).buttons == ["Campaigns"]
    away = await taps.panel(table.bram, campaign="Spinward Marches")
    assert away.buttons == ["Channels", "Campaigns", "More"]


async def test_only_manage_server_is_offered_channels_appointments_and_new_campaigns(
    table, marches
):
    for page, buttons in (("Channels", ["Back"]), ("Referees", ["Back", "Step down"])):
        shown = await taps.panel(table.bram, page, where=marches)
        assert "Only a member with Manage Server" in shown
        assert sorted(shown.buttons) == buttons and all("label" in one for one in shown.controls)
    assert (await taps.panel(table.bram, "Campaigns", where=marches)).buttons == ["Back"]


async def test_referees_are_removed_or_step_down(club, table, marches):
    assert "Ada, Bram and members" in await taps.add_referee(table.referee, table.ada, marches)
    again = await taps.add_referee(table.referee, table.ada, marches)
    assert again.private and "already" in again
    adas = await taps.panel(table.ada, "Referees", where=marches)
    brams = await taps.panel(table.bram, "Referees", where=marches)
    assert ": Ada and members with" in await table.bram.press(brams, "Step down")
    assert brams.buttons == ["Campaigns"]
    assert "Ada" not in await taps.remove_referee(table.referee, table.ada, marches)
    assert "no longer a named referee" in await table.ada.press(adas, "Step down")
    robot = table.guild.add_member(club.env.create_user("Beep", bot=True))
    assert "is a bot" in await taps.add_referee(table.referee, robot)


async def test_channels_move_and_leave_their_characters_behind(table, marches):
    await table.ada.slash("traveller roll", name="Old Hand")
    moved = await taps.add_channel(table.referee, "Spinward Marches", table.channel)
    assert "stay in Main campaign" in moved
    assert "attempt 1" in await table.ada.slash("traveller roll")
    assert "Old Hand" in await table.bram.slash("character show", name="Old Hand")
    assert "already" in await taps.add_channel(table.referee, "Spinward Marches", table.channel)
    assert "belong to Main campaign" in await taps.add_channel(
        table.referee, "Main campaign", table.channel
    )
    assert "attempt 2" in await table.ada.slash("traveller roll")


async def test_creating_takes_no_channel_from_a_running_campaign(table, marches):
    refusal = await taps.new_campaign(table.referee, "Sequel", where=marches)
    assert "belongs to “Spinward Marches”" in refusal
    assert "Sequel" not in await taps.panel(table.ada, "Campaigns")
    await taps.panel(table.bram, "More", "Archive", where=marches)
    await taps.new_campaign(table.referee, "Sequel", where=marches)
    listed = await taps.panel(table.ada, "Campaigns")
    assert f"Sequel: {marches.mention}\nSpinward Marches (archived): no channel" in listed


async def test_a_deleted_channel_is_forgotten(club, table, marches):
    club.env.backend.delete_channel(marches.id)
    await club.env.settle()
    assert "Spinward Marches: no channel" in await taps.panel(table.ada, "Campaigns")


async def test_names_are_unique_limited_and_stay_text(table, marches):
    for name, cause in {
        "spínward marches": "already a campaign",
        "MAIN CAMPAIGN": "already a campaign",
        "\u200b": "can be seen",
    }.items():
        assert cause in await taps.new_campaign(table.referee, name)
    assert "no campaign called" in await table.ada.slash("campaign", campaign="Marches")
    for name in ("SPINWARD MARCHES", "@everyone **x** `"):
        renamed = await taps.rename(table.bram, name, where=marches)
        assert not renamed.private
    assert r"\*\*x\*\* \`" in renamed.markdown
    assert "@everyone" not in (await taps.panel(table.ada, "Campaigns")).markdown
    assert await table.ada.suggestions("campaign", "campaign", "EVERY") == {name: name}


async def test_an_archived_campaign_starts_nothing_and_loses_nothing(club, table):
    await table.ada.slash("traveller roll", name="Veteran")
    draft = await table.ada.slash("traveller roll", method="limited-rearrangement")
    board = await table.referee.slash("traveller group")
    late = await taps.panel(table.referee, "More")
    await taps.panel(table.referee, "More", "Archive")
    assert "already archived" in await table.referee.press(late, "Archive")
    for refusal in (
        await table.bram.slash("exp roll"),
        await table.bram.slash("classic roll", method="point-buy"),
        await table.bram.press(board, "Roll"),
        await table.referee.slash("exp group"),
    ):
        assert "“Main campaign” is archived" in refusal
    assert "Bram" not in board
    assert "UPP" in await table.bram.slash("character show", name="Veteran")
    assert "Full log" in (await table.ada.press(draft, draft.buttons[0])).buttons
    await taps.panel(table.referee, "More", "Restore")
    assert "attempt 1" in await table.bram.press(board, "Roll")


async def test_another_server_sees_and_shares_nothing(club, table, marches):
    await taps.set_rules(table.referee, "exp", lock=True)
    other = club.server("Elsewhere")
    bram = other.join(table.bram)
    await club.env.settle()
    assert "Spinward" not in await taps.panel(bram, "Campaigns")
    assert "UPP" in await bram.slash("traveller roll")
    assert "begins" in await taps.new_campaign(other.referee, "Spinward Marches")
    assert (await taps.panel(bram)).buttons == ["Campaigns"]


async def test_the_most_campaigns_and_referees_fit_and_one_more_is_refused(club, table):
    channels = [table.guild.create_text_channel(f"c{n}") for n in range(1, CAMPAIGN_LIMIT)]
    await club.env.settle()
    for channel in channels:
        await taps.new_campaign(table.referee, f"{channel.name:_<50}", channel)
    assert "at most 100" in await taps.new_campaign(table.referee, "One more")
    listed = await taps.panel(table.ada, "Campaigns")
    seen = listed.text
    while "Next" in listed.buttons:
        seen += (await table.ada.press(listed, "Next")).text
    assert all(channel.mention in seen for channel in channels)
    name = f"{'c1':_<50}"
    for channel in channels[1:40]:
        await taps.add_channel(table.referee, name, channel)
    for number in range(NAMED_LIMIT + 1):
        member = table.join(f"{number:_<32}")
        answer = await taps.add_referee(table.referee, member, where=channels[0])
    assert "at most 10 referees" in answer
    assert "and 10 more" in await table.ada.slash("campaign", campaign=name)
