"""Blind results reach the campaign's private channel, and are neither lost nor leaked."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.harness import taps
from tests.harness.cast import enter, notices_page, private_channel, second_campaign
from tests.harness.records import naming
from tests.harness.sights import alter, crowd

MENU = "Private channel for blind results"


def received(table, channel):
    return "\n".join(table.club.message(channel.id, one.id).text for one in channel.history())


async def name(table, channel, referee=None):
    referee = referee or table.referee
    return await referee.choose(await notices_page(referee), MENU, channel)


async def roll_blind(table, total, **options):
    reply = await table.ada.slash(
        "roll", expression=f"1d1+{total - 1}", visibility="blind", **options
    )
    assert str(total) not in reply


async def let(table, channel, who, **rights):
    """Change a channel's permissions, as an admin would."""
    env = table.club.env
    allow, deny = discord.PermissionOverwrite(**rights).pair()
    is_member = who.id not in env.backend.get_guild(table.id).roles
    env.backend.set_overwrite(
        channel.id, Overwrite(who.id, int(is_member), allow.value, deny.value)
    )
    await env.settle()


@pytest.fixture
async def screen(table):
    channel = private_channel(table, table.referee)
    await table.club.env.settle()
    page = await name(table, channel)
    assert f"Sent to <#{channel.id}>" in page and "⚠️" not in page
    return channel


async def test_it_gets_its_own_campaigns_blind_results_once(club, table, screen):
    elsewhere, _ = await second_campaign(table)
    await enter(table.ada, "traveller")
    await roll_blind(table, 501)
    await table.ada.slash("roll", expression="1d1+{Str}", visibility="blind")
    await roll_blind(table, 602, where=elsewhere)
    await table.ada.slash("roll", expression="1d1+702", visibility="private")
    await table.referee.slash("group roll", expression="1d1+803", secret=True, for_all=True)
    await club.restart()
    text = received(table, screen)
    assert [text.count(f"→ {total}") for total in (501, 602, 703, 804)] == [1, 0, 0, 1]
    assert "Ada as Kell" in text and "501" not in received(table, table.channel)
    await table.referee.press(await notices_page(table.referee), "No channel")
    await roll_blind(table, 905)
    assert "905" not in received(table, screen)


async def test_a_channel_that_everyone_reads_is_warned_of_and_gets_nothing(table):
    assert "Every player can read" in await name(table, table.channel)
    await roll_blind(table, 501)
    assert not any(
        "501" in str(one.embeds and one.embeds[0].description) for one in table.channel.history()
    )
    assert "Every player can read" in await table.referee.slash("campaign")
    assert "501" in await table.referee.slash("rolls")


@pytest.fixture(params=["role", "member"])
def reader(request, table):
    """A role of players or a player, and how the panel names them."""
    crew = table.guild.create_role("Crew")
    return (crew, f"<@&{crew.id}>") if request.param == "role" else (table.bram, "Bram")


async def test_results_wait_once_a_player_is_let_in_until_a_referee_allows_it(
    club, table, screen, reader
):
    who, named = reader
    await let(table, screen, who, view_channel=True)
    await roll_blind(table, 501)
    await club.restart()
    assert not received(table, screen)
    assert f"Players can read <#{screen.id}>: {named}." in await table.referee.slash("campaign")
    page = await table.referee.press(await name(table, screen), "Allow them")
    assert f"Also allowed to read them: {named}." in page and "501" in received(table, screen)


async def test_picking_a_channel_allows_none_of_its_readers(club, table, screen, reader):
    who, named = reader
    await let(table, screen, who, view_channel=True)
    await table.referee.press(await notices_page(table.referee), "Allow them")
    other = private_channel(table, table.referee, who)
    assert named in await name(table, other)
    await roll_blind(table, 501)
    assert not received(table, other)
    await let(table, other, who, view_channel=False)
    assert "501" in received(table, other)


async def test_only_those_whom_the_panel_named_are_allowed(table, screen):
    await let(table, screen, table.bram, view_channel=True)
    page = await notices_page(table.referee)
    await let(table, screen, table.ada, view_channel=True)
    await roll_blind(table, 501)
    assert "Ada and Bram" in await table.referee.press(page, "Allow them")
    assert not received(table, screen)


async def test_roles_noted_while_everyone_could_read_are_not_allowed(club, table, screen):
    crew = table.guild.create_role("Crew")
    alter(club, f"UPDATE notice_settings SET known_readers = '[{table.id}, {crew.id}]'")
    await let(table, screen, crew, view_channel=True)
    await roll_blind(table, 501)
    assert not received(table, screen)


@pytest.mark.parametrize("how", ["named", "role", "manager"])
async def test_results_wait_once_a_reader_stops_being_a_referee(club, table, screen, how):
    rights = discord.Permissions(manage_guild=how == "manager")
    role = table.guild.create_role("Keepers", permissions=rights, mentionable=True)
    gwen = table.join("Gwen", role)
    if how == "named":
        await taps.add_referee(table.referee, gwen)
    if how == "role":
        await taps.set_role(table.referee, role)
    await let(table, screen, gwen, view_channel=True)
    await roll_blind(table, 501)
    if how == "named":
        await taps.remove_referee(table.referee, gwen)
    else:
        club.env.backend.remove_member_role(table.id, gwen.id, role.id)
    await roll_blind(table, 602)
    assert "501" in received(table, screen) and "602" not in received(table, screen)
    await taps.add_referee(table.referee, gwen)
    assert "Sent to" in await table.referee.slash("campaign")
    assert "602" in received(table, screen)


async def test_results_wait_once_a_role_stops_refereeing(table, screen):
    keepers = table.guild.create_role("Keepers", mentionable=True)
    await taps.set_role(table.referee, keepers)
    await let(table, screen, keepers, view_channel=True)
    await roll_blind(table, 501)
    await taps.panel(table.referee, "Referees", "No role")
    await roll_blind(table, 602)
    assert "501" in received(table, screen) and "602" not in received(table, screen)


async def test_another_campaigns_referee_is_a_player_here(table, screen):
    _, rival = await second_campaign(table)
    await let(table, screen, rival, view_channel=True)
    await roll_blind(table, 501)
    assert not received(table, screen)


async def test_a_member_who_has_left_holds_nothing_back(club, table, screen):
    await let(table, screen, table.bram, view_channel=True)
    club.env.backend.remove_member(table.id, table.bram.id)
    await roll_blind(table, 501)
    assert "501" in received(table, screen)


async def test_results_wait_while_discord_will_not_say_who_a_reader_is(club, table, screen):
    await let(table, screen, table.bram, view_channel=True)
    club.env.inject_error("GET", f"/guilds/*/members/{table.bram.id}", status=500, times=2)
    await roll_blind(table, 501)
    page = await table.referee.slash("campaign")
    assert "could not check 1 member" in page and not received(table, screen)


async def test_a_crowd_is_looked_up_and_allowed_ten_at_a_time(club, table):
    channel = private_channel(table, *crowd(table, 15))
    await let(table, channel, table.referee, view_channel=True)
    start = len(club.env.http_requests)
    page = await name(table, channel)
    assert sum("/members/" in one.path for one in club.env.http_requests[start:]) == 10
    await roll_blind(table, 501)
    await table.referee.press(page, "Allow them")
    assert not received(table, channel)
    assert "5 others" in await table.referee.press(page, "Allow them")
    assert "501" in received(table, channel)


async def test_a_thread_is_never_the_channel(club, table, screen):
    thread = club.env.backend.create_thread(screen.id, "aside", table.referee.id)
    page = await notices_page(table.referee)
    refused = await table.referee.press_id(page, page.id_of(MENU), str(thread.id))
    assert "cannot see that channel" in refused


async def test_an_allowed_member_finds_that_in_their_data_and_can_erase_it(club, table, screen):
    await let(table, screen, table.bram, view_channel=True)
    await table.referee.press(await notices_page(table.referee), "Allow them")
    file = await table.bram.press(await table.bram.slash("privacy"), "Export my data")
    assert b"blind_reader" in club.env.backend.cdn.get(file.raw.attachments[0].url)
    asked = await table.bram.press(await table.bram.slash("privacy"), "Erase my data")
    await table.bram.press(asked, next(one for one in asked.buttons if "Erase" in one))
    assert not naming(club.location, table.bram.id)


async def test_results_wait_while_it_is_barred(club, table, screen):
    await let(table, screen, club.bot.user, view_channel=True, send_messages=False)
    await roll_blind(table, 501)
    assert "Send Messages" in await table.referee.slash("campaign")
    assert not any(one.path == f"/channels/{screen.id}/messages" for one in club.env.http_requests)
    await let(table, screen, club.bot.user, view_channel=True)
    assert "501" in received(table, screen)


async def test_a_result_that_discord_refuses_is_sent_at_the_next_start(club, table, screen):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await roll_blind(table, 501)
    assert not received(table, screen)
    await club.restart()
    assert received(table, screen).count("501") == 1


async def test_results_outlast_the_channel(club, table, screen):
    club.env.backend.delete_channel(screen.id)
    for total in range(501, 551, 2):
        await roll_blind(table, total)
    assert "is gone" in await table.referee.slash("campaign")
    assert "549" in await table.referee.slash("rolls")
    another = private_channel(table, table.referee)
    await name(table, another)
    assert all(received(table, another).count(f"→ {one}") == 1 for one in range(501, 551, 2))


async def test_a_referee_cannot_name_a_channel_in_which_they_cannot_post(table):
    await taps.add_referee(table.referee, table.bram)
    channel = private_channel(table)
    await let(table, channel, table.bram, view_channel=True, send_messages=False)
    refused = await name(table, channel, table.bram)
    assert "cannot post in that channel" in refused
