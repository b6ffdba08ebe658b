"""What was carried out is not carried out again because its answer was lost."""

import discord
import pytest

from tests.cogs import doors, evening
from tests.cogs.fight.test_fights import hit, pick, view  # noqa: F401
from tests.cogs.test_every_door import Walk
from tests.harness.cast import enter
from tests.harness.losing import losing
from tests.harness.records import query, records_at

FORGOTTEN = "carried out already"


async def lose(club, member, command, **options):
    with losing(club):
        assert await member.slash(command, **options) is None


async def test_a_command_sent_again_gets_its_lost_answer_and_rolls_nothing(club, table):
    club.dice.load(3, 4)
    await lose(club, table.ada, "roll", expression="2d6", label="Jump")
    assert "lost" not in await table.bram.slash("help")
    again = await table.ada.slash("roll", label="Jump", expression="2d6")
    assert "Discord lost this answer" in again and "7" in again and not again.private
    assert club.dice.rolled == 2
    assert "lost" not in await table.ada.slash("roll", expression="2d6", label="Jump")
    assert club.dice.rolled == 4


async def test_a_lost_answer_follows_whatever_the_player_does_next(club, table):
    await lose(club, table.ada, "traveller roll", name="Kell")
    assert "Nobody" in await table.ada.slash("character show", name="Nobody")
    follows = await table.ada.slash("traveller roll", name="Vance")
    assert "Kell" in follows and "lost" in follows and follows.private and not follows.buttons
    assert "attempt 2" in await table.ada.slash("character show", name="Vance")


async def test_a_lost_answer_stays_in_its_server_and_lapses(club, table):
    other = club.server("Elsewhere")
    ada = other.join(table.ada)
    await lose(club, table.ada, "traveller roll")
    assert "lost" not in await ada.slash("traveller roll")
    await club.wait(minutes=16)
    assert "attempt 2" in await table.ada.slash("traveller roll")


async def test_a_file_attached_again_is_not_imported_twice(club, table):
    file = "crew.csv", b"Name,Str,Dex,End,Int,Edu,Soc\nKell,7,7,7,7,7,7\n"
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "Discord had trouble" in await table.ada.slash("character import", file=file)
    assert "Discord lost this answer" in await table.ada.slash("character import", file=file)
    assert (await table.ada.slash("character list")).text.count("Kell") == 1


async def test_a_lost_board_works_once_it_is_retold(club, table):
    await lose(club, table.referee, "traveller group")
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    assert "Ada" in board


@pytest.fixture
async def sheet(table):
    await enter(table.ada, "traveller")
    await table.ada.slash("set", changes="Gold=100")
    return await table.ada.slash("character show")


async def change(table, sheet, typed):
    return await table.ada.submit(await table.ada.press(sheet, "Change"), typed)


async def lose_change(club, table, sheet, typed, *how):
    form = await table.ada.press(sheet, "Change")
    with losing(club, *how):
        await table.ada.submit(form, typed)


@pytest.mark.parametrize("how", [(404, 10062), (503, 0), (403, 50013)])
async def test_a_form_sent_again_shows_its_whole_answer_and_changes_nothing(
    club, table, sheet, how
):
    await lose_change(club, table, sheet, "Gold-30", *how)
    told = await change(table, sheet, "gold - 30")
    assert "100 → 70" in told and "lost this answer" in told and not told.private
    assert "Gold 70" in sheet and told.buttons == ["Undo"]
    assert "70 → 40" in await change(table, sheet, "Gold-30")


async def test_a_lost_hit_on_a_hidden_npc_lands_once(club, table, view):  # noqa: F811
    form = await pick(table.referee, view, "Hit or heal", "Raider 3")
    with losing(club):
        await table.referee.submit(form, "7")
    await hit(table, view, "Raider 3", "7")
    assert "Raider 3 · HPS 23/30" in view and "lost this answer" in view and "Undo" in view.buttons


async def test_a_lost_offer_shows_its_roll(club, table):
    refusal = await table.ada.slash("roll", expression="2d6 3")
    with losing(club):
        await table.ada.press(refusal, refusal.buttons[0])
    assert "Roll again" in (await table.ada.press(refusal, refusal.buttons[0])).buttons
    assert club.dice.rolled == 2 and not refusal.buttons


@pytest.mark.parametrize("restarts", [False, True])
async def test_another_button_of_a_lost_offer_rolls_nothing(club, table, restarts):
    refusal = await table.ada.slash("roll", expression="2d6 secret")
    with losing(club):
        await table.ada.press(refusal, "Private")
    if restarts:
        await club.restart()
    await table.ada.press(refusal, "Blind")
    assert query(club.location, "SELECT visibility FROM rolls") == [("private",)]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("typed", ["Gold-=30", "Gold=-30"])
async def test_a_second_try_in_other_words_is_held_back_once(club, table, sheet, restarts, typed):
    await enter(table.bram, "traveller", "Mara")
    await lose_change(club, table, sheet, "Gold-30")
    if restarts:
        await club.restart()
    assert "Gold" in await table.referee.slash("set", changes="Gold+1", name="Kell")
    told = await table.ada.slash("set", changes=typed)
    if typed == "Gold=-30":
        told = await table.ada.press(told, "Take 30 from Gold")
    assert (FORGOTTEN if restarts else "100 → 70") in told
    *_, answer = (one for one in club.env.http_requests if one.path.endswith("/callback"))
    assert answer.json["data"]["flags"] == discord.MessageFlags.ephemeral.flag
    assert restarts or "was not done" in answer.json["data"]["content"]
    assert "71 → 41" in await table.ada.slash("set", changes="Gold-=30")


async def test_a_lost_hit_holds_back_none_on_another(club, table, view):  # noqa: F811
    form = await pick(table.referee, view, "Hit or heal", "Raider 3")
    with losing(club):
        await table.referee.submit(form, "7")
    follows = await hit(table, view, "Raider 4", "7")
    assert "lost this answer" in follows and "Raider 4 · HPS 23/30" in view


async def test_every_part_of_every_lost_answer_is_told(club, table, view):  # noqa: F811
    await lose(club, table.referee, "roll", expression="1d1+40")
    await lose(club, table.referee, "set", changes="Gold=5", name="party, *")
    before = len(club.env.http_requests)
    await table.referee.slash("help")
    sent = str([one.json for one in club.env.http_requests[before:]])
    assert all(part in sent for part in ("41", "Ecks", "Raider 5"))


async def test_a_restart_forgets_the_answer_but_not_that_it_was_carried_out(club, table, sheet):
    await lose_change(club, table, sheet, "Gold-30")
    await lose(club, table.bram, "traveller roll")
    await club.restart()
    await lose_change(club, table, sheet, "Gold-30")
    await club.restart()
    assert "Gold 70" in await table.ada.slash("character show")
    for told in await change(table, sheet, "Gold-30"), await table.bram.slash("traveller roll"):
        assert FORGOTTEN in told and told.private
    assert "70 → 40" in await change(table, sheet, "Gold-30")
    assert "attempt 2" in await table.bram.slash("traveller roll")
    assert query(club.location, "SELECT * FROM unanswered") == []


async def test_what_was_answered_or_is_old_may_be_repeated_after_a_restart(club, table, sheet):
    await lose(club, table.bram, "traveller roll")
    await club.wait(minutes=16)
    await change(table, sheet, "Gold-30")
    await club.restart()
    assert "70 → 40" in await change(table, sheet, "Gold-30")
    assert "attempt 2" in await table.bram.slash("traveller roll")
    assert query(club.location, "SELECT * FROM unanswered") == []


async def test_no_command_button_or_form_is_carried_out_twice(club, table):
    await table.ada.slash("help")
    await club.wait(minutes=11)
    at, carried_out, faults = await evening.set_up(club, table), 0, []
    with records_at(club.location) as records, records.snapshot() as put_back:
        walk = Walk(club, at, table.id, records, put_back)
        for door in list(doors.every_door(at)):
            who = next((one for one in (doors.PLAYER, doors.REFEREE) if one in door.admits), None)
            if not who or door.after:
                continue
            with losing(club):
                first = await walk.watch(walk.knock(door, who), walk.evening)
            if first.changed:
                carried_out += 1
                second = await walk.watch(walk.knock(door, who), walk.rows())
                # A question that was lost is asked anew.
                bookkeeping = {"unanswered", "waiting_changes", "counters", "posted_sheets"}
                if second.rolled or {row.table for row in second.changed} - bookkeeping:
                    faults.append(f"{door}: {second.changed}")
                put_back()
    assert not faults and carried_out > 50
