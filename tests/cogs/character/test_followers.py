"""Several characters in play for one player, and an active one that never changes silently."""

import json
import re

import pytest

from tests.harness import taps
from tests.harness.cast import active, enter, give, manage, restore, retire, reveal
from tests.harness.release import export


async def party(table):
    return re.findall(r"^(\w+) #\d+ ·", (await table.referee.slash("party")).text, re.MULTILINE)


def latest(table):
    return table.channel.history()[-1].content


async def followers(table):
    characters = json.loads(await export(table.referee, what="server"))["characters"]
    return [one["follower"] for one in characters]


async def test_a_follower_joins_the_party_changes_places_and_stays_behind(table):
    ada = table.ada
    await enter(ada, "traveller", "Spare")
    assert "only character" in await manage(ada, "Spare", "In play too")
    for name in ("Kell", "Porter"):
        await enter(ada, "traveller", name)
    await manage(ada, "Porter", "In play too")
    assert "active character is **Kell**. In play too: **Porter**." in latest(table)
    assert (await party(table), await active(ada)) == (["Kell", "Porter"], "Kell")
    await manage(ada, "Porter", "Play this one")
    assert (await party(table), await active(ada)) == (["Kell", "Porter"], "Porter")
    await manage(ada, "Kell", "Stay behind")
    assert await party(table) == ["Porter"]


async def test_a_hireling_follows_and_is_the_only_character_of_one_who_has_none(table):
    await enter(table.ada, "traveller", "Kell")
    await table.referee.slash("traveller npc", count=2, name="Guard")
    for number, player in ((1, table.ada), (2, table.bram)):
        await reveal(table, f"Guard {number}")
        done = await give(table.referee, player, name=f"Guard {number}")
        assert ("active character is Kell. In play too: Guard 1." in done) == (number == 1)
    assert (await active(table.ada), await active(table.bram)) == ("Kell", "Guard 2")
    assert "3 characters" in await table.ada.slash("party")


@pytest.mark.parametrize("way", ["transfer", "enter", "import", "own import", "restore"])
async def test_a_newer_character_from_elsewhere_leaves_the_active_one_be(table, way):
    ada, referee, file = table.ada, table.referee, ("a.csv", b"Name,UPP\nNew,777777\n")
    await enter(ada, "traveller", "Kell")
    if way == "transfer":
        await enter(table.bram, "traveller", "New")
        reply = await give(referee, ada, name="New")
    elif way == "enter":
        reply = await enter(referee, "traveller", "New", player=ada)
    elif way == "restore":
        await enter(ada, "traveller", "New")
        await retire(ada)
        reply = await restore(ada, name="New")
    else:
        importer = referee if way == "import" else ada
        reply = await importer.slash("character import", file=file, player=ada)
    assert "Kell" in reply
    assert (await party(table), await active(ada)) == (["Kell"], "Kell")


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_the_dead_and_the_followers_travel_in_files(club, table, form):
    for name in ("Kell", "Porter", "Gone"):
        await enter(table.ada, "traveller", name)
    await table.referee.submit(await manage(table.referee, "Gone", "Died"), "A grue")
    await manage(table.ada, "Porter", "In play too")
    other = club.server("Other")
    file = "crew", await export(table.referee, what="campaign", format=form)
    await other.referee.slash("character import", file=file)
    assert await party(other) == ["Kell", "Porter"]
    history = await other.referee.press(await other.referee.slash("party"), "History: 1 dead")
    assert "unconfirmed" in history
    assert ("A grue" in history) == (form == "json")


async def test_twelve_followers_are_the_most_however_they_come(table):
    def crew(count):
        return "a.csv", b"Name,UPP,In play too\n" + b"Extra,777777,yes\n" * count

    ada = table.ada
    assert "Imported 12" in await ada.slash("character import", file=crew(12))
    assert "last 1 came in as ordinary" in await ada.slash("character import", file=crew(1))
    assert await followers(table) == [True] * 12 + [False]
    await enter(ada, "traveller", "Kell")
    assert "at most 12" in await manage(ada, "Kell", "In play too")
    await retire(ada, name="#1")
    await manage(ada, "Kell", "In play too")
    assert "at most 12" in await restore(ada, name="#1")


async def test_an_export_that_joins_two_campaigns_followers_imports_back(club, table):
    side = table.guild.create_text_channel("side")
    await taps.new_campaign(table.referee, "Side", where=side)
    crew = "a.csv", b"Name,UPP,In play too\n" + b"Extra,777777,yes\n" * 7
    for channel in (table.channel, side):
        await table.ada.slash("character import", file=crew, where=channel)
    other, file = club.server("Other"), ("all.json", await export(table.referee, what="server"))
    reply = await other.referee.slash("character import", file=file)
    assert "Imported 14" in reply
    assert "the last 2 came in as ordinary characters" in reply
    assert await followers(other) == [True] * 12 + [False] * 2


@pytest.mark.parametrize("others", [1, 600], ids=["at once", "in parts"])
async def test_an_import_of_any_size_counts_followers_once_and_displaces_nobody(table, others):
    await enter(table.ada, "traveller", "Kell")
    rows = b"Extra,777777,yes\n" * 12 + b"Spare,777777,no\n" * others
    file = "a.csv", b"Name,UPP,In play too\n" + rows
    reply = await table.ada.slash("character import", file=file)
    assert "Still active\nKell." in reply
    assert await active(table.ada) == "Kell"
    assert "last 12 came in as ordinary" in await table.ada.slash("character import", file=file)


async def test_the_followers_of_unmatched_players_count_once_they_are_matched(table):
    rows = b"Extra,Zed,777777,yes\n" * 7 + b"Extra,Yan,777777,yes\n" * 7
    file = "a.csv", b"Name,Player,UPP,In play too\n" + rows
    asked = await table.referee.slash("character import", file=file)
    assert await followers(table) == [True] * 14
    for name in ("Zed", "Yan"):
        await table.referee.choose(asked, f"Who is {name}?", table.referee)
    assert await followers(table) == [True] * 12 + [False] * 2


async def test_a_follower_is_not_marked_as_one_while_it_is_the_active_character(table):
    async def marked():
        lines = (await table.ada.slash("party")).text.splitlines()
        return [line.split()[0] for line in lines if "#" in line and "follower" in line]

    for name in ("Kell", "Mule", "Porter"):
        await enter(table.ada, "traveller", name)
    for name in ("Mule", "Porter"):
        await manage(table.ada, name, "In play too")
    assert await marked() == ["Mule", "Porter"]
    await retire(table.ada, name="Kell")
    assert (await active(table.ada), await marked()) == ("Mule", ["Porter"])
    assert "follower" not in await table.ada.slash("character show")
    await restore(table.ada, name="Kell")
    assert "Porter" in await marked() and await active(table.ada) not in await marked()
    await retire(table.ada, name="Kell")
    await manage(table.ada, "Porter", "Play this one")
    assert (await active(table.ada), await marked()) == ("Porter", ["Mule"])
