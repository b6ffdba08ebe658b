"""Giving a character to another player."""

from tests.harness.cast import (
    give,
    make_active,
    second_campaign,
)
from tests.harness.records import query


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


async def test_the_character_of_a_member_who_left_stays_reachable(table):
    await table.ada.slash("traveller roll", name="Kell")
    table.guild.remove_member(table.ada.actor)
    assert "Kell #1 · Ada" in await table.bram.slash("party")
    assert "Ada\nKell" in await table.bram.slash("character show", name="kell")
    assert "from Ada to Bram" in await give(table.referee, table.bram, name="Kell")
