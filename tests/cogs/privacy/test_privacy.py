"""/privacy"""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from storage.admin import erasure
from tests.harness import taps
from tests.harness.cast import add_note, enter, give, make_active, rename
from tests.harness.records import naming, records_at

HER_WORDS = ("Zelda", "Xanthippe", "plutonium", "warden")


def files_of(club):
    return b"".join(
        path.read_bytes() for path in club.location.parent.glob(f"{club.location.name}*")
    )


def mentions(club, member):
    return sorted(naming(club.location, member.id, member.name))


async def erase(member, card=None):
    card = card or await member.slash("privacy")
    await member.press(card, "Erase my data", "Erase it all")
    assert "is erased" in card


async def erase_everywhere(member):
    card = await member.slash_in_dm("privacy")
    for label in ("Erase my data", "Erase it all"):
        await member.actor.user.click(card.raw, custom_id=card.id_of(label))
    assert "is erased" in card


@pytest.fixture
async def zelda(club, table):
    """A player and named referee who has left a mark in every table that can name one."""
    zelda = table.join("Zelda Quux")
    await taps.add_referee(table.referee, zelda)
    board = await zelda.slash("traveller group")
    await zelda.press(board, "Roll")
    await table.ada.press(board, "Roll")
    await zelda.slash("traveller roll", name="Gift")
    await give(zelda, table.bram, name="Gift")
    await zelda.slash("traveller roll", name="Xanthippe")
    await make_active(zelda, "Xanthippe")
    await add_note(zelda, "Sells plutonium")
    await rename(zelda, "Kell", player=table.ada)
    for changes in ("Gold=5", "Edu+1"):
        await zelda.slash("set", changes=changes, player=table.ada)
    await give(table.ada, zelda)
    await zelda.slash("matrix roll")
    await zelda.slash("traveller npc", name="Villain")
    await zelda.slash("group roll", expression="2d6+{Dex}", for_all=True)
    await zelda.slash("roll", expression="d6", label="Bribe the warden")
    await taps.set_limit(table.referee, 9)
    await taps.grant(table.referee, zelda, "exp")
    zelda.board = board
    return zelda


async def test_erasing_leaves_no_mention_and_harms_nobody_else(club, table, zelda):
    card = await zelda.slash("privacy")
    assert "90 days" in card
    assert "keyed hash" in card
    await zelda.press(card, "Erase my data", "Keep it")
    assert mentions(club, zelda)
    await erase(zelda, card)
    assert mentions(club, zelda) == []
    assert not naming(club.location, *HER_WORDS)
    assert "Zelda" not in zelda.board
    assert "Ada · Kell" in zelda.board
    assert "Transferred" in await table.bram.slash("character log", name="Gift")
    assert "Villain" in await table.referee.slash("character list")


@pytest.mark.sqlite_only
async def test_erasing_leaves_nothing_in_the_files(club, zelda):
    assert all(words.encode() in files_of(club) for words in HER_WORDS)
    await erase(zelda)
    assert not any(words.encode() in files_of(club) for words in HER_WORDS)


async def test_every_column_that_names_a_player_is_covered(club):
    with records_at(club.location) as records:
        columns = {
            (table, column)
            for table, names in records.columns.items()
            for column in names
            if "guild_id" in names and column.endswith(("_id", "_by"))
        }
    things = (
        "batch",
        "guild",
        "campaign",
        "channel",
        "message",
        "post",
        "board",
        "draft",
        "character",
        "role",
    )
    naming = {(t, c) for t, c in columns if c.split("_")[-2] not in things}
    assert len(naming) > 10
    for table, column in naming:
        assert column in erasure.THEIRS.get(table, "") or column in erasure.NAMING_THEM[table]


async def test_erasing_is_no_free_reroll_for_ninety_days(club, table):
    await taps.set_limit(table.referee, 2)
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    check = await table.referee.slash("group roll", expression="2d6")
    await table.ada.press(check, "Roll")
    await erase(table.ada)
    assert "had your roll" in await table.ada.press(board, "Roll")
    assert "had your roll" in await table.ada.press(check, "Roll")
    assert "attempt 2" in await table.ada.slash("traveller roll")
    await erase(table.ada)
    await club.wait(days=89)
    assert "the limit is 2" in await table.ada.slash("traveller roll")
    await club.wait(days=2)
    assert "attempt 1" in await table.ada.slash("traveller roll")


async def test_the_export_holds_ones_own_data_and_nothing_hidden(club, table, zelda):
    await taps.remove_referee(table.referee, zelda)
    club.dice.load(777)
    await zelda.slash("roll", expression="d1000", visibility="blind")
    await zelda.press(await zelda.slash("privacy"), "Export my data")
    sent = [m for m in table.channel.history(viewer=zelda.actor) if m.attachments]
    assert all(message.flags.ephemeral for message in sent)
    record, characters = [json.loads(await message.attachments[0].read()) for message in sent]
    assert [one["name"] for one in characters["characters"]] == [None, "Xanthippe"]
    kinds = [entry["kind"] for entry in record["entries"]]
    assert (kinds.count("draft"), kinds.count("seat"), kinds.count("grant")) == (4, 2, 1)
    assert (record["entries"][-1]["result"], record["entries"][-1]["dice"]) == (None, [])
    assert "Villain" not in json.dumps([record, characters])


async def record_of(member):
    await member.press(await member.slash("privacy"), "Export my data")
    files = [f for m in member.server.channel.history(viewer=member.actor) for f in m.attachments]
    record = [file for file in files if file.filename.startswith("record")][-1]
    return json.loads(await record.read())["entries"]


def test_whatever_is_erased_with_a_player_is_exported():
    with_characters = {"characters", "active_characters", "undos"}
    apart = {
        "players",
        "quiet_players",
        "attempt_grants",
        "replacements",
        "seats",
        "drafts",
        "rolls",
    }
    plain = {re.findall(r"FROM (\w+)", sql)[0] for sql in erasure.EXPORTED.values()}
    assert erasure.THEIRS.keys() - plain == with_characters | apart


async def test_the_export_holds_a_name_known_only_from_a_file(club, table, zelda):
    file = (await table.referee.slash("character export", name="Gift")).raw.attachments[0]
    there = club.server("Elsewhere")
    await there.referee.slash("character import", file=("gift.json", await file.read()))
    assert await record_of(there.join(zelda)) == [{"kind": "imported_name", "name": "Zelda Quux"}]


async def test_the_export_holds_old_results_at_checks_but_no_secret_one(club, table):
    for secret, face in ((False, 333), (True, 777)):
        check = await table.referee.slash("group roll", expression="d1000", secret=secret)
        club.dice.load(face)
        await table.ada.press(check, "Roll")
    await club.wait(days=31)
    assert [one["total"] for one in await record_of(table.ada) if "total" in one] == [333]


async def test_a_server_erases_only_itself_and_a_direct_message_all(club, table):
    there = club.server("Elsewhere")
    for ada in (table.ada, there.join(table.ada), club.server("Third").join(table.ada)):
        await ada.slash("traveller roll")
    await erase(table.ada)
    assert "2 characters" in await table.ada.slash_in_dm("privacy")
    await erase_everywhere(table.ada)
    assert "0 characters" in await table.ada.slash_in_dm("privacy")


async def test_an_old_confirmation_asks_again(club, table):
    card = await table.ada.slash("privacy")
    await table.ada.press(card, "Erase my data")
    await club.wait(hours=1)
    await table.ada.slash("traveller roll")
    assert "You have 1 character" in await table.ada.press(card, "Erase it all")


async def test_a_confirmation_asks_again_if_there_is_more_to_lose(table):
    card = await table.ada.slash("privacy")
    await table.ada.press(card, "Erase my data")
    await enter(table.referee, "traveller", player=table.ada)
    assert "You have 1 character" in await table.ada.press(card, "Erase it all")
    assert "is erased" in await table.ada.press(card, "Erase it all")


async def test_erasing_everywhere_reaches_servers_that_only_heard_of_the_player(club, table, zelda):
    file = (await table.referee.slash("character export", name="Gift")).raw.attachments[0]
    imported, nameless, granted = (club.server(name) for name in ("One", "Two", "Three"))
    await imported.referee.slash("character import", file=("gift.json", await file.read()))
    crew = f"Name,UPP,Player ID\nNewt,777777,<@{zelda.id}>\n".encode()
    await nameless.referee.slash("character import", file=("crew.csv", crew))
    await give(nameless.referee, nameless.ada, name="Newt")
    await taps.set_limit(granted.referee, 1)
    await taps.grant(granted.referee, granted.join(zelda), "exp")
    assert len({server for server, *_ in mentions(club, zelda)}) == 4
    await erase_everywhere(zelda)
    assert mentions(club, zelda) == []


@pytest.mark.sqlite_only
async def test_the_servers_that_know_a_player_take_one_indexed_query(club, table, zelda):
    with closing(sqlite3.connect(club.location)) as db:
        statements = []
        db.set_trace_callback(statements.append)
        assert erasure.servers_that_know(db, zelda.id) == [table.id]
        [sql] = statements
        plan = [step for *_, step in db.execute(f"EXPLAIN QUERY PLAN {sql}")]
    assert not [step for step in plan if "SCAN" in step or "ANY(" in step]


async def test_erasing_says_that_it_ends_a_referees_post(table, zelda):
    for member, referees in ((zelda, True), (table.ada, False)):
        card = await member.slash("privacy")
        for label in ("Erase my data", "Erase it all"):
            assert ("named referee" in await member.press(card, label)) == referees


async def test_a_transfer_to_an_erased_player_is_called_off(table):
    await enter(table.ada, "traveller")
    offer = await give(table.ada, table.bram)
    await erase(table.bram)
    assert "Called off" in await table.referee.press(offer, "Approve")
    assert "Bram" not in offer
    assert "Ada\nKell" in await table.ada.slash("character show")


async def test_a_second_tap_is_not_told_that_nothing_was_erased(table):
    await enter(table.ada, "traveller")
    card = await table.ada.press(await table.ada.slash("privacy"), "Erase my data")
    confirm = card.id_of("Erase it all")
    for _ in range(2):
        assert "is erased" in await table.ada.press_id(card, confirm)
