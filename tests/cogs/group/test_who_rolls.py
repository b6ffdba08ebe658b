"""Whom a check is for, its NPCs, its order, and what it leaves in the history."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.sqlite import migrations
from tests.harness import taps
from tests.harness.cast import edit_score, enter, hide
from tests.harness.sights import alter, fits, latest

RELEASED = Path(__file__).parents[2] / "fixtures" / "0.1.0" / "rollwright.db"


@pytest.fixture
async def party(club, table):
    """Ada plays Jamison and Bram plays Elle. Two hidden raiders have Dex 11 and 13."""
    await enter(table.ada, "traveller", "Jamison")
    await enter(table.bram, "traveller", "Elle")
    for name, scores in (("Raider 1", "7B7777"), ("Raider 2", "7D7777")):
        await enter(table.referee, "traveller", name, scores)
        hide(club, name)
    return table


def order(message, *names):
    return sorted(names, key=message.text.index)


async def own_data(table, member):
    await member.press(await member.slash("privacy"), "Export my data")
    files = [
        file for sent in table.channel.history(viewer=member.actor) for file in sent.attachments
    ]
    return b"".join([await file.read() for file in files]).decode()


async def test_picked_members_alone_roll_until_others_are_added(party):
    menu = await party.referee.slash("group roll", expression="2d6", open_to="chosen", npcs="R*")
    await party.referee.choose(menu, "Pick the players", party.ada)
    board = latest(party.ada)
    assert "⬜ Jamison (Ada)" in board
    assert "🎲 Raider 2" in board
    assert "Elle" not in board
    assert "for the players it lists" in await party.bram.press(board, "Roll")
    panel = await party.referee.press(board, "Referee")
    await party.referee.choose(panel, "Add latecomers", party.bram)
    await party.bram.press(board, "Roll")
    assert "🎲 Elle (Bram)" in board


async def test_a_secret_roll_for_picked_members_posts_nothing(party):
    before = latest(party.ada).id
    menu = await party.referee.slash(
        "group roll", expression="2d6", open_to="chosen", secret=True, for_all=True
    )
    await party.referee.choose(menu, "Pick the players", party.bram)
    assert "🎲 Elle (Bram)" in latest(party.referee)
    assert "Jamison" not in latest(party.referee)
    assert latest(party.ada).id == before


async def test_a_check_for_the_voice_channel(party):
    voice = party.guild.create_voice_channel("Table")
    for member in (party.referee, party.bram):
        await member.actor.join_voice(voice)
    board = await party.referee.slash("group roll", expression="2d6", open_to="voice", for_all=True)
    assert "🎲 Elle (Bram)" in board
    assert "1 of 1 rolled" in board


async def test_a_check_for_a_role(party):
    role = party.guild.create_role("Scouts")
    scout = party.join("Cleo", role)
    board = await party.referee.slash("group roll", expression="2d6", role=role)
    assert "for the role it names" in await party.ada.press(board, "Roll")
    await scout.press(board, "Roll")
    assert "1 of 1 rolled" in board


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"role": True, "for_all": True}, "who has a role"),
        ({"role": True, "open_to": "all"}, "not both"),
        ({"open_to": "npcs"}, "Say which NPCs"),
        ({"npcs": "Raider*, Goblin*"}, "fits “Goblin*”"),
        ({"npcs": "Elle"}, "No NPC in play here fits"),
        ({"npcs": "#2"}, "Elle is not an NPC"),
        ({"npcs": " , "}, "1 to 20 names"),
    ],
)
async def test_an_audience_that_cannot_be_had_is_refused(club, party, options, cause):
    role = {"role": party.guild.create_role("Scouts")} if "role" in options else {}
    assert cause in await party.referee.slash("group roll", expression="2d6", **options | role)
    assert club.dice.rolled == 0


async def test_initiative_is_sorted_and_shows_players_nothing_of_a_hidden_sheet(club, party):
    club.dice.load(90, 10, 50)
    board = await party.referee.slash("group roll", expression="d100+{Dex}", npcs="raider 1-2, #3")
    await party.ada.press(board, "Roll")
    names = "Raider 1", "Jamison", "Raider 2", "Elle"
    assert order(board, *names) == list(names)
    assert "🎲 Raider 1 · 101\n" in board
    assert "🎲 Raider 2 · 23\n" in board
    assert "Raider" not in await party.ada.slash("rolls")
    assert "1 die" in await party.ada.press(await party.ada.slash("rolls"), "Are the dice fair?")
    assert "Raider 1 · 101 = (90) + 11" in await party.referee.press(board, "Referee")
    assert "Ref as Raider 2" in await party.referee.slash("rolls")


async def test_a_hidden_npc_that_cannot_roll_does_not_say_why(party):
    await party.ada.slash("set", changes="Pilot=2")
    board = await party.referee.slash("group roll", expression="2d6+Pilot", npcs="Raider 1")
    assert "⚠️ Raider 1 · cannot roll" in board
    assert "Raider 1 · no score called" in await party.referee.press(board, "Referee")


async def test_a_secret_check_is_not_sorted_for_players(club, party):
    board = await party.referee.slash("group roll", expression="d100", secret=True)
    club.dice.load(99, 1)
    for player in (party.ada, party.bram):
        await player.press(board, "Roll")
    assert order(board, "Elle", "Jamison") == ["Elle", "Jamison"]
    assert order(await party.referee.press(board, "Referee"), "Elle", "Jamison")[0] == "Jamison"


async def test_many_npcs_roll_alone_and_a_check_holds_a_hundred(party):
    await party.referee.slash("traveller npc", count=99, name="Guard")
    asked = {"expression": "2d6+{Dex.mod} 8+", "npcs": "Guard*"}
    assert "holds 100" in await party.referee.slash("group roll", **asked)
    board = await party.referee.slash("group roll", open_to="npcs", **asked)
    await party.club.wait(seconds=10)
    assert "99 of 99 rolled" in board
    assert "Guard 99" in board
    assert board.buttons == ["Referee"]
    assert fits(board)


@pytest.fixture
async def retinue(club, party):
    """Ada also has Mule, Porter and Squire in play."""
    for name in ("Mule", "Porter", "Squire"):
        await enter(party.ada, "traveller", name)
    alter(club, "UPDATE characters SET follower = TRUE WHERE id > 4")
    return party


async def test_one_press_rolls_for_all_of_a_players_living_characters(club, retinue):
    board = await retinue.referee.slash("group roll", expression="d100+{Dex}", npcs="Raider 1")
    assert "1 of 6 rolled" in board
    alter(
        club, "UPDATE characters SET dead = TRUE, retired = TRUE WHERE name IN ('Mule', 'Raider 2')"
    )
    club.dice.load(10, 20, 30)
    await retinue.ada.press(board, "Roll")
    again = await retinue.ada.press(board, "Roll")
    for name, total in (("Jamison", 17), ("Porter", 27), ("Squire", 37)):
        assert f"{name} (Ada) · {total} " in board
        assert f"{name} · {total}" in again
    assert "4 of 5 rolled" in board
    later = await retinue.referee.slash("group roll", expression="d6", npcs="R*", for_all=True)
    assert "5 of 5 rolled" in later
    assert not any(name in seen for name in ("Mule", "Raider 2") for seen in (board, later))


async def test_a_follower_who_does_not_fit_rolls_later_and_the_others_once(club, retinue):
    await retinue.ada.slash("set", changes="Pilot=2")
    board = await retinue.referee.slash("group roll", expression="2d6+Pilot", for_all=True)
    assert "⚠️ Mule (Ada) · no score called “Pilot”" in board
    await retinue.ada.slash("set", changes="Pilot=1", name="Mule")
    await retinue.ada.press(board, "Roll")
    assert "Porter has no score" in await retinue.ada.press(board, "Roll")
    assert "2 of 5 rolled · 1 by the referee" in board
    assert club.dice.rolled == 4


async def test_large_rolls_for_one_players_characters_are_each_made_once(club, retinue):
    board = await retinue.referee.slash("group roll", expression="30d20!>=2")
    club.dice.load(*[1] * 120)
    await retinue.ada.press(board, "Roll")
    assert "4 of 5 rolled" in board
    assert club.dice.rolled == 120


async def test_changing_character_gives_no_second_roll(party):
    board = await party.referee.slash("group roll", expression="2d6")
    await party.ada.press(board, "Roll")
    await enter(party.ada, "traveller", "Second")
    assert "had your roll" in await party.ada.press(board, "Roll")
    assert "Second" not in board


async def test_a_check_that_was_not_posted_leaves_players_no_sign(party):
    before = [(await party.ada.slash("privacy")).text, (await party.ada.slash("rolls")).text]
    await party.referee.slash(
        "group roll", expression="d37 >= 20", label="Poison", secret=True, for_all=True
    )
    rolls = await party.ada.slash("rolls")
    assert [(await party.ada.slash("privacy")).text, rolls.text] == before
    assert "No dice yet" in await party.ada.press(rolls, "Are the dice fair?")
    assert "d37" not in str(await party.ada.suggestions("roll", "expression"))
    data = await own_data(party, party.ada)
    assert '"kind":"name"' in data
    assert not any(sign in data for sign in ("Poison", "d37", '"kind":"roll"', '"kind":"seat"'))
    assert "Poison" in await party.referee.slash("rolls")


def test_the_first_releases_unposted_checks_become_secret_and_its_turns_stay(tmp_path):
    with closing(sqlite3.connect(shutil.copy(RELEASED, tmp_path), isolation_level=None)) as db:
        db.execute("INSERT INTO boards VALUES (5, 1, 0, 6, NULL, 9, 1, 0, 0, NULL, 100)")
        db.execute("INSERT INTO checks VALUES (5, 1, '2d6 >= 8', 'Poison', '', 1)")
        for player in (1, 2):
            db.execute(
                "INSERT INTO check_turns VALUES (5, 1, ?, 3, 1, 7, 0, '', '', NULL)", [player]
            )
        stored = [
            (1, "2d6 >= 8", 90, "blind"),
            (1, "Poison: 2d6 >= 8", 100, "secret"),
            (1, "2d6 >= 8", 150, "blind"),
            (2, "1d4", 150, "blind"),
            (2, "Poison: 2d6 >= 8", 200, "secret"),
        ]
        sql = "INSERT INTO rolls VALUES (5, 0, 6, ?, 'blind', ?, '7', '[]', ?, NULL)"
        db.executemany(sql, [row[:3] for row in stored])
        turns = "SELECT id, board_id, player_id, character_id, total, working FROM check_turns"
        before = sorted(db.execute(turns))
        migrations.migrate(db, migrations.scripts())
        sql = "SELECT player_id, request, at, visibility FROM rolls WHERE guild_id = 5 ORDER BY id"
        assert db.execute(sql).fetchall() == stored
        assert sorted(db.execute(turns)) == before


async def test_rolling_for_the_rest_elsewhere_files_the_rolls_at_the_board(party):
    await party.referee.slash("group roll", expression="2d6", label="Dodge")
    backroom = party.guild.create_text_channel("backroom")
    panel = await taps.panel(party.referee, "Boards", where=backroom)
    await party.referee.press(panel, "Roll for the rest")
    assert "Dodge" in await party.ada.slash("rolls")
    assert "Dodge" not in await party.ada.slash("rolls", where=backroom)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("Sword adv", (3, 17), 22),
        ("dis {Sword}+2 15+", (3, 17), 10),
        ("Sword+1d4 adv", (3, 17, 2), 24),
        ("{Sword}+1d4 with advantage", (3, 17, 2), 24),
    ],
)
async def test_a_saved_roll_takes_advantage_as_it_does_in_roll(club, party, typed, faces, total):
    await party.ada.slash("roll", expression="d20+5", save="Sword")
    board = await party.referee.slash("group roll", expression=typed)
    club.dice.load(*faces)
    await party.ada.press(board, "Roll")
    assert f"Jamison (Ada) · {total} =" in board
    assert ("dis" if "dis" in typed else "adv") in board.raw.embeds[0].description


async def test_advantage_that_fits_nobodys_saved_roll_is_refused(party):
    await party.ada.slash("roll", expression="d8+d6", save="Sword")
    assert "not clear which dice" in await party.referee.slash("group roll", expression="Sword adv")


@pytest.mark.parametrize(
    ("expression", "marked"),
    [
        ("2d6+{Dex.mod} 8+", True),
        ("d20 <= {dex}", True),
        ("Shoot", True),
        ("2d6+{Str}", False),
        ("2d6+{Pilot|0}", False),
        ("2d6", False),
    ],
)
async def test_a_check_on_an_edited_score_is_marked(party, expression, marked):
    await edit_score(party.ada, "Dex", 15, "Luck")
    await party.ada.slash("set", changes="Pilot=2")
    await party.ada.slash("roll", expression="2d6+{Dex.mod}", save="Shoot")
    board = await party.referee.slash("group roll", expression=expression, for_all=True)
    assert ("✎ Dex edited from 7" in board, board.text.count("✎")) == (marked, marked)


async def test_a_check_on_a_figure_that_a_bonus_raised_under_a_lock_is_marked(table):
    await taps.set_rules(table.referee, "rifts", lock=True, class_="adventurer")
    table.club.dice.load(*[3] * 32, 50, 100)
    await table.ada.slash("rifts roll")
    check = {"expression": "d100 <= {SDC}", "for_all": True}
    assert "✎" not in await table.referee.slash("group roll", **check)
    assert "Marked as edited" in await table.ada.slash("rifts bonus", amount="100")
    assert "✎ edited sheet" in await table.referee.slash("group roll", **check)


async def test_a_crowded_check_still_marks_an_edit(party):
    await edit_score(party.ada, "Dex", 15, "Luck")
    await party.referee.slash("traveller npc", count=90, name="Raider of the far wastes")
    await party.referee.press(
        await party.referee.slash("character reveal", name="R*"), "Reveal 92 NPCs"
    )
    board = await party.referee.slash("group roll", expression="20d6+{Dex}", npcs="R*")
    await party.ada.press(board, "Roll")
    assert " ✎\n" in board and "✎ from an edited sheet" in board


async def test_npcs_are_suggested_to_referees_as_the_list_grows(party):
    async def offered(typed, member=party.referee):
        return list((await member.suggestions("group roll", "npcs", typed)).values())

    await enter(party.referee, "traveller", "Hale, the Bold", hidden=True)
    assert await offered("") == ["Raider*", "#5", "Raider 2", "Raider 1"]
    assert await offered("Raider*,ha") == ["Raider*, #5"]
    assert await offered("rai", party.ada) == []
    board = await party.referee.slash("group roll", expression="2d6", npcs="Raider*, #5")
    assert "3 of 5 rolled" in board


async def test_the_history_numbers_a_character_with_no_name(table):
    await table.ada.slash("traveller roll")
    await table.referee.slash("group roll", expression="2d6", for_all=True)
    assert "Ada as Unnamed #1" in await table.ada.slash("rolls")


async def test_a_players_unnamed_characters_are_told_apart(table):
    await table.ada.press(await table.referee.slash("traveller group", each=2), "Roll")
    board = await table.referee.slash("group roll", expression="2d6")
    assert "#1 (Ada)" in board and "#2 (Ada)" in board
